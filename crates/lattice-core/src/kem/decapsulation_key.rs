//! The private key that may be kept, and its two stored forms.

use bytemuck::{TransparentWrapper, Zeroable};
use rand_core::TryCryptoRng;

use super::{
    CcaSecure, Ciphertext, EncapsulationKey, ExpandedKeyBytes, PublicKeyBytes, SecretOf, SeedBytes,
    SharedSecret, exact, invalid, scrubbed,
};
use crate::scheme::{CcaScheme, Scheme};
use crate::secret::{
    Nested, Placeable, Random, Wiped, blank, build_in, build_in_place, declassify, fill_in,
};
use crate::{Error, Held, Item, Place};

/// A private key that may decapsulate more than once and be stored. Wiped on drop.
///
/// Store its [`seed`](Self::seed), or its [expanded form](Self::to_expanded_bytes) for libraries
/// that read only that. Unless the set is [`Reusable`](crate::Reusable), its specification limits
/// the number of ciphertexts.
#[derive(Clone, TransparentWrapper)]
#[repr(transparent)]
pub struct DecapsulationKey<K: CcaSecure>(Contents<K>);

#[derive(Clone, Zeroable)]
#[zeroable(bound = "")]
pub struct Contents<K: CcaSecure> {
    secret: Wiped<SecretOf<K>>,
    seed: Wiped<SeedBytes<K>>,
    has_seed: bool,
    public: PublicKeyBytes<K>,
}

impl<K: CcaSecure> Placeable for DecapsulationKey<K> {
    type Contents = Contents<K>;
}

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
        build_in_place(blank, |key: &mut Self| key.draw(&mut rng))
    }

    /// Makes a fresh key in a [`Place`].
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate_in<'a>(place: impl Place<'a, Self>) -> Result<Held<'a, Self>, Error> {
        Self::generate_in_with_rng(place, &mut crate::secret::SysRng)
    }

    /// Generates in a [`Place`], with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_in_with_rng<'a>(
        place: impl Place<'a, Self>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |key| key.draw(&mut rng))
    }

    /// Derives the key from [`CcaSecure::SEED_SIZE`] secret random bytes: those that the
    /// specification's key generation draws, in its order.
    ///
    /// # Errors
    ///
    /// If the length is wrong. A hybrid with P-384 also refuses under one seed in 2^192.
    pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
        build_in_place(blank, |key: &mut Self| key.read_seed(seed))
    }

    /// Derives the key in a [`Place`].
    ///
    /// # Errors
    ///
    /// As for [`Self::from_seed`].
    pub fn from_seed_in<'a>(
        place: impl Place<'a, Self>,
        seed: &[u8],
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |key| key.read_seed(seed))
    }

    /// The seed, or `None` for a key that was imported in expanded form. A hybrid set's expanded form
    /// is its seed, so such a key always has one.
    pub fn seed(&self) -> Option<&[u8]> {
        self.0.has_seed.then(|| self.0.seed.as_ref())
    }

    /// Reads the specification's private key format. Costs about one key generation.
    ///
    /// A hybrid set's format is its seed, in which no damage can be detected. Keep the key's
    /// fingerprint to compare with.
    ///
    /// # Errors
    ///
    /// If the length is wrong, the stored hash is not the public key's, or the secret does not
    /// belong to the public key. Damage to the rejection secret cannot be detected, and affects
    /// only what invalid ciphertexts give.
    pub fn from_expanded_bytes(bytes: &[u8]) -> Result<Self, Error> {
        build_in_place(blank, |key: &mut Self| key.read_expanded(bytes))
    }

    /// Reads the specification's private key format into a [`Place`].
    ///
    /// # Errors
    ///
    /// As for [`Self::from_expanded_bytes`].
    pub fn from_expanded_bytes_in<'a>(
        place: impl Place<'a, Self>,
        bytes: &[u8],
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |key| key.read_expanded(bytes))
    }

    /// Writes the specification's private key format.
    #[must_use]
    pub fn to_expanded_bytes(&self) -> ExpandedKey<K> {
        let mut expanded = blank();
        self.export(&mut expanded);
        expanded
    }

    /// Writes the specification's private key format in a [`Place`].
    #[must_use]
    pub fn to_expanded_bytes_in<'a>(
        &self,
        place: impl Place<'a, ExpandedKey<K>>,
    ) -> Held<'a, ExpandedKey<K>> {
        fill_in(place, |expanded| self.export(expanded))
    }

    /// The public key.
    pub fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        EncapsulationKey::unchecked(&self.0.public)
    }

    /// Recovers the shared secret.
    ///
    /// A forged or damaged ciphertext gives no error, only a secret that its sender cannot know.
    /// This is *implicit rejection*. The mismatch shows when the secret is first used, such as when
    /// a message fails to decrypt.
    #[must_use]
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        SharedSecret::filled(|shared| {
            K::Scheme::decapsulate(self.secret(), &self.0.public, ciphertext.array(), shared);
        })
    }
}

// The steps behind both forms of each call. Those that take `&mut self` fill a key of zeros.
impl<K: CcaSecure> DecapsulationKey<K> {
    pub(super) fn secret(&self) -> &SecretOf<K> {
        &self.0.secret
    }

    #[cfg(feature = "kem")]
    pub(super) fn from_exact_seed(seed: &SeedBytes<K>) -> Self {
        let mut key: Self = blank();
        scrubbed::<K, _>(|| key.set_seed(seed));
        key
    }

    #[cfg(feature = "alloc")]
    pub(super) fn boxed_copy(&self) -> Held<'static, Self> {
        // The clone passes over the stack, once for each level of an unoptimised call.
        let scrubber = const {
            let kib = size_of::<SecretOf<K>>().div_ceil(1024) + 1;
            crate::secret::StackUse { host: 2 * kib, device: kib, debug: 5 * kib }.scrubber()
        };
        fill_in(crate::Boxed, |Self(copy): &mut Self| {
            scrubber.run(|| {
                (*copy.secret).clone_from(&self.0.secret);
                (*copy.seed, copy.has_seed) = (*self.0.seed, self.0.has_seed);
                copy.public.as_mut().copy_from_slice(self.0.public.as_ref());
            });
        })
    }

    fn draw(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        scrubbed::<K, _>(|| K::Scheme::draw_seed(rng, &mut self.0.seed).map(|()| self.expand()))
    }

    pub(super) fn read_seed(&mut self, seed: &[u8]) -> Result<(), Error> {
        let seed = exact::<K, _>(Item::Seed, seed)?;
        scrubbed::<K, _>(|| K::Scheme::check_seed(seed).map(|()| self.set_seed(seed)))
            .map_err(invalid::<K>(Item::Seed))
    }

    fn set_seed(&mut self, seed: &SeedBytes<K>) {
        *self.0.seed = *seed;
        self.expand();
    }

    fn expand(&mut self) {
        let key = &mut self.0;
        K::Scheme::expand_seed(&key.seed, &mut key.secret, &mut key.public);
        key.has_seed = true;
        // The public key is sent in the clear.
        declassify(&mut key.public);
    }

    pub(super) fn read_expanded(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (key, expanded) = (&mut self.0, exact::<K, _>(Item::ExpandedKey, bytes)?);
        scrubbed::<K, _>(|| {
            // A hybrid's expanded key is its seed.
            if K::EXPANDED_KEY_SIZE == K::SEED_SIZE {
                key.seed.as_mut().copy_from_slice(bytes);
                key.has_seed = true;
            }
            K::Scheme::import(expanded, &mut key.secret, &mut key.public)
        })
        .map_err(invalid::<K>(Item::ExpandedKey))
    }

    fn export(&self, expanded: &mut ExpandedKey<K>) {
        scrubbed::<K, _>(|| K::Scheme::export(self.secret(), &self.0.public, &mut expanded.0.0));
    }
}

/// The key inside a protocol's long-term key.
#[doc(hidden)]
impl<K: CcaSecure> Nested<DecapsulationKey<K>> {
    pub fn generate(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        self.draw(rng)
    }

    pub fn restore(&mut self, seed: &[u8]) -> Result<(), Error> {
        self.read_seed(seed)
    }
}

impl<K: CcaSecure> zeroize::ZeroizeOnDrop for DecapsulationKey<K> {}

debug_by_name!(DecapsulationKey: CcaSecure);

/// The bytes of a private key in expanded form. Wiped on drop.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct ExpandedKey<K: CcaSecure>(Exported<K>);

#[derive(Zeroable)]
#[zeroable(bound = "")]
pub struct Exported<K: CcaSecure>(Wiped<ExpandedKeyBytes<K>>);

impl<K: CcaSecure> Placeable for ExpandedKey<K> {
    type Contents = Exported<K>;
}

impl<K: CcaSecure> ExpandedKey<K> {
    /// The key: [`CcaSecure::EXPANDED_KEY_SIZE`] bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.0.as_ref()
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
