//! Reading a key file of any kind: age's lines, those under a passphrase, or PEM.

use frodo::KeyFileError;
use frodo::any::{PrivateKey, PublicKey};
use zeroize::Zeroizing;

use crate::payload::Key;
use crate::{Error, Identity, header, passphrase, text};

/// What age allows an identity file.
pub const LIMIT: usize = 16 << 20;

const ARMOUR: &str = "-----BEGIN AGE ENCRYPTED FILE-----";

#[derive(Debug)]
pub struct Contents {
    /// At least one.
    pub keys: Vec<Key>,
    /// How many keys of age itself or of other plugins stand beside them.
    pub foreign: usize,
}

impl Contents {
    /// age encrypts to every key in a file, so a second key in a public file is a second reader.
    pub fn refuse_added_keys(&self) -> Result<(), Error> {
        let count = self.keys.len() + self.foreign;
        if count > 1 && self.keys.iter().any(|key| matches!(key, Key::Public(_))) {
            return Err(Error::InvalidKey(format!(
                "the file holds {count} keys, and EACH could read what you encrypt to it"
            )));
        }
        Ok(())
    }

    pub fn into_identities(self) -> Result<Vec<Identity>, Error> {
        let identities = Vec::from_iter(self.keys.into_iter().filter_map(|key| match key {
            Key::Private(identity) => Some(identity),
            Key::Public(_) => None,
        }));
        if identities.is_empty() {
            return Err(Error::invalid_key(
                "this is a public key, which can only encrypt: give the private file",
            ));
        }
        Ok(identities)
    }

    fn of(key: Key) -> Self {
        Self { keys: vec![key], foreign: 0 }
    }
}

pub fn read(
    file: &[u8],
    ask: impl FnOnce() -> Result<Zeroizing<String>, Error>,
) -> Result<Contents, Error> {
    if file.len() > LIMIT {
        return Err(Error::invalid_key("the file is over 16 MiB, too long for a key file"));
    }
    if file.starts_with(header::FORMAT.as_bytes()) {
        return read_encrypted(file, ask);
    }
    // Only the PEM reader hides a private key's digits from timing, so it looks first.
    let private = match PrivateKey::from_pem(file) {
        Ok(key) => key,
        Err(KeyFileError::Encrypted) => PrivateKey::from_encrypted_pem(file, ask()?.as_bytes())?,
        Err(error) => return read_other(file, error, ask),
    };
    private.try_into().map(Key::Private).map(Contents::of)
}

fn read_encrypted(
    file: &[u8],
    ask: impl FnOnce() -> Result<Zeroizing<String>, Error>,
) -> Result<Contents, Error> {
    let twice: fn() -> _ = || Err(Error::invalid_key("the key file is encrypted twice"));
    read(&passphrase::decrypt(file, ask)?, twice)
}

/// For a file that is no private key in PEM, for this reason.
fn read_other(
    file: &[u8],
    reason: KeyFileError,
    ask: impl FnOnce() -> Result<Zeroizing<String>, Error>,
) -> Result<Contents, Error> {
    let text = ascii(file);
    let lines = || text::lines(&text).map(|(_, line)| line);
    if lines().next() == Some(ARMOUR) {
        let armour = String::from_iter(lines().flat_map(|line| [line, "\n"]));
        return read_encrypted(armour.as_bytes(), ask);
    }
    if text::has_a_key(&text) {
        return text::keys(&text);
    }
    match (reason, PublicKey::from_pem(file)) {
        (KeyFileError::Missing { .. }, Ok(_)) if !is_only_pem(&text) => Err(Error::invalid_key(
            "age could see another key in this file: keep only its PEM block, on lines of its own",
        )),
        (KeyFileError::Missing { .. }, Ok(key)) => {
            key.try_into().map(Key::Public).map(Contents::of)
        }
        (KeyFileError::Missing { .. }, Err(KeyFileError::Missing { found, .. })) => {
            Err(Error::InvalidKey(format!("the file holds no key: found {found}")))
        }
        (KeyFileError::Missing { .. }, Err(error)) | (error, _) => Err(error.into()),
    }
}

/// Whether age refuses the file, so that it cannot encrypt to one key while we show another. It stops
/// at a line that starts a block, unless that is a private key, which may be one of SSH.
fn is_only_pem(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with("-----BEGIN"))
        && !text.contains("PRIVATE KEY")
}

/// Without byte-order marks, and the NULs that make ASCII UTF-16.
fn ascii(file: &[u8]) -> Zeroizing<String> {
    let mut text = Zeroizing::new(String::with_capacity(file.len()));
    text.extend(file.iter().filter(|byte| (1..0x80).contains(*byte)).map(|&byte| char::from(byte)));
    text
}
