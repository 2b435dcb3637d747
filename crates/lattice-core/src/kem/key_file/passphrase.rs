//! PKCS#8 files under a passphrase. The `pkcs8` crate encrypts, and this module sets the costs.
//!
//! These methods are named unlike those of the `pkcs8` traits. Otherwise turning on the feature would
//! change what existing calls mean, and a call could fall through to the trait's lower cost.

use alloc::string::String;
use alloc::vec::Vec;

use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::der::pem::PemLabel;
use pkcs8::der::{self, Decode, ErrorKind, Reader, Tag};
use pkcs8::pkcs5::pbes2::{self, Kdf, Pbkdf2Prf, ScryptParams};
use pkcs8::pkcs5::{self, scrypt};
use pkcs8::{
    AlgorithmIdentifierRef, EncodePrivateKey, EncryptedPrivateKeyInfoRef, LineEnding,
    PrivateKeyInfoRef, SecretDocument,
};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::{Content, KeyFileError, KeyFileSet, check_outline, pem};
use crate::scheme::Concrete;
use crate::secret::{Random, Scrubber};
use crate::{CcaSecure, DecapsulationKey};

// The costs that we write. OpenSSL refuses a file whose scrypt needs 32 MiB or more, so the table
// is 28 MiB, and five passes over it make up the work of the usual N = 2^17, r = 8 and p = 1.
const LOG_N: u8 = 15;
const R: u32 = 7;
const P: u32 = 5;

const CIPHERS: [pkcs8::ObjectIdentifier; 3] =
    [pbes2::AES_128_CBC_OID, pbes2::AES_192_CBC_OID, pbes2::AES_256_CBC_OID];

// A file sets its own costs, so these bound what a hostile one can make its reader spend.
/// scrypt's table has N·r blocks of 128 bytes. This is 1 GiB.
const MAX_TABLE_BLOCKS: u128 = 1 << 23;
/// Its time goes with N·r·p. This is about fifteen times ours.
const MAX_WORK: u128 = 1 << 24;
/// It also holds r·p blocks of input, whatever N is. This is 8 MiB.
const MAX_INPUT_BLOCKS: u128 = 1 << 16;
const MAX_PBKDF2_ITERATIONS: u32 = 10_000_000;

/// `pkcs5` leaves the key that it derives on the stack.
const SCRUBBER: Scrubber = crate::scrubber!(32, device: 10);

impl<K: CcaSecure + Concrete> DecapsulationKey<K> {
    /// Writes the key as PKCS#8, encrypted under a passphrase with scrypt and AES-256-CBC.
    ///
    /// Writing the file is slow on purpose and takes 28 MiB of memory, as does each attempt to read
    /// it. The passphrase is used byte for byte, without trimming or Unicode normalisation.
    ///
    /// The `scrypt` crate frees that memory without wiping it. It holds no key, but whoever can read
    /// it can test guesses at the passphrase quickly.
    ///
    /// # Errors
    ///
    /// If the passphrase is empty, or the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn to_encrypted_der(
        &self,
        passphrase: impl AsRef<[u8]>,
    ) -> Result<SecretDocument, KeyFileError>
    where
        K: KeyFileSet,
    {
        self.to_encrypted_der_with_rng(passphrase, &mut crate::secret::SysRng)
    }

    /// Writes an encrypted PKCS#8 key, with its salt and IV from the given generator.
    ///
    /// # Errors
    ///
    /// If the passphrase is empty, or the generator fails.
    pub fn to_encrypted_der_with_rng(
        &self,
        passphrase: impl AsRef<[u8]>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<SecretDocument, KeyFileError>
    where
        K: KeyFileSet,
    {
        encrypt(self.to_pkcs8_der().expect(FITS).as_bytes(), passphrase.as_ref(), &mut rng)
    }

    /// Writes an `ENCRYPTED PRIVATE KEY` block, at the costs of [`Self::to_encrypted_der`].
    ///
    /// # Errors
    ///
    /// If the passphrase is empty, or the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn to_encrypted_pem(
        &self,
        passphrase: impl AsRef<[u8]>,
        line_ending: LineEnding,
    ) -> Result<Zeroizing<String>, KeyFileError>
    where
        K: KeyFileSet,
    {
        self.to_encrypted_pem_with_rng(passphrase, line_ending, &mut crate::secret::SysRng)
    }

    /// Writes an `ENCRYPTED PRIVATE KEY` block, with its salt and IV from the given generator.
    ///
    /// # Errors
    ///
    /// If the passphrase is empty, or the generator fails.
    pub fn to_encrypted_pem_with_rng(
        &self,
        passphrase: impl AsRef<[u8]>,
        line_ending: LineEnding,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Zeroizing<String>, KeyFileError>
    where
        K: KeyFileSet,
    {
        let der = self.to_encrypted_der_with_rng(passphrase, rng)?;
        Ok(der.to_pem(EncryptedPrivateKeyInfoRef::PEM_LABEL, line_ending)?)
    }

    /// Reads an encrypted PKCS#8 key: AES-CBC, under a key from scrypt or from PBKDF2 with SHA-2,
    /// with a salt of up to 32 bytes.
    ///
    /// Prefer this to the `pkcs8` trait's `from_pkcs8_encrypted_der`, which sets no limit on what a
    /// hostile file can cost, and may panic on one.
    ///
    /// # Errors
    ///
    /// [`KeyFileError::WrongPassphrase`] is the one to ask again after. A file that is
    /// [`TooCostly`](KeyFileError::TooCostly) is refused before any work is done. The key inside
    /// must pass the checks of [`Self::from_pkcs8_der`].
    pub fn from_encrypted_der(
        der: &[u8],
        passphrase: impl AsRef<[u8]>,
    ) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        Self::from_pkcs8_der(&decrypt(der, passphrase.as_ref())?)
    }

    /// Reads the `ENCRYPTED PRIVATE KEY` block of a PEM file, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one such block, and as for
    /// [`Self::from_encrypted_der`].
    pub fn from_encrypted_pem(
        file: impl AsRef<[u8]>,
        passphrase: impl AsRef<[u8]>,
    ) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        let der = pem::decode(file.as_ref(), Content::EncryptedKey)?;
        Self::from_encrypted_der(&der, passphrase)
    }
}

const FITS: &str = "a key and our own parameters are within PKCS#8's bounds";

fn encrypt(
    plain: &[u8],
    passphrase: &[u8],
    rng: &mut dyn Random,
) -> Result<SecretDocument, KeyFileError> {
    if passphrase.is_empty() {
        return Err(KeyFileError::EmptyPassphrase);
    }
    let mut random = [[0; 16]; 2];
    rng.fill(random.as_flattened_mut()).map_err(KeyFileError::Key)?;
    let [salt, iv] = random;
    let costs = scrypt::Params::new(LOG_N, R, P).expect(FITS);
    // `pkcs5` writes GCM's parameters in a form of its own, so only CBC is read elsewhere.
    let scheme = pbes2::Parameters::generate_scrypt_aes256cbc(costs, &salt, iv).expect(FITS);
    // It encrypts its one copy of the key in place.
    let encrypted = SCRUBBER.run(|| scheme.encrypt(passphrase, plain)).expect(FITS);
    Ok(SecretDocument::encode_msg(&EncryptedPrivateKeyInfoRef {
        encryption_algorithm: scheme.into(),
        encrypted_data: OctetStringRef::new(&encrypted)?,
    })?)
}

/// Decrypts in a buffer of our own, since `pkcs8`'s is not wiped after a failure.
fn decrypt(der: &[u8], passphrase: &[u8]) -> Result<Zeroizing<Vec<u8>>, KeyFileError> {
    check_outline(der, Content::EncryptedKey)?;
    let (algorithm, encrypted): (_, &OctetStringRef) = AnyRef::from_der(der)?
        .sequence(|fields| der::Result::Ok((fields.decode()?, fields.decode()?)))?;
    let scheme = read_scheme(algorithm)?;

    let mut plain = Zeroizing::new(encrypted.as_bytes().to_vec());
    // Only a flag leaves the cleared stack. The unused bytes of a larger error would carry out
    // whatever lay there.
    let length = SCRUBBER.run(|| match scheme.decrypt_in_place(passphrase, &mut plain) {
        Ok(plain) => Ok(plain.len()),
        Err(error) => Err(matches!(
            error,
            pkcs5::Error::UnsupportedAlgorithm { .. }
                | pkcs5::Error::AlgorithmParametersInvalid { .. }
        )),
    });
    plain.truncate(length.map_err(|is_unsupported| match is_unsupported {
        true => KeyFileError::UnsupportedEncryption { oid: scheme.kdf.oid() },
        false => KeyFileError::WrongPassphrase,
    })?);
    // CBC has no tag, and one wrong passphrase in 256 gives valid padding.
    PrivateKeyInfoRef::from_der(&plain).map_err(|_| KeyFileError::WrongPassphrase)?;
    Ok(plain)
}

/// `pkcs8`'s own parser would not say which older scheme it found. With features that another crate
/// may turn on, it also takes SHA-1 and DES, and panics on a short IV for DES.
fn read_scheme(algorithm: AlgorithmIdentifierRef) -> Result<pbes2::Parameters, KeyFileError> {
    let unsupported = |oid| KeyFileError::UnsupportedEncryption { oid };
    let parameters = algorithm.parameters.filter(|_| algorithm.oid == pbes2::PBES2_OID);
    let [derivation, cipher]: [AlgorithmIdentifierRef; 2] = parameters
        .ok_or(unsupported(algorithm.oid))?
        .sequence(|fields| der::Result::Ok([fields.decode()?, fields.decode()?]))?;
    if !CIPHERS.contains(&cipher.oid) {
        return Err(unsupported(cipher.oid));
    }
    let kdf = Kdf::try_from(derivation).map_err(|error| match error.kind() {
        ErrorKind::OidUnknown { oid } => unsupported(oid),
        // The salt is longer than `pkcs5` can hold.
        ErrorKind::Length { tag: Tag::OctetString } => unsupported(derivation.oid),
        // The integers here are costs, and this one is too large for its type.
        ErrorKind::Length { tag: Tag::Integer } | ErrorKind::Overflow => KeyFileError::TooCostly,
        _ => error.into(),
    })?;
    check_costs(&kdf)?;
    if kdf.pbkdf2().is_some_and(|costs| costs.prf == Pbkdf2Prf::HmacWithSha1) {
        return Err(unsupported(pbes2::HMAC_WITH_SHA1_OID));
    }
    Ok(pbes2::Parameters { kdf, encryption: cipher.try_into()? })
}

fn check_costs(kdf: &Kdf) -> Result<(), KeyFileError> {
    let is_affordable = match *kdf {
        Kdf::Pbkdf2(costs) => costs.iteration_count <= MAX_PBKDF2_ITERATIONS,
        // `pkcs5` panics if N is zero.
        Kdf::Scrypt(ScryptParams {
            cost_parameter: n @ 1.., block_size, parallelization, ..
        }) => {
            let (n, r, p) = (u128::from(n), u128::from(block_size), u128::from(parallelization));
            n * r <= MAX_TABLE_BLOCKS && n * r * p <= MAX_WORK && r * p <= MAX_INPUT_BLOCKS
        }
        _ => return Err(KeyFileError::UnsupportedEncryption { oid: kdf.oid() }),
    };
    if is_affordable { Ok(()) } else { Err(KeyFileError::TooCostly) }
}
