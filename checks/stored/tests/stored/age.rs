//! The age plugin's key files, and a file that age 1.3.1 encrypted with it.

use std::io::Read;

use age_plugin_frodo::{Identity, Recipient, decrypt};

use crate::{MESSAGE, Result, assert_stored, read};

#[test]
fn key_files() -> Result {
    let key = Identity::all_from_file(read("age", "key"))?.remove(0);
    assert_stored("age", "key", key.to_file());
    assert_stored("age", "key.pub", key.to_recipient().to_file());
    for form in ["key.pub", "recipient"] {
        assert_eq!(Recipient::from_file(read("age", form))?, key.to_recipient());
    }
    Ok(())
}

#[test]
fn a_key_file_under_a_passphrase() -> Result {
    let ask = || Ok("correct horse".into());
    let key = Identity::all_from_file_with_passphrase(read("age", "key.age"), ask)?.remove(0);
    assert_stored("age", "key", key.to_file());
    Ok(())
}

#[test]
fn an_encrypted_file() -> Result {
    let (keys, mut plain) = (Identity::all_from_file(read("age", "key"))?, Vec::new());
    decrypt(&keys, &read("age", "encrypted")[..])?.read_to_end(&mut plain)?;
    assert_eq!(plain, MESSAGE);
    Ok(())
}
