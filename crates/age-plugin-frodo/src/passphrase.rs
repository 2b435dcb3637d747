//! Key files under a passphrase, as `age -p` writes them.
//!
//! The `age` crate's own stanza frees scrypt's memory unwiped, aborts if it cannot have any, and
//! chooses its costs and limits by timing the machine.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::iter;

use age::armor::{ArmoredWriter, Format};
use age::{DecryptError, EncryptError, Encryptor};
use age_core::format::{FILE_KEY_BYTES, FileKey, Stanza};
use age_core::primitives::{aead_decrypt, aead_encrypt};
use age_core::secrecy::ExposeSecret;
use base64ct::{Base64Unpadded, Encoding};
use frodo::KeyFileError;
use lattice_core::internal::key_file::{check_new_passphrase, guesses, with_scrypt_key};
use lattice_core::internal::secret::{Random, SysRng};
use zeroize::Zeroizing;

use crate::stream::name_damage;
use crate::{Error, header};

const STANZA_TYPE: &str = "scrypt";
/// Logarithms of scrypt's N: what age writes, which takes 256 MiB, and the most that it reads.
const WRITTEN_COST: u8 = 18;
const HIGHEST_COST: u8 = 22;

type Salt = [u8; 16];

pub(crate) fn encrypt(plain: &[u8], passphrase: &[u8]) -> Result<String, Error> {
    check_new_passphrase(passphrase)?;
    let encryptor = Encryptor::with_recipients(iter::once(&Passphrase(passphrase) as _))?;
    let armour = ArmoredWriter::wrap_output(Vec::new(), Format::AsciiArmor)?;
    let mut encrypted = encryptor.wrap_output(armour)?;
    encrypted.write_all(plain)?;
    Ok(String::from_utf8(encrypted.finish()?.finish()?).expect("armour is ASCII"))
}

pub(crate) fn decrypt(
    file: &[u8],
    ask: impl FnOnce() -> Result<Zeroizing<String>, Error>,
) -> Result<Zeroizing<Vec<u8>>, Error> {
    let decryptor = header::read(file).map_err(name_damage)?;
    if !decryptor.is_scrypt() {
        return Err(Error::invalid_key("the file is encrypted to a key, so it is no key file"));
    }
    let mut reader = decryptor.decrypt(iter::once(&Passphrase(ask()?.as_bytes()) as _))?;
    // Never outgrown, so that no copy is left behind.
    let mut plain = Zeroizing::new(Vec::with_capacity(file.len()));
    reader.read_to_end(&mut plain).map_err(|error| name_damage(error.into()))?;
    Ok(plain)
}

fn with_key<T>(
    passphrase: &[u8],
    (salt, cost): (Salt, u8),
    use_key: impl FnOnce(&[u8; 32]) -> T,
) -> Result<T, KeyFileError> {
    let salt = [&b"age-encryption.org/v1/scrypt"[..], &salt].concat();
    with_scrypt_key(passphrase, &salt, [1 << cost, 8, 1], use_key)
}

struct Passphrase<'a>(&'a [u8]);

impl Passphrase<'_> {
    fn wrap(&self, file_key: &FileKey) -> Result<Stanza, KeyFileError> {
        let mut salt = Salt::default();
        SysRng.fill(&mut salt)?;
        let seal = |key: &_| aead_encrypt(key, file_key.expose_secret());
        let args = vec![Base64Unpadded::encode_string(&salt), WRITTEN_COST.to_string()];
        let body = with_key(self.0, (salt, WRITTEN_COST), seal)?;
        Ok(Stanza { tag: STANZA_TYPE.into(), args, body })
    }

    fn unwrap(&self, stanza: &Stanza) -> Result<FileKey, Error> {
        let malformed = || Error::damaged_header("its scrypt stanza is malformed");
        let (salt, cost) = salt_and_cost(stanza).ok_or_else(malformed)?;
        if cost > HIGHEST_COST {
            return Err(Error::InvalidKey(format!(
                "the key file's passphrase costs too much to check: scrypt's N is 2^{cost}, and \
                 the limit is 2^{HIGHEST_COST}"
            )));
        }
        for guess in guesses(self.0) {
            let open = |key: &_| {
                let opened = aead_decrypt(key, FILE_KEY_BYTES, &stanza.body).ok()?;
                Some(FileKey::init_with_mut(|key| key.copy_from_slice(opened.expose_secret())))
            };
            if let Some(file_key) = with_key(guess, (salt, cost), open)? {
                return Ok(file_key);
            }
        }
        Err(Error::WrongPassphrase)
    }
}

fn salt_and_cost(stanza: &Stanza) -> Option<(Salt, u8)> {
    let [salt, cost] = &stanza.args[..] else { return None };
    let salt = Base64Unpadded::decode_vec(salt).ok()?.try_into().ok()?;
    // The format allows no sign and no leading zero.
    let is_sound = !cost.starts_with(['+', '0']) && stanza.body.len() == FILE_KEY_BYTES + 16;
    is_sound.then_some((salt, cost.parse().ok()?))
}

impl age::Recipient for Passphrase<'_> {
    fn wrap_file_key(&self, key: &FileKey) -> Result<(Vec<Stanza>, HashSet<String>), EncryptError> {
        let stanza = self.wrap(key).map_err(|error| io::Error::from(Error::from(error)))?;
        Ok((vec![stanza], HashSet::new()))
    }
}

/// Only for a header that has this one stanza.
impl age::Identity for Passphrase<'_> {
    fn unwrap_stanza(&self, stanza: &Stanza) -> Option<Result<FileKey, DecryptError>> {
        Some(self.unwrap(stanza).map_err(|error| DecryptError::Io(error.into())))
    }
}
