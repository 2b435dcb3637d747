//! The long-term keys: a KEM's, with what every run would otherwise derive from them again.

#[cfg(feature = "pem")]
use lattice_core::KeyFileError;
use lattice_core::internal::hash::Labelled;
#[cfg(feature = "pem")]
use lattice_core::internal::key_file::Block;
use lattice_core::internal::secret::{MaybeBox, Scrubber, Secret};
use lattice_core::rand_core::TryCryptoRng;

use super::SUITE;
use crate::{DecapsulationKey, EncapsulationKey, Error, NewHope1024Cca, Reusable, StoredKey};

/// A party's long-term key. Wiped on drop.
///
/// It is a [`DecapsulationKey`], and any of the set `S` becomes one through [`From`]. The two have
/// the same stored bytes and the same files, so each reads what the other wrote.
#[derive(Clone)]
pub struct SecretKey<S: Reusable = NewHope1024Cca> {
    key: DecapsulationKey<S>,
    /// Unused, and zero, if the key has a seed.
    seed_substitute: Secret<[u8; 32]>,
    public: PublicKey<S>,
}

impl<S: Reusable> SecretKey<S> {
    /// What peers must hold before a run.
    pub fn public_key(&self) -> &PublicKey<S> {
        &self.public
    }

    /// The KEM's key, for another use, such as HPKE if `S` is a hybrid.
    ///
    /// **Whoever learns what it decapsulates from a ciphertext of their choice can pose as its
    /// owner.** So never reveal such a secret, and use it only through a key derivation function.
    pub fn decapsulation_key(&self) -> &DecapsulationKey<S> {
        &self.key
    }

    /// The bytes to store. They name the set and carry a check, and are as secret as the key.
    #[must_use]
    pub fn to_bytes(&self) -> StoredKey<DecapsulationKey<S>> {
        self.key.to_bytes()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, or the bare seed that version 0.1 stored.
    ///
    /// # Errors
    ///
    /// If the bytes are of another set, kind of key or version, or were cut off or changed.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        DecapsulationKey::from_bytes(bytes).map(Self::from).map_err(Error::in_key)
    }

    /// The KEM's seed, for other software, or `None` for a key that was read in expanded form, as
    /// from PKCS#8. It does not name its set, so store [`to_bytes`](Self::to_bytes) instead.
    pub fn raw_seed(&self) -> Option<&[u8]> {
        self.key.raw_seed()
    }

    /// Derives the key from a [raw seed](Self::raw_seed), for other software and for known answers.
    /// **A seed does not name its set, and using it for two can give the key away.**
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the bytes came from [`to_bytes`](Self::to_bytes).
    pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
        DecapsulationKey::from_seed(seed).map(Self::from).map_err(Error::in_key)
    }

    /// The long-term secret that goes into the coins of this party's encapsulations.
    pub(super) fn coin_secret(&self) -> &[u8] {
        self.raw_seed().unwrap_or(&*self.seed_substitute)
    }

    fn draw(rng: &mut impl TryCryptoRng) -> Result<Self, Error> {
        DecapsulationKey::generate_with_rng(rng).map(Self::from).map_err(Error::in_key)
    }

    #[cfg(feature = "pem")]
    fn with_file_form<T>(&self, write: impl FnOnce(&[u8]) -> T) -> T {
        lattice_core::internal::key_file::with_file_form(&self.key, write)
    }

    #[cfg(feature = "pem")]
    fn from_block(block: &Block) -> Result<Self, KeyFileError> {
        block.decapsulation_key().map(Self::from)
    }
}

private_key_type!(SecretKey<S: Reusable>);

impl<S: Reusable> From<DecapsulationKey<S>> for SecretKey<S> {
    fn from(key: DecapsulationKey<S>) -> Self {
        let mut seed_substitute = Secret::zeroed();
        // How a key was stored is no secret.
        if key.raw_seed().is_none() {
            derive_seed_substitute(&key, &mut seed_substitute);
        }
        Self { public: key.encapsulation_key().into(), seed_substitute, key }
    }
}

// Inlined without a heap, the expanded key would take stack from keys that have a seed too.
#[inline(never)]
fn derive_seed_substitute<S: Reusable>(key: &DecapsulationKey<S>, substitute: &mut [u8; 32]) {
    let expanded = key.to_expanded_bytes();
    Scrubber::SHALLOW.run(|| Labelled::hash(SUITE, "sk", &[&expanded], substitute));
}

/// The public half of a long-term key. Keep it between runs: reading one hashes it.
///
/// It is an [`EncapsulationKey`], and any of the set `S` becomes one through [`From`]. The two have
/// the same bytes, fingerprint and file.
#[derive(Clone)]
pub struct PublicKey<S: Reusable = NewHope1024Cca> {
    key: MaybeBox<EncapsulationKey<S>>,
    /// Stands for the key in every transcript.
    pub(super) digest: [u8; 32],
}

impl<S: Reusable> PublicKey<S> {
    /// Reads what [`as_bytes`](Self::as_bytes) gave.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the set does not allow this encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        EncapsulationKey::ref_from_bytes(bytes).map(Self::from).map_err(Error::in_key)
    }

    /// The bytes to hand out: the KEM's public key.
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// The KEM's key, for another use, such as HPKE if `S` is a hybrid.
    pub fn encapsulation_key(&self) -> &EncapsulationKey<S> {
        &self.key
    }

    #[cfg(feature = "pem")]
    fn write_pem(&self) -> alloc::string::String {
        self.key.to_pem()
    }

    #[cfg(feature = "pem")]
    fn from_block(block: &Block) -> Result<Self, KeyFileError> {
        block.encapsulation_key().map(Self::from)
    }
}

public_key_type!(PublicKey<S: Reusable>, S::ENCAPSULATION_KEY_SIZE);

impl<S: Reusable> From<&EncapsulationKey<S>> for PublicKey<S> {
    // Inlined, a copy of the key could stay in the caller's frame.
    #[inline(never)]
    fn from(key: &EncapsulationKey<S>) -> Self {
        let mut digest = [0; 32];
        Scrubber::SHALLOW.run(|| Labelled::hash(SUITE, "pk", &[key.as_bytes()], &mut digest));
        Self { key: MaybeBox::new(key.clone()), digest }
    }
}
