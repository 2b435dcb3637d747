//! Makes and shows keys for a person, and wraps and unwraps file keys for age.
#![forbid(unsafe_code)]

mod arguments;
mod files;
mod prompt;
mod streams;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use age_plugin_frodo::payload::Key;
use age_plugin_frodo::{Identity, Recipient, protocol};
use clap::ArgMatches;
use files::{Draft, Pair, naming, shown};
use frodo::any::{PrivateKey, Set};
use streams::{WipingReader, unbuffered};
use zeroize::Zeroizing;

/// Errors here are only ever shown. None holds a secret.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match run(&arguments::command().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &ArgMatches) -> Result<()> {
    let Some((command, arguments)) = arguments.subcommand() else {
        let conversation: &String = arguments.get_one("age-plugin").ok_or("give a command")?;
        let input = WipingReader::new(unbuffered(io::stdin())?);
        return Ok(protocol::run(conversation, input, unbuffered(io::stdout())?)?);
    };
    let file: &PathBuf = arguments.get_one("file").expect("it is required");
    match command {
        "generate" => generate(file, arguments),
        "convert" => convert(file, arguments),
        "decrypt" => decrypt(file, arguments),
        "fingerprint" => fingerprint(file),
        "public" => show(file, Recipient::to_file),
        "recipient" => show(file, |recipient| format!("{recipient}\n")),
        _ => unreachable!("clap knows no other command"),
    }
}

fn generate(private: &Path, arguments: &ArgMatches) -> Result<()> {
    let pair = Pair::new(private)?;
    let set: Set = *arguments.get_one("set").expect("it has a default");
    let identity = PrivateKey::generate(set)?.try_into()?;
    save(&identity, &pair, new_passphrase(arguments)?)
}

fn convert(source: &Path, arguments: &ArgMatches) -> Result<()> {
    let pair = Pair::new(arguments.get_one::<PathBuf>("new").expect("it is required"))?;
    let (contents, passphrase) = files::read_keys(source)?;
    let [identity] = naming(source, || {
        let identities = contents.into_identities()?;
        <[_; 1]>::try_from(identities).map_err(|_| "it holds more than one private key".into())
    })?;
    save(&identity, &pair, new_passphrase(arguments)?.or(passphrase))
}

fn new_passphrase(arguments: &ArgMatches) -> Result<Option<Zeroizing<String>>> {
    arguments.get_flag("passphrase").then(prompt::new).transpose()
}

fn save(identity: &Identity, pair: &Pair, passphrase: Option<Zeroizing<String>>) -> Result<()> {
    let private = match passphrase {
        Some(passphrase) => identity.to_encrypted_file(passphrase.as_bytes())?.into(),
        None => identity.to_file(),
    };
    pair.write(&private, &identity.to_recipient().to_file())?;
    print(&format!(
        "Private file, to keep: {}\nPublic file, to share: {}\nFingerprint: {}\n",
        shown(&pair.private),
        shown(&pair.public),
        identity.key().fingerprint()
    ))
}

fn decrypt(file: &Path, arguments: &ArgMatches) -> Result<()> {
    let output = arguments.get_one::<PathBuf>("output").filter(|path| !files::is_stream(path));
    output.map(|path| files::refuse_existing(path)).transpose()?;
    let key: &PathBuf = arguments.get_one("identity").expect("it is required");
    let contents = files::read_keys(key)?.0;
    let identities = naming(key, || Ok(contents.into_identities()?))?;
    let plain = naming(file, || Ok(age_plugin_frodo::decrypt(&identities, files::open(file)?)?))?;
    let plain = WipingReader::new(plain);
    match output {
        Some(path) => Draft::new(path, files::PRIVATE, |file| Ok(plain.copy_to(file)?))?.publish(),
        None => Ok(plain.copy_to(&mut unbuffered(io::stdout())?)?),
    }
}

fn fingerprint(file: &Path) -> Result<()> {
    let contents = files::read_keys(file)?.0;
    naming(file, || Ok(contents.refuse_added_keys()?))?;
    // The whole workflow would succeed with a private file that was sent by mistake.
    if matches!(contents.keys[0], Key::Private(_)) {
        warn("the file holds a PRIVATE key: never share it");
    }
    contents.keys.iter().map(Key::to_recipient).try_for_each(|recipient| {
        print(&format!("{}  {}\n", recipient.key().fingerprint(), recipient.key().set()))
    })
}

fn show(file: &Path, form: fn(&Recipient) -> String) -> Result<()> {
    let keys = files::read_keys(file)?.0.keys;
    if keys.len() > 1 {
        let count = keys.len();
        warn(&format!("the file holds {count} keys, and EACH can read what you encrypt to it"));
    }
    keys.iter().try_for_each(|key| print(&form(&key.to_recipient())))
}

/// Unlike `print!`, it does not panic on a closed pipe.
fn print(text: &str) -> Result<()> {
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Unlike `eprintln!`, it does not panic if nobody can be told.
fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "age-plugin-frodo: {message}");
}
