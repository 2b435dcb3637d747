//! The private key that serves for one exchange.

use bytemuck::{TransparentWrapper, Zeroable};
use rand_core::TryCryptoRng;

use super::{Ciphertext, EncapsulationKey, Kem, PublicKeyBytes, SecretOf, SharedSecret, output};
use crate::scheme::Scheme;
use crate::secret::{
    Nested, Placeable, Random, Wiped, blank, build_in, build_in_place, declassify,
};
use crate::{Error, Held, Item, Place};

/// A private key for one exchange. Decapsulation consumes it, and it cannot be cloned or stored.
///
/// A passively secure set gives its secret away to a peer who may try many ciphertexts on it, so
/// this is the only private key that such a set has.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct EphemeralSecret<K: Kem>(Contents<K>);

#[derive(Zeroable)]
#[zeroable(bound = "")]
pub struct Contents<K: Kem> {
    secret: Wiped<SecretOf<K>>,
    public: <K::Scheme as Scheme>::KeptKey,
}

impl<K: Kem> Placeable for EphemeralSecret<K> {
    type Contents = Contents<K>;
}

impl<K: Kem> EphemeralSecret<K> {
    /// Makes a fresh secret and the public key to send.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<(Self, EncapsulationKey<K>), Error> {
        Self::generate_with_rng(&mut crate::secret::SysRng)
    }

    /// Generates with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_with_rng(
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, EncapsulationKey<K>), Error> {
        ephemeral_secret(|secret, public| K::Scheme::generate(&mut rng, secret, public))
    }

    /// Makes a fresh secret in a [`Place`], and writes the public key to a buffer of
    /// [`Kem::ENCAPSULATION_KEY_SIZE`] bytes.
    ///
    /// The secret still serves only once:
    ///
    /// ```compile_fail,E0382
    /// # use lattice_core::{Ciphertext, EphemeralSecret, Kem, Slot};
    /// fn twice<K: Kem>(public: &mut [u8], ciphertext: &Ciphertext<K>) {
    ///     let mut slot = Slot::new();
    ///     let secret = EphemeralSecret::<K>::generate_in(&mut slot, public).unwrap();
    ///     let first = secret.decapsulate(ciphertext);
    ///     let second = secret.decapsulate(ciphertext);
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// If the buffer's length is wrong, or the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate_in<'a>(
        place: impl Place<'a, Self>,
        public: &mut [u8],
    ) -> Result<Held<'a, Self>, Error> {
        Self::generate_in_with_rng(place, public, &mut crate::secret::SysRng)
    }

    /// Generates in a [`Place`], with the given generator.
    ///
    /// # Errors
    ///
    /// If the buffer's length is wrong, or the generator fails.
    pub fn generate_in_with_rng<'a>(
        place: impl Place<'a, Self>,
        public: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Self>, Error> {
        ephemeral_secret_in(place, public, |secret, public| {
            K::Scheme::generate(&mut rng, secret, public)
        })
    }

    /// Recovers the shared secret. A forged or damaged ciphertext gives no error, only a secret
    /// that the protocol above must still confirm.
    #[must_use]
    pub fn decapsulate(self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        self.recover(ciphertext)
    }

    /// Every caller consumes the secret.
    #[inline(always)]
    fn recover(&self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        SharedSecret::filled(|shared| {
            K::Scheme::decapsulate(&self.0.secret, &self.0.public, ciphertext.array(), shared);
        })
    }

    fn fill(
        &mut self,
        public: &mut PublicKeyBytes<K>,
        generate: impl FnOnce(&mut SecretOf<K>, &mut PublicKeyBytes<K>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        const { K::Scheme::GENERATION_STACK.scrubber() }
            .run(|| generate(&mut self.0.secret, public))?;
        // The public key is sent in the clear.
        declassify(public);
        let kept = self.0.public.as_mut();
        kept.copy_from_slice(&public.as_ref()[..kept.len()]);
        Ok(())
    }
}

impl<K: Kem> Held<'_, EphemeralSecret<K>> {
    /// Recovers the shared secret, as [`EphemeralSecret::decapsulate`] does, and wipes the place.
    #[must_use]
    pub fn decapsulate(self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        self.recover(ciphertext)
    }
}

/// The secret inside a protocol's state, whose last step consumes it.
#[doc(hidden)]
impl<K: Kem> Nested<EphemeralSecret<K>> {
    pub fn generate(&mut self, public: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        let public = output::<K, _>(Item::EncapsulationKey, public)?;
        self.fill(public, |secret, public| K::Scheme::generate(rng, secret, public))
    }

    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        self.recover(ciphertext)
    }
}

/// Wraps the key pair that `generate` writes.
#[inline(always)]
pub fn ephemeral_secret<K: Kem>(
    generate: impl FnOnce(&mut SecretOf<K>, &mut PublicKeyBytes<K>) -> Result<(), Error>,
) -> Result<(EphemeralSecret<K>, EncapsulationKey<K>), Error> {
    build_in_place(
        || (blank::<EphemeralSecret<K>>(), blank::<EncapsulationKey<K>>()),
        |(key, public)| key.fill(public.array_mut(), generate),
    )
}

/// Has `generate` write a key pair to a place and a buffer.
pub fn ephemeral_secret_in<'a, K: Kem>(
    place: impl Place<'a, EphemeralSecret<K>>,
    public: &mut [u8],
    generate: impl FnOnce(&mut SecretOf<K>, &mut PublicKeyBytes<K>) -> Result<(), Error>,
) -> Result<Held<'a, EphemeralSecret<K>>, Error> {
    let public = output::<K, _>(Item::EncapsulationKey, public)?;
    build_in(place, |key| key.fill(public, generate))
}

impl<K: Kem> zeroize::ZeroizeOnDrop for EphemeralSecret<K> {}

debug_by_name!(EphemeralSecret: Kem);
