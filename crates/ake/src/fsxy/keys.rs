//! The long-term keys.

use lattice_core::hash::Labelled;
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::scheme::CcaScheme;
use lattice_core::secret::{MaybeBox, Scrubber};
use lattice_core::{DecapsulationKey, EncapsulationKey};

use super::SUITE;
use crate::{Error, Kem, NewHope1024Cca, Reusable};

type SeedOf<S> = <<S as Kem>::Scheme as CcaScheme>::Seed;

/// A party's long-term key. Store it with [`to_bytes`](Self::to_bytes). Wiped on drop.
#[derive(Clone)]
pub struct SecretKey<S: Reusable = NewHope1024Cca> {
    pub(super) key: DecapsulationKey<S>,
    public: PublicKey<S>,
}

private_key_type!(SecretKey<S: Reusable>, SeedOf<S>);

impl<S: Reusable> SecretKey<S> {
    /// The KEM's seed, for other software. It does not name its set, so store
    /// [`to_bytes`](Self::to_bytes) instead.
    pub fn raw_seed(&self) -> &[u8] {
        self.key.raw_seed().expect("every constructor starts from a seed")
    }

    /// What peers must hold before a run.
    pub fn public_key(&self) -> &PublicKey<S> {
        &self.public
    }

    fn draw(rng: &mut impl TryCryptoRng) -> Result<Self, Error> {
        DecapsulationKey::generate_with_rng(rng).map(Self::new).map_err(Error::in_key)
    }

    fn expand(seed: &SeedOf<S>) -> Result<Self, Error> {
        DecapsulationKey::from_seed(seed.as_ref()).map(Self::new).map_err(Error::in_key)
    }

    fn new(key: DecapsulationKey<S>) -> Self {
        Self { public: PublicKey::new(key.encapsulation_key()), key }
    }
}

/// The public half of a long-term key. Keep it between runs: reading one hashes it.
#[derive(Clone)]
pub struct PublicKey<S: Reusable = NewHope1024Cca> {
    pub(super) key: MaybeBox<EncapsulationKey<S>>,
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
        EncapsulationKey::ref_from_bytes(bytes).map(Self::new).map_err(Error::in_key)
    }

    /// The bytes to hand out: the KEM's public key.
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    // Inlined, a copy of the key could stay in the caller's frame.
    #[inline(never)]
    fn new(key: &EncapsulationKey<S>) -> Self {
        let mut digest = [0; 32];
        Scrubber::SHALLOW.run(|| Labelled::hash(SUITE, "pk", &[key.as_bytes()], &mut digest));
        Self { key: MaybeBox::new(key.clone()), digest }
    }
}

public_key_type!(PublicKey<S: Reusable>, S::ENCAPSULATION_KEY_SIZE);
