//! examples/backup.rs, beside age 1.4.

use age_plugin_frodo::payload::hybrids;
use frodo::any::Set;

use super::{decrypts, folder_with_notes};
use crate::{DEFAULT, Folder, fixed_key};

/// Runs a line of shell, and returns its output or else its messages.
fn shell(folder: &Folder, line: &str) -> Result<String, String> {
    let mut command = folder.command(["bash", "-e", "-o", "pipefail", "-c", line]);
    let output = command.env("PASSPHRASE", "correct horse").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// Writes public files, and returns their names.
fn readers(folder: &Folder, set: Set, count: u8) -> Vec<String> {
    let write = |index| {
        folder.write(&format!("{index}.pub"), fixed_key(set, index).to_recipient().to_file());
        format!("{index}.pub")
    };
    (0..count).map(write).collect()
}

#[test]
#[ignore = "needs age"]
fn a_gibibyte_reaches_one_of_three_sets_in_64_mib() {
    // The limit is on each process's address space, which holds all that it uses.
    let script = "ulimit -v 65536
        backup key FrodoKEM976-AES-X25519 a; backup key frodokem1344-shake-x448 b
        backup key FrodoKEM976-AES-P384 c
        plain() { head -c 1G /dev/zero; }
        plain | backup seal a.pub b.pub c.pub | backup open b | cmp - <(plain)";
    assert_eq!(shell(&Folder::new(), script).unwrap().lines().count(), 3);
}

#[test]
#[ignore = "needs age"]
fn keys_and_files_pass_both_ways() {
    let folder = folder_with_notes(200_000);
    for set in hybrids() {
        shell(&folder, &format!("backup key {set} {set}")).unwrap();
        folder.output(&format!("age -e -a -i {set}.pub -i bob.pub -o by-age notes"));
        shell(&folder, &format!("backup open {set} <by-age | cmp - notes")).unwrap();
    }
    shell(&folder, "backup open bob <by-age | cmp - notes").unwrap();

    shell(&folder, &format!("backup seal alice.pub {DEFAULT}.pub <notes >notes.age")).unwrap();
    decrypts(&folder, "alice");
    let convert = format!("age-plugin-frodo convert {DEFAULT} key");
    assert!(folder.converse(&convert, &[("X25519: ", "correct horse")]).0);
    assert!(folder.converse("age -d -i key -o opened notes.age", &[("\": ", "correct horse")]).0);
    assert!(folder.read("opened") == folder.read("notes"));
}

#[test]
#[ignore = "needs age"]
fn a_file_for_120_readers_opens_though_age_refuses_it() {
    let folder = folder_with_notes(1000);
    let others = readers(&folder, DEFAULT, 119).join(" -i ");
    folder.output(&format!("age -e -i {others} -i alice.pub -o notes.age notes"));
    folder.refuses("age -d -i alice notes.age", "header exceeds 2 MiB");
    shell(&folder, "backup open alice <notes.age | cmp - notes").unwrap();
    shell(&folder, "age-plugin-frodo decrypt -i alice notes.age | cmp - notes").unwrap();
}

#[test]
#[ignore = "needs age"]
fn age_opens_the_most_readers_that_we_write_for_and_not_one_more() {
    for (set, most) in [(DEFAULT, 97), (Set::FrodoKem1344AesX448, 71)] {
        let folder = folder_with_notes(1000);
        let names = readers(&folder, set, most + 1);
        folder.write("last", fixed_key(set, most).to_file());
        let seal = |names: &[String]| {
            shell(&folder, &format!("backup seal {} <notes >notes.age", names.join(" ")))
        };
        seal(&names[1..]).unwrap();
        decrypts(&folder, "last");
        assert!(seal(&names).unwrap_err().contains(&format!("holds {most} of these")));
        assert_eq!(folder.read("notes.age"), b"");
        folder.output(&format!("age -e -i {} -o more.age notes", names.join(" -i ")));
        folder.refuses("age -d -i last more.age", "header exceeds 2 MiB");
    }
}
