//! The calls of a program.

use std::io::{self, Read, Write};
use std::iter;

use age_plugin_frodo::age::armor::{ArmoredWriter, Format};
use age_plugin_frodo::age::{self, Encryptor};
use age_plugin_frodo::{Error, Identity, Recipient, decrypt, encrypt};
use frodo::any::{PrivateKey, Set};

use crate::{DEFAULT, FINGERPRINT, fixed_key};

fn encrypted(key: &Identity, plain: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    encrypt(&[key.to_recipient()], plain, &mut file).unwrap();
    file
}

fn opened(key: &Identity, file: impl Read) -> Result<Vec<u8>, Error> {
    let mut plain = Vec::new();
    decrypt(std::slice::from_ref(key), file)?.read_to_end(&mut plain)?;
    Ok(plain)
}

/// A file that the `age` crate wrote by itself.
fn written_by_age(to: &[&dyn age::Recipient], format: Format, plain: &[u8]) -> Vec<u8> {
    let armour = ArmoredWriter::wrap_output(Vec::new(), format).unwrap();
    let encryptor = Encryptor::with_recipients(to.iter().copied()).unwrap();
    let mut writer = encryptor.wrap_output(armour).unwrap();
    writer.write_all(plain).unwrap();
    writer.finish().unwrap().finish().unwrap()
}

fn age_passphrase(passphrase: &str) -> age::scrypt::Recipient {
    let mut recipient = age::scrypt::Recipient::new(passphrase.to_owned().into());
    recipient.set_work_factor(2);
    recipient
}

#[track_caller]
fn refused<T>(result: Result<T, Error>, cause: &str) {
    let refusal = result.err().expect(cause).to_string();
    assert!(refusal.contains(cause), "{refusal:?} should say {cause:?}");
}

/// Gives one byte at a time, and is interrupted before each.
struct Slow<'a>(&'a [u8], bool);

impl Read for Slow<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            self.0.by_ref().take(1).read(buffer)
        }
    }
}

#[test]
fn files_around_the_size_of_a_chunk_pass_to_and_from_the_age_crate() {
    let key = fixed_key(DEFAULT, 0);
    for length in [0, 1, 65_535, 65_536, 65_537] {
        let (plain, mut file) = (Vec::from_iter((0..=250).cycle().take(length)), Vec::new());
        encrypt(&[key.to_recipient()], Slow(&plain, false), &mut file).unwrap();
        assert!(age::decrypt(&key, &file).unwrap() == plain);
        assert!(opened(&key, Slow(&file, false)).unwrap() == plain);

        let armoured = written_by_age(&[&key.to_recipient()], Format::AsciiArmor, &plain);
        let saved =
            format!("\u{feff}\n{}", str::from_utf8(&armoured).unwrap()).replace('\n', "\r\n");
        assert!(opened(&key, saved.as_bytes()).unwrap() == plain);
    }
}

#[test]
fn a_file_with_more_readers_than_age_opens_is_read_and_not_written() {
    let (key, other) = (fixed_key(DEFAULT, 0), fixed_key(DEFAULT, 1).to_recipient());
    let readers = Vec::from_iter(iter::repeat_n(other, 119).chain([key.to_recipient()]));
    let mut file = Vec::new();
    refused(encrypt(&readers, &b"text"[..], &mut file), "holds 97 of these 120");
    refused(encrypt(&[], &b"text"[..], &mut file), "no recipient");
    assert_eq!(file, b"");

    let to = Vec::from_iter(readers.iter().map(|reader| reader as _));
    assert_eq!(opened(&key, &written_by_age(&to, Format::Binary, b"text")[..]).unwrap(), b"text");
}

#[test]
fn a_failed_read_or_write_is_reported_and_ends_no_file() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("bad disk"))
        }
    }
    let (key, mut file) = (fixed_key(DEFAULT, 0), Vec::new());
    let to = [key.to_recipient()];
    refused(encrypt(&to, [7; 70_000].chain(Broken), &mut file), "bad disk");
    refused(opened(&key, &file[..]), "cut off");
    // Only the last chunk does not fit.
    refused(encrypt(&to, &[7; 1000][..], &mut [0; 22_000][..]), "failed to write");
    let whole = encrypted(&key, b"text");
    for length in [0, 100, whole.len() - 5] {
        assert!(matches!(opened(&key, whole[..length].chain(Broken)), Err(Error::Io(_))));
    }
}

#[test]
fn a_file_that_does_not_open_says_why() {
    let key = fixed_key(DEFAULT, 0);
    let file = encrypted(&key, &[7; 70_000]);
    let mac = file.windows(5).position(|bytes| bytes == b"\n--- ").unwrap() + 5;
    let replaced = |place: usize, with: &[u8]| [&file[..place], with, &file[place + 1..]].concat();
    let other_letter = if file[mac] == b'A' { b"B" } else { b"A" };
    for (bytes, cause) in [
        (Vec::new(), "is empty"),
        (b"Dear Alice, here is the file".to_vec(), "not encrypted with age"),
        (replaced(20, b"2"), "later version"),
        (replaced(21, b"\r\n"), "line endings were changed"),
        (replaced(100, b"*"), "breaks the rules"),
        (replaced(mac, other_letter), "does not match its MAC"),
        (file[..10].to_vec(), "cut off in its header"),
        (file[..5000].to_vec(), "cut off in its header"),
        (file[..mac + 50].to_vec(), "cut off in its header"),
        (file[..mac + 60 + 65_552].to_vec(), "damaged or cut off"),
        ([&file[..], b"\n"].concat(), "damaged or cut off"),
        (encrypted(&fixed_key(DEFAULT, 1), b""), "not encrypted to any of these keys"),
        (written_by_age(&[&age_passphrase("any")], Format::Binary, b""), "under a passphrase"),
    ] {
        refused(opened(&key, &bytes[..]), cause);
    }
    for byte in [b'A', b' '] {
        refused(opened(&key, file[..22].chain(io::repeat(byte))), "header is too large");
    }
    let armour = b"-----BEGIN AGE ENCRYPTED FILE-----\n";
    refused(opened(&key, armour.chain(io::repeat(b'A'))), "line that is too long");
    refused(opened(&key, io::repeat(0)), "not encrypted with age");
}

#[test]
fn a_key_file_of_the_wrong_kind_says_so() {
    let (key, other) = (fixed_key(DEFAULT, 0), fixed_key(DEFAULT, 1));
    let (public, bare) = (key.to_recipient(), PrivateKey::generate(Set::FrodoKem976Aes).unwrap());
    assert_eq!(public.to_string().parse::<Recipient>().unwrap(), public);
    assert_eq!(Recipient::from_file(public.key().to_pem()).unwrap(), public);
    let both = format!("{}{}{}", *key.to_file(), public.to_file(), *other.to_file());
    assert_eq!(Identity::all_from_file(&both).unwrap().len(), 2);

    refused(Recipient::from_file(both), "holds 3 keys");
    refused(Recipient::from_file(key.to_file()), "PRIVATE key");
    refused(Recipient::from_file(key.key().to_pem()), "PRIVATE key");
    refused(Recipient::from_file(bare.public_key().to_pem()), "has no curve");
    refused(Recipient::from_file(&public.key().to_pem()[..5000]), "cut off");
    refused(Identity::all_from_file(bare.to_pem()), "has no curve");
    refused(Identity::all_from_file(public.to_file()), "this is a public key");
    refused(Identity::all_from_file(encrypted(&key, b"")), "encrypted to a key");
}

#[test]
fn a_key_file_under_a_passphrase_passes_to_and_from_the_age_crate() {
    let key = fixed_key(DEFAULT, 0);
    let mut identity = age::scrypt::Identity::new("right".to_owned().into());
    identity.set_max_work_factor(18);
    let ours = key.to_encrypted_file("right").unwrap();
    assert_eq!(age::decrypt(&identity, ours.as_bytes()).unwrap(), key.to_file().as_bytes());
    refused(key.to_encrypted_file("right\n"), "ends in a line break");

    let read = |file: &[u8], passphrase: &str| {
        Identity::all_from_file_with_passphrase(file, || Ok(passphrase.into()))
    };
    let lock = |format, plain: &[u8]| written_by_age(&[&age_passphrase("right")], format, plain);
    for format in [Format::Binary, Format::AsciiArmor] {
        let theirs = lock(format, key.to_file().as_bytes());
        for typed in ["right", "right\r\n"] {
            assert_eq!(
                read(&theirs, typed).unwrap()[0].key().fingerprint().to_string(),
                FINGERPRINT
            );
        }
        assert!(matches!(read(&theirs, "wrong"), Err(Error::WrongPassphrase)));
        assert!(matches!(Identity::all_from_file(&theirs), Err(Error::NeedsPassphrase)));
        refused(read(&lock(Format::Binary, &theirs), "right"), "encrypted twice");
    }

    let armour = String::from_utf8(lock(Format::AsciiArmor, key.to_file().as_bytes())).unwrap();
    assert!(read(format!("# Mine\n{armour}").replace('\n', "  \r").as_bytes(), "right").is_ok());

    let file = lock(Format::Binary, b"");
    let cost = file.windows(3).position(|bytes| bytes == b" 2\n").unwrap() + 1;
    for (text, cause) in [("23", "costs too much"), ("02", "malformed"), ("2 2", "malformed")] {
        refused(
            read(&[&file[..cost], text.as_bytes(), &file[cost + 1..]].concat(), "right"),
            cause,
        );
    }
}
