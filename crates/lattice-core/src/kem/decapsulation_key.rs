//! The private key that may be kept.

use bytemuck::Zeroable;
use rand_core::TryCryptoRng;

use super::{
    CcaSecure, Ciphertext, EncapsulationKey, ExpandedKeyBytes, PublicKeyBytes, SecretOf, SeedBytes,
    SharedSecret, exact, invalid, scrubbed,
};
use crate::kem::scheme::{CcaScheme, Scheme};
use crate::secret::{Random, Secret, declassify};
use crate::stored::{self, Kind, Storable};
use crate::{Error, Item, StoredKey};

/// A private key that may decapsulate more than once and be stored. Wiped on drop.
///
/// Store it with [`to_bytes`](Self::to_bytes). Unless the set is [`Reusable`](crate::Reusable), its
/// specification limits the number of ciphertexts.
#[derive(Clone)]
pub struct DecapsulationKey<K: CcaSecure>(pub(super) Secret<Contents<K>>);

impl<K: CcaSecure> DecapsulationKey<K> {
    /// Makes a fresh key.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with_rng(&mut crate::secret::SysRng)
    }

    /// Generates with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_with_rng(mut rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Self::filled(|key| key.draw(&mut rng))
    }

    /// The bytes to store. They name the set and carry a check, and are as secret as the key.
    ///
    /// They hold the seed, or the expanded form of a key that has none.
    #[must_use]
    pub fn to_bytes(&self) -> StoredKey<Self> {
        stored::stored_key(K::NAME, self.0.stored_kind(), |body| self.0.write_stored_body(body))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// It also reads the bare seed or expanded key that version 0.1 stored.
    ///
    /// # Errors
    ///
    /// If the bytes are of another set, kind of key or version, or were cut off or changed.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::filled(|key| key.read_stored(bytes))
    }

    /// Derives the key from the specification's seed, for other software and for known answers. That
    /// is the [`CcaSecure::SEED_SIZE`] secret random bytes that key generation draws, in its order.
    ///
    /// **A seed does not name its set, and must only ever serve for one.** FrodoKEM's AES and SHAKE
    /// sets derive the same secret from it, which anyone can compute from the two public keys.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the bytes came from [`to_bytes`](Self::to_bytes). A hybrid with
    /// P-384 also refuses under one seed in 2^192.
    pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
        Self::filled(|key| key.read_seed(seed))
    }

    /// The specification's seed, for other software, or `None` for a key that was read in expanded
    /// form. A hybrid set's expanded form is its seed, so such a key always has one.
    ///
    /// **Loading it as another set can give the key away,** as [`from_seed`](Self::from_seed) explains.
    pub fn raw_seed(&self) -> Option<&[u8]> {
        self.0.has_seed.then(|| self.0.seed.as_ref())
    }

    /// Reads the specification's private key format, from other software. Costs about one key
    /// generation.
    ///
    /// A hybrid set's format is its seed, so for those this is [`from_seed`](Self::from_seed).
    ///
    /// # Errors
    ///
    /// If the length is wrong, the stored hash is not the public key's, or the secret does not
    /// belong to the public key. Damage to the rejection secret cannot be detected, and affects
    /// only what invalid ciphertexts give.
    pub fn from_expanded_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::filled(|key| key.read_expanded(bytes))
    }

    /// Writes the specification's private key format, for other software.
    #[must_use]
    pub fn to_expanded_bytes(&self) -> ExpandedKey<K> {
        let mut expanded = Secret::zeroed();
        self.0.export(&mut expanded);
        ExpandedKey(expanded)
    }

    /// The public key.
    pub fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        self.0.encapsulation_key()
    }

    /// Recovers the shared secret.
    ///
    /// A forged or damaged ciphertext gives no error, only a secret that its sender cannot know.
    /// This is *implicit rejection*. The mismatch shows when the secret is first used, such as when
    /// a message fails to decrypt.
    #[must_use]
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        self.0.decapsulate(ciphertext)
    }

    #[inline]
    pub(super) fn filled<E>(
        fill: impl FnOnce(&mut Contents<K>) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut key = Self(Secret::zeroed());
        fill(&mut key.0)?;
        Ok(key)
    }
}

impl<K: CcaSecure> Storable for DecapsulationKey<K> {
    type Body = ExpandedKeyBytes<K>;
}

impl<K: CcaSecure> zeroize::ZeroizeOnDrop for DecapsulationKey<K> {}

debug_by_name!(DecapsulationKey: CcaSecure);

/// A key, wherever it lies. The methods that take `&mut self` fill one of zeros.
#[derive(Clone, Copy, Zeroable)]
#[zeroable(bound = "")]
#[repr(C, align(32))]
pub struct Contents<K: CcaSecure> {
    pub(super) secret: SecretOf<K>,
    public: PublicKeyBytes<K>,
    seed: SeedBytes<K>,
    has_seed: bool,
}

impl<K: CcaSecure> Contents<K> {
    const SEED: (Kind, usize) = (Kind::Seed, K::SEED_SIZE);
    const EXPANDED: (Kind, usize) = (Kind::ExpandedKey, K::EXPANDED_KEY_SIZE);

    pub(super) fn draw(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        scrubbed::<K, _>(|| K::Scheme::draw_seed(rng, &mut self.seed).map(|()| self.expand()))
    }

    pub(super) fn read_stored(&mut self, bytes: &[u8]) -> Result<(), Error> {
        // A bare key of a wrong length is reported against the form that it is nearer to.
        let is_short = bytes.len() < K::EXPANDED_KEY_SIZE / 2;
        let bare = (if is_short { Kind::Seed } else { Kind::ExpandedKey }, bytes);
        match stored::read(K::NAME, &[Self::SEED, Self::EXPANDED], bytes)?.unwrap_or(bare) {
            (Kind::Seed, seed) => self.read_seed(seed),
            (_, expanded) => self.read_expanded(expanded),
        }
    }

    pub(super) fn read_seed(&mut self, seed: &[u8]) -> Result<(), Error> {
        stored::refuse_label(seed).map_err(invalid::<K>(Item::Seed))?;
        let seed = exact::<K, _>(Item::Seed, seed)?;
        scrubbed::<K, _>(|| K::Scheme::check_seed(seed).map(|()| self.set_seed(seed)))
            .map_err(invalid::<K>(Item::Seed))
    }

    pub(super) fn set_seed(&mut self, seed: &SeedBytes<K>) {
        self.seed = *seed;
        self.expand();
    }

    fn expand(&mut self) {
        K::Scheme::expand_seed(&self.seed, &mut self.secret, &mut self.public);
        self.has_seed = true;
        // The public key is sent in the clear.
        declassify(&mut self.public);
    }

    pub(super) fn read_expanded(&mut self, bytes: &[u8]) -> Result<(), Error> {
        // A hybrid's expanded key is its seed.
        if K::EXPANDED_KEY_SIZE == K::SEED_SIZE {
            return self.read_seed(bytes);
        }
        stored::refuse_label(bytes).map_err(invalid::<K>(Item::ExpandedKey))?;
        let expanded = exact::<K, _>(Item::ExpandedKey, bytes)?;
        scrubbed::<K, _>(|| K::Scheme::import(expanded, &mut self.secret, &mut self.public))
            .map_err(invalid::<K>(Item::ExpandedKey))
    }

    fn export(&self, expanded: &mut ExpandedKeyBytes<K>) {
        scrubbed::<K, _>(|| K::Scheme::export(&self.secret, &self.public, expanded));
    }

    pub(super) fn stored_kind(&self) -> (Kind, usize) {
        if self.has_seed { Self::SEED } else { Self::EXPANDED }
    }

    pub(super) fn write_stored_body(&self, body: &mut [u8]) {
        match self.has_seed {
            true => body.copy_from_slice(self.seed.as_ref()),
            false => self.export(bytemuck::from_bytes_mut(body)),
        }
    }

    pub(super) fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        EncapsulationKey::unchecked(&self.public)
    }

    pub(super) fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        SharedSecret::decapsulated(|shared| {
            K::Scheme::decapsulate(&self.secret, &self.public, ciphertext.array(), shared);
        })
    }
}

/// The bytes of a private key in the specification's format. Wiped on drop.
pub struct ExpandedKey<K: CcaSecure>(Secret<ExpandedKeyBytes<K>>);

impl<K: CcaSecure> ExpandedKey<K> {
    /// The key: [`CcaSecure::EXPANDED_KEY_SIZE`] bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<K: CcaSecure> core::ops::Deref for ExpandedKey<K> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<K: CcaSecure> AsRef<[u8]> for ExpandedKey<K> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<K: CcaSecure> zeroize::ZeroizeOnDrop for ExpandedKey<K> {}

debug_by_name!(ExpandedKey: CcaSecure);
