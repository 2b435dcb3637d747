//! The private key that serves for one exchange.

use bytemuck::Zeroable;
use rand_core::TryCryptoRng;

use super::{Ciphertext, EncapsulationKey, Kem, PublicKeyBytes, SecretOf, SharedSecret, output};
use crate::kem::scheme::Scheme;
use crate::secret::{Random, Secret, declassify};
use crate::{Error, Item};

/// A private key for one exchange. Decapsulation consumes it, and it cannot be cloned or stored.
///
/// A passively secure set gives its secret away to a peer who may try many ciphertexts on it, so
/// this is the only private key that such a set has.
///
/// ```compile_fail,E0382
/// # use lattice_core::{Ciphertext, EphemeralSecret, Kem};
/// fn twice<K: Kem>(secret: EphemeralSecret<K>, ciphertext: &Ciphertext<K>) {
///     let first = secret.decapsulate(ciphertext);
///     let second = secret.decapsulate(ciphertext);
/// }
/// ```
pub struct EphemeralSecret<K: Kem>(Secret<Contents<K>>);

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
        key_pair(|secret, public| K::Scheme::generate(&mut rng, secret, public))
    }

    /// Recovers the shared secret. A forged or damaged ciphertext gives no error, only a secret
    /// that the protocol above must still confirm.
    #[must_use]
    pub fn decapsulate(self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        self.0.decapsulate(ciphertext)
    }
}

/// Wraps the key pair that `generate` writes.
#[inline]
pub fn key_pair<K: Kem>(
    generate: impl FnOnce(&mut SecretOf<K>, &mut PublicKeyBytes<K>) -> Result<(), Error>,
) -> Result<(EphemeralSecret<K>, EncapsulationKey<K>), Error> {
    let (mut secret, mut public) = (EphemeralSecret(Secret::zeroed()), EncapsulationKey::zeros());
    secret.0.fill(public.array_mut(), generate)?;
    Ok((secret, public))
}

/// Makes a secret for a protocol, and writes its public key into the protocol's message.
pub fn ephemeral_secret<K: Kem>(
    public: &mut [u8],
    rng: &mut dyn Random,
) -> Result<EphemeralSecret<K>, Error> {
    let mut secret = EphemeralSecret(Secret::zeroed());
    secret.0.draw(public, rng)?;
    Ok(secret)
}

impl<K: Kem> zeroize::ZeroizeOnDrop for EphemeralSecret<K> {}

debug_by_name!(EphemeralSecret: Kem);

/// A secret, wherever it lies. The methods that take `&mut self` fill one of zeros.
#[derive(Zeroable)]
#[zeroable(bound = "")]
#[repr(C, align(32))]
pub struct Contents<K: Kem> {
    secret: SecretOf<K>,
    public: <K::Scheme as Scheme>::KeptKey,
}

impl<K: Kem> Contents<K> {
    pub(super) fn draw(&mut self, public: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        let public = output::<K, _>(Item::EncapsulationKey, public)?;
        self.fill(public, |secret, public| K::Scheme::generate(rng, secret, public))
    }

    fn fill(
        &mut self,
        public: &mut PublicKeyBytes<K>,
        generate: impl FnOnce(&mut SecretOf<K>, &mut PublicKeyBytes<K>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        K::Scheme::GENERATION_STACK.run(|| generate(&mut self.secret, public))?;
        // The public key is sent in the clear.
        declassify(public);
        let kept = self.public.as_mut();
        kept.copy_from_slice(&public.as_ref()[..kept.len()]);
        Ok(())
    }

    /// Every caller consumes the secret.
    #[inline]
    pub(super) fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        SharedSecret::decapsulated(|shared| {
            K::Scheme::decapsulate(&self.secret, &self.public, ciphertext.array(), shared);
        })
    }
}
