//! The commands that a person runs.

use std::fs::File;
use std::process::Stdio;

use crate::{FINGERPRINT, Folder, IDENTITY};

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
    let file = format!("\u{feff}{IDENTITY} \r\n\r\n{}\t{recipient}", public.replace('\n', "\r\n"));
    folder.write("all", file);
    let expected = format!("{FINGERPRINT}  FrodoKEM976-AES-X25519\n").repeat(3);
    assert_eq!(folder.output("age-plugin-frodo fingerprint all"), expected);
}

#[test]
fn fingerprint_warns_of_a_second_key_and_of_a_private_one() {
    let folder = Folder::new();
    folder.output("age-plugin-frodo generate alice");
    folder.output("age-plugin-frodo generate eve");
    folder.write("both", [folder.read("alice.pub"), folder.read("eve.pub")].concat());
    let warning =
        |file| folder.run(&format!("age-plugin-frodo fingerprint {file}"), Stdio::null()).2;
    assert_eq!(warning("alice.pub"), "");
    assert!(warning("both").contains("holds 2 keys"));
    assert!(warning("alice").contains("PRIVATE key"));
}

#[test]
fn a_file_that_is_no_key_file_is_refused_with_its_cause() {
    let folder = Folder::new();
    let damaged = "file: line 1: the key was changed, cut off or wrapped onto several lines\n";
    let (head, tail) = IDENTITY.split_at(60);
    let cases: [(Vec<u8>, _); 9] = [
        (IDENTITY.replace("QYQ", "QZQ").into(), damaged),
        (head.into(), damaged),
        (format!("{head}\n{tail}").into(), damaged),
        ("#\nAGE-SECRET-KEY-1QQQQ".into(), "file: line 2: not a key of age-plugin-frodo\n"),
        ("# A comment\n".into(), "holds no key"),
        (b"\xff\xfeA\0G\0E\0".into(), "not UTF-8"),
        (b"age-encryption.org/v1\n\xff".into(), "it is encrypted"),
        ("-----BEGIN AGE ENCRYPTED FILE-----\n".into(), "it is encrypted"),
        (vec![b'\n'; (16 << 20) + 1], "over 16 MiB"),
    ];
    for (contents, cause) in cases {
        folder.write("file", contents);
        folder.refuses("age-plugin-frodo fingerprint file", cause);
    }
    folder.refuses("age-plugin-frodo fingerprint absent", "absent: ");
    folder.refuses("age-plugin-frodo --age-plugin=recipient-v9", "unknown plugin state machine");
}
