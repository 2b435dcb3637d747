//! The exchange as a KEM: where `a` and the noise come from, and how the raw key is hashed.

use core::marker::PhantomData;

use lattice_core::internal::hash::Labelled;
use lattice_core::internal::scheme::Scheme;
use lattice_core::internal::secret::{Random, Scrubber, declassify};
use lattice_core::ring32::Poly;
use lattice_core::ring32::reconcile::Reconciliation;
use lattice_core::sample::NoiseStream;
use lattice_core::secret::Wiped;
use lattice_core::{Error, Flaw};

use super::exchange::{Secret, accept, finish, offer};
use crate::parameters::{SEED_LEN, Set};

/// A bit for each coefficient of the largest ring.
type RawKey = [u8; 1024 / 8];

const CHECKED: &str = "sizes are the set's, and messages are checked when they are read";

/// The scheme of set `S`, with the sizes of its public key and ciphertext.
pub struct Passive<S, const PUBLIC: usize, const CIPHERTEXT: usize>(PhantomData<S>);

impl<S: Set, const PUBLIC: usize, const CIPHERTEXT: usize> Scheme
    for Passive<S, PUBLIC, CIPHERTEXT>
{
    type PublicKey = [u8; PUBLIC];
    type Ciphertext = [u8; CIPHERTEXT];
    type SharedSecret = [u8; 32];
    type KeptKey = Self::PublicKey;
    type Secret = Secret<S::Ring>;

    const STACK: Scrubber = lattice_core::internal::scrubber!(26, device: 24);

    fn generate(
        rng: &mut dyn Random,
        secret: &mut Self::Secret,
        public: &mut Self::PublicKey,
    ) -> Result<(), Error> {
        let mut derived = Wiped::<[[u8; 32]; 2]>::zeroed();
        draw(S::PARAMETERS.suite, rng, "generate", derived.as_flattened_mut())?;
        let [seed, noise_seed] = &mut *derived;
        // The seed of `a` is part of the public key.
        declassify(seed);
        public[..SEED_LEN].copy_from_slice(seed);

        let (mut a, mut noise) = (Poly::zero(), NoiseStream::new(noise_seed));
        a.set_uniform(seed);
        offer::<S>(&mut a, &mut noise, secret, &mut public[SEED_LEN..]).expect(CHECKED);
        Ok(())
    }

    fn encapsulate(
        rng: &mut dyn Random,
        public: &Self::PublicKey,
        ciphertext: &mut Self::Ciphertext,
        shared: &mut Self::SharedSecret,
    ) -> Result<(), Error> {
        let (mut noise_seed, mut key) = (Wiped::<[u8; 32]>::zeroed(), Wiped::<RawKey>::zeroed());
        draw(S::PARAMETERS.suite, rng, "encapsulate", &mut *noise_seed)?;
        let key = &mut key[..S::Reconciliation::KEY_SIZE];

        let (seed, packed_b) = public.split_first_chunk().expect(CHECKED);
        let (mut a, mut noise) = (Poly::zero(), NoiseStream::new(&noise_seed));
        a.set_uniform(seed);
        accept::<S>(&mut a, &mut noise, packed_b, ciphertext, key).expect(CHECKED);
        hash_key(S::PARAMETERS.suite, public, ciphertext, key, shared);
        Ok(())
    }

    fn decapsulate(
        secret: &Self::Secret,
        public: &Self::PublicKey,
        ciphertext: &Self::Ciphertext,
        shared: &mut Self::SharedSecret,
    ) {
        let mut key = Wiped::<RawKey>::zeroed();
        let key = &mut key[..S::Reconciliation::KEY_SIZE];
        finish::<S>(secret, ciphertext, key).expect(CHECKED);
        hash_key(S::PARAMETERS.suite, public, ciphertext, key, shared);
    }

    fn check_public_key(public: &Self::PublicKey) -> Result<(), Flaw> {
        Poly::<S::Ring>::zero().unpack(&public[SEED_LEN..])
    }

    fn check_ciphertext(ciphertext: &Self::Ciphertext) -> Result<(), Flaw> {
        let (packed_u, hint) = ciphertext.split_at(Poly::<S::Ring>::PACKED_SIZE);
        Poly::<S::Ring>::zero().unpack(packed_u)?;
        S::Reconciliation::check_hint(hint)
    }
}

/// Hashes 32 fresh bytes, so that no output of the generator is ever sent.
fn draw(suite: &str, rng: &mut dyn Random, label: &str, output: &mut [u8]) -> Result<(), Error> {
    let mut fresh = Wiped::<[u8; 32]>::zeroed();
    rng.fill(&mut *fresh)?;
    Labelled::hash(suite, label, &[&*fresh], output);
    Ok(())
}

/// The public key has a hash of its own, so that the two messages can share permutations.
fn hash_key(suite: &str, public: &[u8], ciphertext: &[u8], raw_key: &[u8], shared: &mut [u8]) {
    let (mut inner, mut outer) = (Labelled::new(suite, "pk"), Labelled::new(suite, "key"));
    let beside = inner.open_part(public.len());
    outer.open_part(ciphertext.len()).absorb_beside(ciphertext, beside, public);
    let mut public_hash = [0; 32];
    inner.squeeze(&mut public_hash);
    outer.part(&public_hash).part(raw_key).squeeze(shared);
}
