//! Generates a key, saves it for its owner alone, reloads it and uses it.
//!
//! `cargo run --release --example key_files -- [PATH]` keeps the key at PATH, or uses the key that
//! is already there. Without a path it works in a temporary file.

use std::error::Error;
use std::fs::{self, File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;
use std::process::ExitCode;

use frodo::hybrid::FrodoKem976AesX25519 as Set;
use frodo::pkcs8::der::zeroize::Zeroizing;
use frodo::{DecapsulationKey, Kem};

type Key = DecapsulationKey<Set>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One byte more than the library accepts, so that it can refuse a larger file unread.
const READ_LIMIT: usize = (1 << 20) + 1;

fn main() -> ExitCode {
    let given = std::env::args_os().nth(1);
    let path = given.clone().map_or_else(temporary_path, Into::into);
    let outcome = run(&path);
    if given.is_none() {
        // The file is absent if saving failed, and `outcome` says so.
        let _ = fs::remove_file(&path);
    }
    outcome.map_or_else(
        |error| {
            eprintln!("{}: {error}", path.display());
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn temporary_path() -> std::path::PathBuf {
    std::env::temp_dir().join(format!("frodo-key-{}.pem", std::process::id()))
}

fn run(path: &Path) -> Result<()> {
    if !path.exists() {
        save(&Key::generate()?, path)?;
        println!("Saved a new {} key to {}", Set::NAME, path.display());
    }
    let key = load(path)?;
    let (ciphertext, sent) = key.encapsulation_key().encapsulate()?;
    if key.decapsulate(&ciphertext) != sent {
        return Err("the two sides disagree".into());
    }
    println!("Loaded the key and agreed on a secret of {} bytes", sent.as_bytes().len());
    Ok(())
}

fn save(key: &Key, path: &Path) -> Result<()> {
    let mut options = OpenOptions::new();
    // The mode is set at creation, so the file is never readable by others, and never overwritten.
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    Ok(options.open(path)?.write_all(key.to_pem().as_bytes())?)
}

fn load(path: &Path) -> Result<Key> {
    let mut file = Zeroizing::new(Vec::with_capacity(READ_LIMIT));
    File::open(path)?.take(READ_LIMIT as u64).read_to_end(&mut file)?;
    Ok(Key::from_pem(&*file)?)
}

#[test]
fn the_key_is_private_and_a_second_run_keeps_it() {
    let path = temporary_path();
    run(&path).unwrap();
    let (saved, metadata) = (fs::read(&path).unwrap(), fs::metadata(&path).unwrap());
    run(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), saved);
    fs::remove_file(&path).unwrap();
    assert!(metadata.is_file());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o777, 0o600);
}
