//! The plugin under `age` itself. checks/run age installs it and runs these.

mod backup;

use age_plugin_frodo::payload::hybrids;
use frodo::rand_core::Rng;
use testkit::seeded_rng;

use crate::Folder;

const NO_MATCH: &str = " any of the recipients";

/// Has the keys `alice` and `bob`, and the file `notes` of this length.
fn folder_with_notes(length: usize) -> Folder {
    let folder = Folder::new();
    folder.output("age-plugin-frodo generate alice");
    folder.output("age-plugin-frodo generate bob");
    // An odd period makes each of age's chunks differ from the next.
    let mut period = vec![0; 100_003];
    seeded_rng(1).fill_bytes(&mut period);
    let mut notes = period.repeat(length.div_ceil(period.len()));
    notes.truncate(length);
    folder.write("notes", notes);
    folder
}

#[track_caller]
fn decrypts(folder: &Folder, identity: &str) {
    folder.output(&format!("age -d -i {identity} -o opened notes.age"));
    assert!(folder.read("opened") == folder.read("notes"), "{identity}");
    std::fs::remove_file(folder.path("opened")).unwrap();
}

#[test]
#[ignore = "needs age"]
fn each_of_two_recipients_decrypts_100_mib_and_a_third_key_does_not() {
    let folder = folder_with_notes(100 << 20);
    folder.output("age -e -i alice.pub -i bob.pub -o notes.age notes");
    decrypts(&folder, "alice");
    decrypts(&folder, "bob");
    folder.output("age-plugin-frodo generate eve");
    folder.refuses("age -d -i eve notes.age", NO_MATCH);
    decrypts(&folder, "eve -i bob");
    decrypts(&folder, "alice.pub -i bob");
    folder.refuses("age -d -i alice.pub notes.age", "skipping a public key");
}

#[test]
#[ignore = "needs age"]
fn every_set_works_in_one_armoured_file() {
    let folder = folder_with_notes(1);
    let mut line = String::from("age -e -a -o notes.age");
    for set in hybrids() {
        folder.output(&format!("age-plugin-frodo generate {set} --set {set}"));
        line += &format!(" -i {set}.pub");
    }
    folder.output(&(line + " notes"));
    hybrids().for_each(|set| decrypts(&folder, set.name()));
}

#[test]
#[ignore = "needs age"]
fn a_recipient_string_and_a_private_file_encrypt_too() {
    let folder = folder_with_notes(1000);
    let recipient = folder.output("age-plugin-frodo recipient alice.pub");
    folder.output(&format!("age -e -r {} -i bob -o notes.age notes", recipient.trim()));
    decrypts(&folder, "alice");
    decrypts(&folder, "bob");
}

#[test]
#[ignore = "needs age"]
fn only_post_quantum_recipients_may_share_a_file() {
    let folder = folder_with_notes(1000);
    let classical = "age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac8p";
    folder.refuses(&format!("age -e -i alice.pub -r {classical} notes"), "incompatible recipients");
    folder.output("age-keygen -pq -o ml-kem");
    folder.output("age -e -i alice.pub -i ml-kem -o notes.age notes");
    decrypts(&folder, "alice");
    decrypts(&folder, "ml-kem");
}

#[test]
#[ignore = "needs age"]
fn a_damaged_file_gives_no_plaintext() {
    let folder = folder_with_notes(1000);
    folder.output("age -e -i alice.pub -o notes.age notes");
    let file = folder.read("notes.age");
    let refused = |damaged: &[u8], cause| {
        folder.write("damaged", damaged);
        folder.refuses("age -d -i alice damaged", cause);
    };
    let changed = |place: usize| {
        let letter = if file[place] == b'A' { b"B" } else { b"A" };
        [&file[..place], letter, &file[place + 1..]].concat()
    };
    let stanza_body = "age-encryption.org/v1\n-> frodokem976-aes-x25519\n".len();
    refused(&changed(stanza_body), NO_MATCH);
    refused(&changed(file.len() - 1), "failed to decrypt and authenticate");
    refused(&file[..file.len() - 1], "failed to decrypt and authenticate");
    let line_dropped = [&file[..stanza_body], &file[stanza_body + 65..]].concat();
    refused(&line_dropped, "header is damaged: a frodokem976-aes-x25519 stanza is 15856 bytes");
}

#[test]
#[ignore = "needs age"]
fn key_files_under_a_passphrase_pass_both_ways() {
    let folder = folder_with_notes(1000);
    let converse = |line, dialogue: &[_]| {
        let (succeeded, screen) = folder.converse(line, dialogue);
        assert!(succeeded, "{screen}");
    };
    converse("age-plugin-frodo generate -p ours", &[("phrase: ", "clé"), ("again: ", "clé")]);
    converse("age -p -o theirs alice", &[("one): ", "clé"), ("Confirm passphrase: ", "clé")]);
    folder.output("age -e -i ours.pub -i alice.pub -o notes.age notes");
    converse("age -d -i ours -o by-age notes.age", &[("\"ours\": ", "clé")]);
    converse("age-plugin-frodo decrypt -i theirs -o by-us notes.age", &[("theirs: ", "clé")]);
    assert!(["by-age", "by-us"].iter().all(|name| folder.read(name) == folder.read("notes")));
}
