//! The long-term keys: s and e from a seed, and p = a·s + 2e.

use lattice_core::protocol::check_length;
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::sample::NoiseStream;
use lattice_core::secret::{Nested, Random, Wiped, blank, build_in, build_in_place, declassify};

use super::sets::Parameters;
use super::{KEY_STEP, Set};
use crate::error::draw;
use crate::{Error, Flaw, Held, Place};

placeable! {
    /// A party's long-term key. Store its [`seed`](Self::seed). Wiped on drop.
    #[derive(Clone)]
    SecretKey<Z: Set>(SecretFields { seed: Wiped<[u8; 32]>, public: Nested<PublicKey<Z>> })
}

impl<Z: Set> SecretKey<Z> {
    long_term_key_constructors!();

    /// The 32-byte seed, which is as secret as the key.
    pub fn seed(&self) -> &[u8] {
        &*self.0.seed
    }

    /// What peers must hold before a run.
    pub fn public_key(&self) -> &PublicKey<Z> {
        &self.0.public
    }

    fn draw(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        KEY_STEP.run(|| draw(rng, &mut self.0.seed).map(|()| self.expand()))
    }

    fn restore(&mut self, seed: &[u8]) -> Result<(), Error> {
        check_length(seed, self.0.seed.len()).map_err(Error::InvalidKey)?;
        KEY_STEP.run(|| {
            self.0.seed.copy_from_slice(seed);
            self.expand();
        });
        Ok(())
    }

    fn expand(&mut self) {
        let public: &mut PublicKey<Z> = &mut self.0.public;
        Z::PARAMETERS.derive_public_key(&*self.0.seed, public.0.element.as_mut());
    }
}

lattice_core::secret_type!(SecretKey<Z: Set>);

placeable! {
    /// The public half of a long-term key.
    #[derive(Clone)]
    PublicKey<Z: Set>(PublicFields { element: Z::Element })
}

impl<Z: Set> PublicKey<Z> {
    public_key_constructors!();

    /// The bytes to store or hand out. Each coefficient is below the modulus.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.element.as_ref()
    }

    fn read(&mut self, bytes: &[u8]) -> Result<(), Error> {
        Z::PARAMETERS.check(bytes, 0).map_err(Error::InvalidKey)?;
        self.0.element.as_mut().copy_from_slice(bytes);
        Ok(())
    }
}

public_key_type!(PublicKey<Z: Set>);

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
