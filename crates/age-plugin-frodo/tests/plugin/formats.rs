//! The stored forms, which every later release must open.

use age_core::format::{FileKey, Stanza};
use age_core::secrecy::ExposeSecret;
use age_plugin_frodo::Identity;
use age_plugin_frodo::age::{Identity as _, Recipient as _};
use age_plugin_frodo::payload::Key;
use frodo::DecapsulationKey;
use frodo::any::Member;
use frodo::hybrid::*;
use testkit::{Replay, from_hex, sha256_hex};

use crate::{DEFAULT, FINGERPRINT, IDENTITY, fixed_key};

fn wrapped(key: &Identity, file_key: [u8; 16]) -> Stanza {
    key.to_recipient().wrap_file_key(&FileKey::new(file_key.into())).unwrap().0.remove(0)
}

fn unwrapped(key: &Identity, stanzas: &[Stanza]) -> Result<Option<[u8; 16]>, String> {
    let file_key = key.unwrap_stanzas(stanzas).transpose().map_err(|error| error.to_string())?;
    Ok(file_key.map(|file_key| *file_key.expose_secret()))
}

/// The digests are of what a second implementation of Bech32 makes of the public key.
#[test]
fn the_three_forms_of_a_key_are_pinned() {
    let key = fixed_key(DEFAULT, 0);
    let expected = format!(
        "# PRIVATE key, FrodoKEM976-AES-X25519. Never share it.\n# Fingerprint: {FINGERPRINT}\n{IDENTITY}\n"
    );
    assert_eq!(*key.to_file(), expected);
    let public = key.to_recipient().to_file();
    let (comment, line) = public.split_once('\n').unwrap();
    assert!(comment.starts_with("# Public key"));
    assert_eq!(
        sha256_hex(line),
        "2a1243a0f192a0b61d4e70617aaf6ab024db014d668bccd06f644801fb335242"
    );
    assert_eq!(
        sha256_hex(key.to_recipient().to_string()),
        "73aef4daea06ffcd0a094496107358e606ed54a771220e7160897456af1c52a8"
    );
}

/// Takes the end of the stanza that wraps the file key 0 to 15, when the generator counts from 0x40.
fn opens<K: Member>(number: u8, tag: &str, sealed: &str) {
    let key = DecapsulationKey::<K>::from_seed(&Vec::from_iter(0..32)).unwrap();
    let random = Vec::from_iter(0x40..=0xFF);
    let (enc, _) = key.encapsulation_key().encapsulate_with_rng(&mut Replay(&random)).unwrap();
    let body = [enc.as_bytes(), &from_hex(sealed)].concat();
    let pinned = Stanza { tag: tag.into(), args: Vec::new(), body };
    let payload = [vec![number], Vec::from_iter(0..32)].concat();
    let Ok(Key::Private(key)) = Key::from_payload(&payload) else { panic!("a seed is private") };
    let file_key = std::array::from_fn(|index| index as u8);
    let fresh = wrapped(&key, file_key);
    assert_ne!(fresh, pinned);
    for stanza in [pinned, fresh] {
        assert_eq!(unwrapped(&key, &[stanza]), Ok(Some(file_key)));
    }
}

/// These are this project's own values.
#[test]
fn the_stanza_of_each_set_is_pinned() {
    opens::<FrodoKem976AesX25519>(
        1,
        "frodokem976-aes-x25519",
        "686f5f9716bd9943252bb6e7a10f38b2fe7d3b620956214dd7117b4895011227",
    );
    opens::<FrodoKem976ShakeX25519>(
        2,
        "frodokem976-shake-x25519",
        "63e1e5d00a6f6b34c5d3100ad51c020016e18a32caf13f79545867a7845021a7",
    );
    opens::<FrodoKem1344AesX448>(
        3,
        "frodokem1344-aes-x448",
        "8e15c87f00863c5dd14e9043e10266c5a7964e5d750a4253093398f83264ae73",
    );
    opens::<FrodoKem1344ShakeX448>(
        4,
        "frodokem1344-shake-x448",
        "cdc42d457c02760f793b4260a37d923f21605dbcd844c194281ce28a1360f053",
    );
    opens::<FrodoKem976AesP384>(
        5,
        "frodokem976-aes-p384",
        "03f77e2c3a6a52e523e72c8a067877e3cfc7b86c880da0c8b408533efe54f770",
    );
    opens::<FrodoKem976ShakeP384>(
        6,
        "frodokem976-shake-p384",
        "ba5380c81b27bfca694721288a63401abcc6e56e60882f2e06a7d7255bf7d519",
    );
}

#[test]
fn a_stanza_for_another_key_is_skipped_and_a_malformed_one_is_an_error() {
    let key = fixed_key(DEFAULT, 0);
    let after = |change: fn(&mut Stanza)| {
        let mut stanza = wrapped(&key, [7; 16]);
        change(&mut stanza);
        unwrapped(&key, &[stanza])
    };
    assert_eq!(after(|stanza| stanza.tag = "X25519".into()), Ok(None));
    assert_eq!(after(|stanza| stanza.body[0] ^= 1), Ok(None));
    assert_eq!(after(|stanza| stanza.body[15_855] ^= 1), Ok(None));
    let cause = |change| after(change).unwrap_err();
    assert!(cause(|stanza| stanza.args.push("extra".into())).contains("takes no arguments"));
    assert!(cause(|stanza| stanza.body.push(0)).contains("is 15856 bytes, got 15857"));
    assert!(cause(|stanza| stanza.body.clear()).contains("is 15856 bytes, got 0"));
    assert!(cause(|stanza| stanza.body[15_792..15_824].fill(0)).contains("small order"));
}

#[test]
fn a_malformed_stanza_of_any_set_is_an_error_even_after_a_good_one() {
    let key = fixed_key(DEFAULT, 0);
    for set in age_plugin_frodo::payload::hybrids() {
        let mut stanzas = [wrapped(&key, [7; 16]), wrapped(&fixed_key(set, 1), [7; 16])];
        assert_eq!(unwrapped(&key, &stanzas), Ok(Some([7; 16])));
        stanzas[1].body.fill(0);
        assert!(unwrapped(&key, &stanzas).unwrap_err().contains("its curve point"));
    }
}

#[test]
fn a_payload_of_no_known_set_or_size_is_refused() {
    let cause = |payload: &[u8]| Key::from_payload(payload).err().unwrap().to_string();
    assert_eq!(cause(&[]), "the key is empty");
    assert!(cause(&[0; 33]).contains("of set 0, which"));
    assert!(cause(&[7; 33]).contains("of set 7, which"));
    assert!(cause(&[1; 34]).contains("15664 bytes, got 33"));
    // A seed is never a recipient.
    assert!(Key::from_payload(&[1; 33]).unwrap().into_recipient().is_err());
}
