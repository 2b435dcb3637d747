//! The commands that a person runs.

use std::fs::File;
use std::process::Stdio;

use age_plugin_frodo::{Identity, encrypt};
use frodo::LineEnding;

use crate::{DEFAULT, FINGERPRINT, Folder, IDENTITY, fixed_key};

/// A key that age-keygen made, cut short.
const NATIVE: &str = "AGE-SECRET-KEY-1QQQQ\n";

#[test]
fn generate_writes_a_private_file_and_its_public_file() {
    let folder = Folder::new();
    let printed = folder.output("age-plugin-frodo generate key");
    assert_eq!(folder.names(), ["key", "key.pub"]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(folder.path("key").metadata().unwrap().mode() & 0o777, 0o600);
    }
    assert_eq!(folder.output("age-plugin-frodo public key").as_bytes(), folder.read("key.pub"));
    let shown = folder.output("age-plugin-frodo fingerprint key.pub");
    let fingerprint = shown.strip_suffix("  FrodoKEM976-AES-X25519\n").unwrap();
    let files = "Private file, to keep: key\nPublic file, to share: key.pub";
    assert_eq!(printed, format!("{files}\nFingerprint: {fingerprint}\n"));

    folder.output("age-plugin-frodo generate other");
    assert_ne!(folder.output("age-plugin-frodo fingerprint other"), shown);
}

#[test]
fn generate_overwrites_nothing_and_leaves_no_half_of_a_pair() {
    for existing in ["key", "key.pub"] {
        let folder = Folder::new();
        folder.write(existing, "precious");
        folder.refuses("age-plugin-frodo generate key", &format!("{existing}: it exists already"));
        assert_eq!(folder.names(), [existing]);
        assert_eq!(folder.read(existing), b"precious");
    }
    let folder = Folder::new();
    folder.refuses("age-plugin-frodo generate absent/key", "absent/key: ");
    folder.refuses("age-plugin-frodo generate key --set FrodoKEM-640-AES", "FrodoKEM1344-AES-X448");
    folder.refuses("age-plugin-frodo generate -", "never printed");
    folder.refuses("age-plugin-frodo generate key.pub", "may not end in .pub");
    assert_eq!(folder.names().len(), 0);
}

#[test]
fn a_key_of_a_chosen_set_is_read_from_standard_input() {
    let folder = Folder::new();
    folder.output("age-plugin-frodo generate key --set frodokem976-aes-p384");
    let input = File::open(folder.path("key")).unwrap().into();
    let (_, public, _) = folder.run("age-plugin-frodo public -", input);
    assert_eq!(public.as_bytes(), folder.read("key.pub"));
    assert!(public.starts_with("# Public key, FrodoKEM976-AES-P384."));
}

#[test]
fn each_form_of_a_key_has_its_fingerprint_however_it_was_saved() {
    let folder = Folder::new();
    folder.write("key", IDENTITY);
    let [public, recipient] =
        ["public", "recipient"].map(|form| folder.output(&format!("age-plugin-frodo {form} key")));
    let key = fixed_key(DEFAULT, 0);
    let pem = [key.key().to_pem().to_string(), key.key().public_key().to_pem()];
    for text in [format!("{NATIVE}{IDENTITY}\n"), public, recipient].into_iter().chain(pem) {
        let windows = format!("\u{feff}\r\n \t{}", text.replace('\n', " \r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [text.replace('\n', "\r").into(), text.into(), windows.into_bytes(), utf16] {
            folder.write("file", file);
            let shown = folder.output("age-plugin-frodo fingerprint file");
            assert_eq!(shown, format!("{FINGERPRINT}  FrodoKEM976-AES-X25519\n"));
        }
    }
}

#[test]
fn fingerprint_refuses_a_public_file_with_a_second_key_and_warns_of_a_private_one() {
    let (folder, alice, eve) = (Folder::new(), fixed_key(DEFAULT, 0), fixed_key(DEFAULT, 1));
    let (public, pem) = (alice.to_recipient().to_file(), alice.key().public_key().to_pem());
    // To age, this is one line of comment.
    let hidden = format!("#\r{}\n", pem.replace('\n', "\r"));
    for added in [&eve.to_recipient().to_file(), &*eve.to_file(), NATIVE, "AGE-PLUGIN-X-1QQ\n"] {
        folder.write("file", format!("{public}{added}"));
        folder.refuses("age-plugin-frodo fingerprint file", "holds 2 keys");
        folder.write("file", format!("{hidden}{added}"));
        folder.refuses("age-plugin-frodo fingerprint file", "line 1: not a key");
    }
    for unusual in ["AGE1QQ\n", "ssh-ed25519\tAAAA\n"] {
        folder.write("file", format!("{hidden}{unusual}"));
        folder.refuses("age-plugin-frodo fingerprint file", "age could see another key");
    }
    let ssh = "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----\n";
    folder.write("file", format!("{ssh}{pem}"));
    folder.refuses("age-plugin-frodo fingerprint file", "age could see another key");

    let warning = |file: &str| {
        folder.write("file", file);
        folder.run("age-plugin-frodo fingerprint file", Stdio::null()).2
    };
    assert_eq!(warning(&public), "");
    assert!(warning(&alice.to_file()).contains("PRIVATE key"));
}

#[test]
fn convert_and_decrypt_take_a_pem_file() {
    let (folder, key) = (Folder::new(), fixed_key(DEFAULT, 0));
    folder.write("key.pem", key.key().to_pem());
    assert!(folder.output("age-plugin-frodo convert key.pem key").contains(FINGERPRINT));
    assert_eq!(folder.read("key"), key.to_file().as_bytes());
    assert_eq!(folder.read("key.pub"), key.to_recipient().to_file().as_bytes());
    folder.refuses("age-plugin-frodo convert key.pub new", "this is a public key");

    let (notes, mut file) = ("line\n".repeat(20_000), Vec::new());
    encrypt(&[key.to_recipient()], notes.as_bytes(), &mut file).unwrap();
    folder.write("whole", &file);
    folder.write("cut", &file[..file.len() - 1]);
    assert_eq!(folder.output("age-plugin-frodo decrypt -i key.pem whole"), notes);
    folder.refuses("age-plugin-frodo decrypt -i key -o notes cut", "damaged or cut off");
    assert_eq!(folder.names(), ["cut", "key", "key.pem", "key.pub", "whole"]);
    folder.output("age-plugin-frodo decrypt -i key -o notes whole");
    assert_eq!(folder.read("notes"), notes.as_bytes());
    folder.refuses("age-plugin-frodo decrypt -i key -o notes whole", "notes: it exists already");
}

#[test]
#[cfg(target_os = "linux")]
fn a_passphrase_is_asked_for_at_the_terminal_and_kept_by_convert() {
    let (folder, generate) = (Folder::new(), "age-plugin-frodo generate --passphrase new");
    for (first, second, cause) in [("one", "two", "differ"), ("", "", "is empty")] {
        let (succeeded, screen) =
            folder.converse(generate, &[("phrase: ", first), ("again: ", second)]);
        assert!(!succeeded && screen.contains(cause), "{screen}");
        assert_eq!(folder.names().len(), 0);
    }

    let pem = fixed_key(DEFAULT, 0).key().to_encrypted_pem("clé\tdeux", LineEnding::LF).unwrap();
    folder.write("pem", pem);
    assert!(folder.converse("age-plugin-frodo convert pem key", &[("of pem: ", "clé\tdeux")]).0);
    assert!(folder.read("key").starts_with(b"-----BEGIN AGE ENCRYPTED FILE-----\n"));
    let keys =
        Identity::all_from_file_with_passphrase(folder.read("key"), || Ok("clé\tdeux".into()));
    assert_eq!(keys.unwrap()[0].key().fingerprint().to_string(), FINGERPRINT);
}

#[test]
fn a_file_that_is_no_key_file_is_refused_with_its_cause() {
    let folder = Folder::new();
    let damaged = "file: line 1: the key was changed, cut off or wrapped onto several lines\n";
    let (head, tail) = IDENTITY.split_at(60);
    let cases: [(Vec<u8>, _); 11] = [
        (IDENTITY.replace("QYQ", "QZQ").into(), damaged),
        (head.into(), damaged),
        (format!("{head}\n{tail}").into(), damaged),
        (format!("{IDENTITY}\nnote").into(), "file: line 2: not a key of age-plugin-frodo\n"),
        (format!("{IDENTITY}\n").repeat(1001).into(), "1000 keys at most"),
        (NATIVE.into(), "no key of age-plugin-frodo, only other kinds"),
        ("# A comment\n".into(), "holds no key"),
        (Vec::new(), "found an empty file"),
        (b"age-encryption.org/v1\n\xff".into(), "cut off in its header"),
        ("-----BEGIN AGE ENCRYPTED FILE-----\n".into(), "damaged or cut off"),
        (vec![b'\n'; (16 << 20) + 1], "over 16 MiB"),
    ];
    for (contents, cause) in cases {
        folder.write("file", contents);
        folder.refuses("age-plugin-frodo fingerprint file", cause);
    }
    folder.refuses("age-plugin-frodo fingerprint absent", "absent: ");
    folder.refuses("age-plugin-frodo --age-plugin=recipient-v9", "unknown conversation");
}
