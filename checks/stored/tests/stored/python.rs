//! `open_sealed.py`, the reader that shares no code with the crates. checks/run python-reader
//! installs what it needs and runs these.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use frodo::hybrid::*;
use frodo::pkcs8::der::pem::{self, LineEnding};
use frodo::rand_core::Rng;
use frodo::{DecapsulationKey, Kem, hpke};
use sha3::{Digest, Sha3_256};
use testkit::seeded_rng;

use crate::{CONTEXT, MESSAGE, PASSWORD, Result, read};

const SETS: [&str; 6] = [
    FrodoKem976AesX25519::NAME,
    FrodoKem976ShakeX25519::NAME,
    FrodoKem1344AesX448::NAME,
    FrodoKem1344ShakeX448::NAME,
    FrodoKem976AesP384::NAME,
    FrodoKem976ShakeP384::NAME,
];
const SET: &str = SETS[0];
const TAG_SIZE: usize = 16;
const NOT_AUTHENTIC: &str = "the key or the info is wrong, or the message is damaged";
const DAMAGED_KEY: &str = "the key file is damaged";

/// The inputs of one run of the reader.
struct Run {
    key: Vec<u8>,
    sealed: Vec<u8>,
    options: Vec<&'static str>,
    typed: String,
}

impl Run {
    fn stored(set: &str) -> Self {
        Self {
            key: read(set, "private.pem"),
            sealed: read(set, "sealed"),
            options: vec!["--info", str::from_utf8(CONTEXT).unwrap()],
            typed: format!("{PASSWORD}\n"),
        }
    }

    fn with_key(key: impl Into<Vec<u8>>) -> Self {
        Self { key: key.into(), ..Self::stored(SET) }
    }

    fn output(&self) -> Output {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
        fs::create_dir_all(&folder).unwrap();
        // A copy, to show that it needs nothing else from the checkout.
        fs::write(
            folder.join("open_sealed.py"),
            include_str!("../../../../examples/open_sealed.py"),
        )
        .unwrap();
        fs::write(folder.join("key.pem"), &self.key).unwrap();
        fs::write(folder.join("sealed"), &self.sealed).unwrap();
        fs::write(folder.join("typed"), &self.typed).unwrap();
        // In a session of its own there is no terminal, so getpass reads the standard input.
        let output = Command::new("setsid")
            .args(["--wait", "python3", "-X", "utf8", "open_sealed.py", "key.pem", "sealed"])
            .args(&self.options)
            .current_dir(&folder)
            .stdin(File::open(folder.join("typed")).unwrap())
            .output()
            .unwrap();
        fs::remove_dir_all(folder).unwrap();
        output
    }

    #[track_caller]
    fn opens(&self, message: &[u8]) {
        let output = self.output();
        assert_eq!(complaint(&output), "");
        assert!(output.status.success() && output.stdout == message);
    }

    #[track_caller]
    fn refuses(&self, cause: &str) {
        let output = self.output();
        let complaint = complaint(&output);
        assert!(complaint.contains(cause), "{complaint:?} should say {cause:?}");
        assert!(complaint.starts_with("error: ") && !complaint.contains('\n'), "{complaint}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    }
}

/// What the reader wrote to the standard error, after its prompt if it gave one.
fn complaint(output: &Output) -> String {
    let text = String::from_utf8_lossy(&output.stderr);
    text.rsplit("Passphrase: ").next().unwrap().trim().into()
}

fn key_text(set: &str) -> String {
    String::from_utf8(read(set, "private.pem")).unwrap()
}

/// A stored key file, with a change to the bytes under its Base64.
fn edited(form: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Run {
    let file = read(SET, form);
    let (label, mut bytes) = pem::decode_vec(&file).unwrap();
    edit(&mut bytes);
    Run::with_key(pem::encode_string(label, LineEnding::LF, &bytes).unwrap())
}

fn encrypted_key_with(old: &[u8], new: &[u8]) -> Run {
    edited("encrypted.pem", |der| {
        let start = der.windows(old.len()).position(|window| window == old).unwrap();
        der[start..][..old.len()].copy_from_slice(new);
    })
}

#[test]
#[ignore = "needs Python"]
fn opens_every_stored_message() {
    SETS.iter().for_each(|set| Run::stored(set).opens(MESSAGE));
}

#[test]
#[ignore = "needs Python"]
fn opens_empty_and_long_messages_to_new_keys() -> Result {
    fn check<K: HybridSet>() -> Result {
        let mut long = vec![0; 3_000_001];
        seeded_rng(0).fill_bytes(&mut long);
        let cases: [(&[u8], &[u8], _); 3] = [
            (b"", b"", vec![]),
            (&long, "r\u{e9}sum\u{e9} 1".as_bytes(), vec!["--info", "r\u{e9}sum\u{e9} 1"]),
            (MESSAGE, b"\x00\xff", vec!["--info-hex", "00ff"]),
        ];
        for (message, info, options) in cases {
            let key = DecapsulationKey::<K>::generate()?;
            let sealed = hpke::seal(key.encapsulation_key(), info, message)?;
            Run { sealed, options, ..Run::with_key(key.to_pem().as_str()) }.opens(message);
        }
        Ok(())
    }
    check::<FrodoKem976AesX25519>()?;
    check::<FrodoKem976ShakeX25519>()?;
    check::<FrodoKem1344AesX448>()?;
    check::<FrodoKem1344ShakeX448>()?;
    check::<FrodoKem976AesP384>()?;
    check::<FrodoKem976ShakeP384>()
}

#[test]
#[ignore = "needs Python"]
fn an_encrypted_key_opens_with_its_passphrase_alone() -> Result {
    let stored = || Run::with_key(read(SET, "encrypted.pem"));
    stored().opens(MESSAGE);
    Run { typed: "caf\u{e9} Horse\n".into(), ..stored() }.refuses("the passphrase is wrong");
    Run { typed: String::new(), ..stored() }.refuses("no passphrase");

    // This set's labelled form fills its last block, so the padding is a whole one.
    let key = DecapsulationKey::<FrodoKem1344AesX448>::from_pem(key_text(SETS[2]))?;
    assert_eq!(key.to_bytes().len() % 16, 0);
    let file = key.to_encrypted_pem(PASSWORD, LineEnding::LF)?;
    Run { key: file.as_bytes().into(), ..Run::stored(SETS[2]) }.opens(MESSAGE);
    Ok(())
}

#[test]
#[ignore = "needs Python"]
fn refuses_costly_or_foreign_encryption() {
    // N, r and p in DER. Each excess breaks one limit alone, and keeps the length.
    let costs = b"\x02\x03\x00\x80\x00\x02\x01\x07\x02\x01\x05";
    let too_much_memory = b"\x02\x03\x20\x00\x00\x02\x01\x05\x02\x01\x01";
    let too_much_work = b"\x02\x03\x00\x80\x00\x02\x01\x07\x02\x01\x4a";
    let too_wide = b"\x02\x01\x02\x02\x02\x01\x01\x02\x02\x01\x00";
    for excess in [too_much_memory, too_much_work, too_wide] {
        encrypted_key_with(costs, excess).refuses("more of scrypt's work or memory");
    }
    encrypted_key_with(&costs[..5], b"\x02\x03\x00\x80\x01").refuses(DAMAGED_KEY);
    let (aes_256_cbc, aes_128_cbc) = (b"\x65\x03\x04\x01\x2a", b"\x65\x03\x04\x01\x02");
    encrypted_key_with(aes_256_cbc, aes_128_cbc).refuses("not scrypt with AES-256-CBC");
}

#[test]
#[ignore = "needs Python"]
fn loads_a_key_that_an_editor_or_a_mailer_has_touched() {
    let key = key_text(SET);
    let windows = format!("\u{feff}{}", key.replace('\n', "\r\n"));
    let quoting = format!("Voil\u{e0} the -----BEGIN FRODO PRIVATE KEY----- file:\n{key}Regards\n");
    for file in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        quoting.into_bytes(),
        [read(SET, "public.pem"), key.into_bytes()].concat(),
    ] {
        Run::with_key(file).opens(MESSAGE);
    }
}

#[test]
#[ignore = "needs Python"]
fn refuses_a_wrong_key_or_info() -> Result {
    let stranger = DecapsulationKey::<FrodoKem976AesX25519>::generate()?;
    Run::with_key(stranger.to_pem().as_str()).refuses(NOT_AUTHENTIC);
    Run::with_key(key_text(FrodoKem976ShakeX25519::NAME)).refuses(NOT_AUTHENTIC);
    Run::with_key(key_text(FrodoKem1344AesX448::NAME)).refuses("not sealed to FrodoKEM1344");
    Run { options: vec!["--info", "another"], ..Run::stored(SET) }.refuses(NOT_AUTHENTIC);
    Run { options: vec![], ..Run::stored(SET) }.refuses(NOT_AUTHENTIC);
    Ok(())
}

#[test]
#[ignore = "needs Python"]
fn refuses_a_cut_or_damaged_message() {
    let length = read(SET, "sealed").len();
    let enc_size = length - MESSAGE.len() - TAG_SIZE;
    for (kept, cause) in
        [(0, "cut short"), (enc_size + TAG_SIZE - 1, "cut short"), (length - 1, NOT_AUTHENTIC)]
    {
        let mut run = Run::stored(SET);
        run.sealed.truncate(kept);
        run.refuses(cause);
    }
    for position in [1, enc_size - 1, enc_size, length - 1] {
        let mut run = Run::stored(SET);
        run.sealed[position] ^= 1;
        run.refuses(NOT_AUTHENTIC);
    }
    for (set, point_size) in [(SETS[0], 32), (SETS[2], 56), (SETS[4], 97)] {
        let mut run = Run::stored(set);
        let point = run.sealed.len() - MESSAGE.len() - TAG_SIZE - point_size;
        run.sealed[point..][..point_size].fill(0);
        run.refuses("invalid point");
    }
}

#[test]
#[ignore = "needs Python"]
fn refuses_a_cut_or_damaged_key_file() {
    let key = key_text(SET);
    Run::with_key(&key[..key.len() / 2]).refuses(DAMAGED_KEY);
    Run::with_key(key.replacen("ZnJv", "Z", 1)).refuses(DAMAGED_KEY);
    edited("private.pem", |form| form[40] ^= 1).refuses(DAMAGED_KEY);
    edited("encrypted.pem", |der| der.truncate(der.len() - 16)).refuses(DAMAGED_KEY);
    edited("encrypted.pem", |der| *der.last_mut().unwrap() ^= 1).refuses(DAMAGED_KEY);
}

#[test]
#[ignore = "needs Python"]
fn says_what_else_a_key_file_holds() {
    for (set, form, cause) in [
        (SET, "public.pem", "holds a public key"),
        ("FrodoKEM-976-AES", "public.pem", "holds a public key"),
        ("FrodoKEM-976-AES", "pkcs8.pem", "only a hybrid"),
        ("FrodoKEM-976-AES", "encrypted.pem", "only a hybrid"),
        ("FrodoKEM-640-SHAKE", "private.pem", "'FrodoKEM-640-SHAKE': only a hybrid"),
        ("NewHope-512-CCA", "seedless.pem", "'NewHope-512-CCA': only a hybrid"),
        (SET, "sealed", "no PEM private key"),
    ] {
        Run::with_key(read(set, form)).refuses(cause);
    }
    Run::with_key(key_text(SETS[0]) + &key_text(SETS[1])).refuses("more than one private key");

    let from_the_future = edited("private.pem", |form| {
        let (checked, check) = form.split_last_chunk_mut::<16>().unwrap();
        checked[b"frodokey".len()] = 2;
        check.copy_from_slice(&Sha3_256::digest(checked)[..16]);
    });
    from_the_future.refuses("version 2");
}
