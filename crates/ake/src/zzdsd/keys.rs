//! The long-term keys: s and e from a seed, and p = a·s + 2e.

use lattice_core::internal::protocol::check_length;
use lattice_core::internal::secret::{Secret, Zeroable, declassify};
use lattice_core::sample::NoiseStream;
use lattice_core::secret::Wiped;

use super::sets::Parameters;
use super::{KEY_STEP, Set};
use crate::{Error, Flaw};

/// A party's long-term key. Store it with [`to_bytes`](Self::to_bytes). Wiped on drop.
#[derive(Clone)]
pub struct SecretKey<Z: Set> {
    seed: Secret<[u8; 32]>,
    public: PublicKey<Z>,
}

seeded_key_type!(SecretKey<Z: Set>);

impl<Z: Set> SecretKey<Z> {
    /// What peers must hold before a run.
    pub fn public_key(&self) -> &PublicKey<Z> {
        &self.public
    }

    fn expand(seed: &[u8; 32]) -> Self {
        let mut public = Z::Element::zeroed();
        let seed = KEY_STEP.run(|| {
            Z::PARAMETERS.derive_public_key(seed, public.as_mut());
            Secret::new(*seed)
        });
        Self { seed, public: PublicKey(public) }
    }
}

/// The public half of a long-term key.
#[derive(Clone)]
pub struct PublicKey<Z: Set>(Z::Element);

impl<Z: Set> PublicKey<Z> {
    /// The bytes to hand out. Each coefficient is below the modulus.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    fn read(bytes: &[u8]) -> Result<Self, Flaw> {
        Z::PARAMETERS.check(bytes, 0)?;
        Ok(Self(*bytemuck::from_bytes(bytes)))
    }
}

labelled_public_key_type!(PublicKey<Z: Set>, size_of::<Z::Element>());

impl Parameters {
    /// Splits public `bytes` into a valid element and `rest` more.
    pub(super) fn check<'a>(&self, bytes: &'a [u8], rest: usize) -> Result<[&'a [u8]; 2], Flaw> {
        check_length(bytes, self.ring.packed_len() + rest)?;
        let (element, rest) = bytes.split_at(self.ring.packed_len());
        self.ring.unpack(element, &mut self.zeros())?;
        Ok([element, rest])
    }

    /// The transform of a, which all keys of the set share.
    pub(super) fn base(&self, a: &mut [u64]) {
        let mut seed = [0; 32];
        self.hash("a").squeeze(&mut seed);
        self.ring.expand_public(&seed, a);
        self.ring.transform(a);
    }

    /// The stream that gives s and then e.
    pub(super) fn secret_stream(&self, seed: &[u8]) -> NoiseStream {
        let mut key = Wiped::<[u8; 32]>::zeroed();
        self.hash("secret").part(seed).squeeze(&mut *key);
        NoiseStream::new(&key)
    }

    /// The next noise of width σ1.
    pub(super) fn sample_narrow(&self, stream: &mut NoiseStream, noise: &mut [i32]) {
        let mut narrow = self.zeros();
        self.key_noise.sample(stream, &mut narrow);
        noise.iter_mut().zip(&*narrow).for_each(|(wide, &narrow)| *wide = narrow.into());
    }

    /// Writes `base`·`secret` + 2·`error`. Only `base` is a transform.
    pub(super) fn noisy_product(
        &self,
        base: &[u64],
        [secret, error]: [&[i32]; 2],
        sum: &mut [u64],
    ) {
        self.ring.transform_noise(secret, sum);
        self.ring.multiply(sum, base);
        self.ring.invert_transform(sum);
        self.ring.add_noise(sum, 2, error);
    }

    fn derive_public_key(&self, seed: &[u8], public: &mut [u8]) {
        let (mut a, mut p, mut s, mut e) = (self.zeros(), self.zeros(), self.zeros(), self.zeros());
        let stream = &mut self.secret_stream(seed);
        self.sample_narrow(stream, &mut s);
        self.sample_narrow(stream, &mut e);
        self.base(&mut a);
        self.noisy_product(&a, [&s, &e], &mut p);
        self.ring.pack(&p, public);
        // The public key is handed out.
        declassify(public);
    }
}
