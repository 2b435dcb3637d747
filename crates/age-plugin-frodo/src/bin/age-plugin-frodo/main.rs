//! Makes and shows keys for a person, and wraps and unwraps file keys for age.
#![forbid(unsafe_code)]

mod arguments;
mod files;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use age_plugin_frodo::key::{Identity, PrivateKey, PublicKey, Result};
use age_plugin_frodo::protocol::Plugin;
use age_plugin_frodo::sets::SETS;
use age_plugin_frodo::text;
use clap::ArgMatches;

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
        return Ok(age_plugin::run_state_machine(conversation, Plugin)?);
    };
    let file: &PathBuf = arguments.get_one("file").expect("it is required");
    let show: fn(&PublicKey) -> String = match command {
        "generate" => return generate(file, arguments),
        "fingerprint" => |key| format!("{}  {}\n", key.fingerprint, key.set.name),
        "public" => text::public_file,
        "recipient" => |key| text::recipient(key) + "\n",
        _ => unreachable!("clap knows no other command"),
    };
    let keys = files::read(file)?;
    if keys.len() > 1 {
        let count = keys.len();
        warn(&format!("the file holds {count} keys, and EACH can read what you encrypt to it"));
    }
    // The whole workflow would succeed with a private file that was sent by mistake.
    if command == "fingerprint" && keys.iter().any(|key| matches!(key, Identity::Private(_))) {
        warn("the file holds a PRIVATE key: never share it");
    }
    keys.iter().try_for_each(|key| print(&show(key.public())))
}

fn generate(private: &Path, arguments: &ArgMatches) -> Result<()> {
    let name: &String = arguments.get_one("set").expect("it has a default");
    let set = SETS.iter().find(|set| set.name.eq_ignore_ascii_case(name)).expect("clap checked it");
    let key = PrivateKey::generate(set)?;
    let public = files::write(&key, private)?;
    print(&format!(
        "Private file, to keep: {}\nPublic file, to share: {}\nFingerprint: {}\n",
        private.display(),
        public.display(),
        key.public.fingerprint
    ))
}

/// Unlike `print!`, it does not panic on a closed pipe.
fn print(text: &str) -> Result<()> {
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Unlike `eprintln!`, it does not panic if nobody can be told.
fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "age-plugin-frodo: {message}");
}
