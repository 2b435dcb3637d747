//! The container of RFC 8018: how a key is derived, and the cipher. The `pkcs5` crate's reader has
//! no limits, takes no long salt and panics on some files.

use alloc::vec::Vec;

use aes::cipher::block_padding::Pkcs7;
use aes::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyIvInit};
use aes::{Aes128, Aes192, Aes256};
use pbkdf2::pbkdf2_hmac;
use pkcs8::der::asn1::{AnyRef, OctetStringRef, UintRef};
use pkcs8::der::{self, Decode, Encode, Reader, SliceReader, Tag};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier};
use sha1::Sha1;
use sha2::{Sha224, Sha256, Sha384, Sha512, Sha512_224, Sha512_256};

use super::scrypt::{Costs, Memory};
use crate::KeyFileError;
use crate::secret::{Scrubber, Wiped};

const fn oid(dotted: &str) -> ObjectIdentifier {
    ObjectIdentifier::new_unwrap(dotted)
}

const PBES2: ObjectIdentifier = oid("1.2.840.113549.1.5.13");
const PBKDF2: ObjectIdentifier = oid("1.2.840.113549.1.5.12");
const SCRYPT: ObjectIdentifier = oid("1.3.6.1.4.1.11591.4.11");
const AES_256_CBC: ObjectIdentifier = oid("2.16.840.1.101.3.4.1.42");

type Prf = fn(passphrase: &[u8], salt: &[u8], iterations: u32, key: &mut [u8]);
/// The first is the default. SHA-1's collisions do not weaken HMAC.
const PRFS: [(ObjectIdentifier, Prf); 7] = [
    (oid("1.2.840.113549.2.7"), pbkdf2_hmac::<Sha1>),
    (oid("1.2.840.113549.2.8"), pbkdf2_hmac::<Sha224>),
    (oid("1.2.840.113549.2.9"), pbkdf2_hmac::<Sha256>),
    (oid("1.2.840.113549.2.10"), pbkdf2_hmac::<Sha384>),
    (oid("1.2.840.113549.2.11"), pbkdf2_hmac::<Sha512>),
    (oid("1.2.840.113549.2.12"), pbkdf2_hmac::<Sha512_224>),
    (oid("1.2.840.113549.2.13"), pbkdf2_hmac::<Sha512_256>),
];

/// Gives the length without the padding, if that is valid.
type Decrypt = fn(key: &[u8], iv: &[u8; 16], text: &mut [u8]) -> Option<usize>;
/// With the bytes in each one's key.
const CIPHERS: [(ObjectIdentifier, usize, Decrypt); 3] = [
    (oid("2.16.840.1.101.3.4.1.2"), 16, decrypt::<cbc::Decryptor<Aes128>>),
    (oid("2.16.840.1.101.3.4.1.22"), 24, decrypt::<cbc::Decryptor<Aes192>>),
    (AES_256_CBC, 32, decrypt::<cbc::Decryptor<Aes256>>),
];

/// OpenSSL refuses a file whose scrypt needs 32 MiB or more, so our table is 28 MiB, and five passes
/// over it make up the work of the usual N = 2^17, r = 8 and p = 1.
const WRITTEN: [usize; 3] = [1 << 15, 7, 5];

// A file sets its own costs, so these bound what a hostile one can make its reader spend.
/// scrypt's table has N·r blocks of 128 bytes. This is 1 GiB.
const MAX_TABLE_BLOCKS: u64 = 1 << 23;
/// Its time goes with N·r·p. This is about fifteen times ours.
const MAX_WORK: u64 = 1 << 24;
/// It also holds r·p blocks of input, whatever N is. This is 8 MiB.
const MAX_INPUT_BLOCKS: u64 = 1 << 16;
const MAX_PBKDF2_ITERATIONS: u64 = 10_000_000;
/// It is hashed once for each 32 bytes of scrypt's input.
const MAX_SALT_SIZE: usize = 256;

/// The hashes and the cipher keep their states on the stack.
const SCRUBBER: Scrubber = crate::__scrubber!(32, device: 10);

enum Derivation {
    Pbkdf2(Prf, u32),
    Scrypt(Memory),
}

/// An EncryptedPrivateKeyInfo that is within our limits.
pub(super) struct Container<'a> {
    derivation: Derivation,
    salt: &'a [u8],
    key_size: usize,
    decrypt: Decrypt,
    iv: &'a [u8; 16],
    pub(super) encrypted: &'a [u8],
}

impl<'a> Container<'a> {
    pub(super) fn read(der: &'a [u8]) -> Result<Self, KeyFileError> {
        let (scheme, encrypted): (AlgorithmIdentifierRef, &OctetStringRef) = AnyRef::from_der(der)?
            .sequence(|fields| der::Result::Ok((fields.decode()?, fields.decode()?)))?;
        let parameters = scheme.parameters.filter(|_| scheme.oid == PBES2);
        let [kdf, cipher]: [AlgorithmIdentifierRef; 2] = parameters
            .ok_or(unsupported(scheme.oid))?
            .sequence(|fields| der::Result::Ok([fields.decode()?, fields.decode()?]))?;

        let known = CIPHERS.iter().find(|(known, ..)| *known == cipher.oid);
        let &(_, key_size, decrypt) = known.ok_or(unsupported(cipher.oid))?;
        let iv = <&OctetStringRef>::try_from(cipher.parameters.unwrap_or(AnyRef::NULL))?;
        let iv = iv
            .as_bytes()
            .try_into()
            .map_err(|_| der::Error::from(Tag::OctetString.length_error()))?;

        let parameters = kdf.parameters.filter(|_| [PBKDF2, SCRYPT].contains(&kdf.oid));
        let (salt, derivation) = parameters.ok_or(unsupported(kdf.oid))?.sequence(|fields| {
            let salt = fields.decode::<&OctetStringRef>()?.as_bytes();
            if salt.len() > MAX_SALT_SIZE {
                return Err(unsupported(kdf.oid));
            }
            let read = if kdf.oid == PBKDF2 { read_pbkdf2 } else { read_scrypt };
            Ok((salt, read(fields, key_size)?))
        })?;
        Ok(Self { derivation, salt, key_size, decrypt, iv, encrypted: encrypted.as_bytes() })
    }

    /// Decrypts a copy of `encrypted` in place, and gives its length without the padding.
    pub(super) fn decrypt(&mut self, passphrase: &[u8], text: &mut [u8]) -> Option<usize> {
        SCRUBBER.run(|| {
            let mut key = Wiped::<[u8; 32]>::zeroed();
            let key = &mut key[..self.key_size];
            match &mut self.derivation {
                Derivation::Pbkdf2(prf, iterations) => prf(passphrase, self.salt, *iterations, key),
                Derivation::Scrypt(memory) => memory.derive(passphrase, self.salt, key),
            }
            (self.decrypt)(key, self.iv, text)
        })
    }
}

fn unsupported(oid: ObjectIdentifier) -> KeyFileError {
    KeyFileError::UnsupportedEncryption { oid }
}

fn read_cost(fields: &mut SliceReader<'_>) -> Result<u64, KeyFileError> {
    let add_byte = |cost: u64, &byte: &u8| cost.saturating_mul(256).saturating_add(byte.into());
    Ok(fields.decode::<UintRef>()?.as_bytes().iter().fold(0, add_byte))
}

/// A file may state the key's size, which must then be the cipher's.
fn has_key_size(fields: &mut SliceReader<'_>, size: usize) -> der::Result<bool> {
    Ok(fields.decode::<Option<u64>>()?.is_none_or(|stated| stated == size as u64))
}

fn read_pbkdf2(fields: &mut SliceReader<'_>, key_size: usize) -> Result<Derivation, KeyFileError> {
    let iterations = read_cost(fields)?;
    if iterations > MAX_PBKDF2_ITERATIONS {
        return Err(KeyFileError::TooCostly);
    }
    if !has_key_size(fields, key_size)? || iterations == 0 {
        return Err(unsupported(PBKDF2));
    }
    let prf = fields.decode::<Option<AlgorithmIdentifierRef>>()?.map_or(PRFS[0].0, |prf| prf.oid);
    let &(_, prf) = PRFS.iter().find(|(known, _)| *known == prf).ok_or(unsupported(prf))?;
    Ok(Derivation::Pbkdf2(prf, iterations as u32))
}

fn read_scrypt(fields: &mut SliceReader<'_>, key_size: usize) -> Result<Derivation, KeyFileError> {
    let (n, r, p) = (read_cost(fields)?, read_cost(fields)?, read_cost(fields)?);
    let (table, input) = (n.saturating_mul(r), r.saturating_mul(p));
    if table > MAX_TABLE_BLOCKS || table.saturating_mul(p) > MAX_WORK || input > MAX_INPUT_BLOCKS {
        return Err(KeyFileError::TooCostly);
    }
    if !has_key_size(fields, key_size)? || !n.is_power_of_two() || input == 0 {
        return Err(unsupported(SCRYPT));
    }
    Memory::reserve(Costs { n: n as usize, r: r as usize, p: p as usize }).map(Derivation::Scrypt)
}

fn decrypt<Mode: KeyIvInit + BlockModeDecrypt>(
    key: &[u8],
    iv: &[u8; 16],
    text: &mut [u8],
) -> Option<usize> {
    let cipher = Mode::new_from_slices(key, iv).expect("the table has the key's size");
    cipher.decrypt_padded::<Pkcs7>(text).ok().map(<[u8]>::len)
}

/// Lends scrypt's key to `use_key`, and wipes it. N is a power of two, and the caller has bounded
/// all three costs.
pub fn with_scrypt_key<T>(
    passphrase: &[u8],
    salt: &[u8],
    [n, r, p]: [usize; 3],
    use_key: impl FnOnce(&[u8; 32]) -> T,
) -> Result<T, KeyFileError> {
    let mut memory = Memory::reserve(Costs { n, r, p })?;
    Ok(SCRUBBER.run(|| {
        let mut key = Wiped::<[u8; 32]>::zeroed();
        memory.derive(passphrase, salt, &mut *key);
        use_key(&key)
    }))
}

/// Encrypts with scrypt and AES-256-CBC, which is the mode that other software reads.
pub(super) fn write(
    plain: &[u8],
    passphrase: &[u8],
    [salt, iv]: &[[u8; 16]; 2],
) -> Result<Vec<u8>, KeyFileError> {
    let mut encrypted = alloc::vec![0; (plain.len() + 1).next_multiple_of(16)];
    with_scrypt_key(passphrase, salt, WRITTEN, |key| {
        let cipher = cbc::Encryptor::<Aes256>::new(key.into(), iv.into());
        cipher.encrypt_padded_b2b::<Pkcs7>(plain, &mut encrypted).expect("there is room to pad");
    })?;

    let value = |tag, parts: &[&[u8]]| AnyRef::new(tag, &parts.concat())?.to_der();
    let sequence = |parts: &[&[u8]]| value(Tag::Sequence, parts);
    let octets = |bytes: &[u8]| value(Tag::OctetString, &[bytes]);
    let [n, r, p] = WRITTEN.map(|cost| (cost as u64).to_der());
    let kdf = sequence(&[&SCRYPT.to_der()?, &sequence(&[&octets(salt)?, &n?, &r?, &p?])?])?;
    let cipher = sequence(&[&AES_256_CBC.to_der()?, &octets(iv)?])?;
    let scheme = sequence(&[&PBES2.to_der()?, &sequence(&[&kdf, &cipher])?])?;
    Ok(sequence(&[&scheme, &octets(&encrypted)?])?)
}
