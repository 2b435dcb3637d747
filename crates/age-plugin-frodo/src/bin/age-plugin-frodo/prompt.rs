//! Asking for a passphrase at the terminal.

use std::io;
use std::path::Path;

use zeroize::Zeroizing;

use crate::Result;
use crate::files::shown;

pub(crate) fn of(file: &Path) -> io::Result<Zeroizing<String>> {
    ask(&format!("Passphrase of {}: ", shown(file)))
}

pub(crate) fn new() -> Result<Zeroizing<String>> {
    let passphrase = ask("New passphrase: ")?;
    if ask("The same again: ")? != passphrase {
        return Err("the two passphrases differ".into());
    }
    Ok(passphrase)
}

fn ask(question: &str) -> io::Result<Zeroizing<String>> {
    let failed =
        |error| io::Error::other(format!("no passphrase was typed at a terminal: {error}"));
    rpassword::prompt_password(question).map(Zeroizing::new).map_err(failed)
}
