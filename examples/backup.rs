//! A backup tool: keys under a passphrase, and files of any size for several readers.
//! It takes the files of age and its plugin. age takes its public and sealed files, and its private
//! ones after `age-plugin-frodo convert`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};

use age_plugin_frodo::{Identity, Recipient, decrypt, encrypt};
use frodo::{LineEnding, any::PrivateKey};

const USAGE: &str = "usage: backup key SET KEY | backup seal PUBLIC... <plain >sealed | \
                     backup open KEY <sealed >plain, with the key's passphrase in $PASSPHRASE";

fn passphrase() -> io::Result<String> {
    std::env::var("PASSPHRASE").map_err(|_| io::Error::other("set $PASSPHRASE"))
}

/// Overwrites no file, and lets only its owner read this one.
fn create(path: &str, text: &str) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(text.as_bytes()).and_then(|()| file.sync_all())
}

fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    match arguments {
        [command, set, path] if command == "key" => {
            let key = PrivateKey::generate(set.parse()?)?;
            let public = Recipient::try_from(key.public_key().clone())?;
            create(path, &key.to_encrypted_pem(passphrase()?, LineEnding::LF)?)?;
            create(&format!("{path}.pub"), &public.to_file())?;
            println!("{}", key.fingerprint());
        }
        [command, paths @ ..] if command == "seal" => {
            let mut readers = Vec::new();
            for path in paths {
                readers.push(Recipient::from_file(fs::read(path)?)?);
            }
            encrypt(&readers, io::stdin(), io::stdout())?;
        }
        [command, path] if command == "open" => {
            let keys = Identity::all_from_file_with_passphrase(fs::read(path)?, passphrase)?;
            io::copy(&mut decrypt(&keys, io::stdin())?, &mut io::stdout())?;
            io::stdout().flush()?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn main() -> Result<(), String> {
    run(&Vec::from_iter(std::env::args().skip(1))).map_err(|error| error.to_string())
}
