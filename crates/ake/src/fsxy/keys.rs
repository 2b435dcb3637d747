//! The long-term keys.

use lattice_core::hash::Labelled;
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::{Nested, Random, blank, build_in, build_in_place};
use lattice_core::{DecapsulationKey, EncapsulationKey};

use super::SUITE;
use super::steps::STEP;
use crate::{Error, Held, NewHope1024Cca, Place, Reusable};

placeable! {
    /// A party's long-term key. Store its [`seed`](Self::seed). Wiped on drop.
    #[derive(Clone)]
    SecretKey<S: Reusable = NewHope1024Cca>(SecretFields {
        pub(super) key: Nested<DecapsulationKey<S>>,
        public: Nested<PublicKey<S>>,
    })
}

impl<S: Reusable> SecretKey<S> {
    long_term_key_constructors!();

    /// The KEM's seed, which is as secret as the key.
    pub fn seed(&self) -> &[u8] {
        self.0.key.seed().expect("every constructor starts from a seed")
    }

    /// What peers must hold before a run.
    pub fn public_key(&self) -> &PublicKey<S> {
        &self.0.public
    }

    fn draw(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        self.0.key.generate(rng).map_err(Error::in_key)?;
        self.0.public.set(self.0.key.encapsulation_key());
        Ok(())
    }

    fn restore(&mut self, seed: &[u8]) -> Result<(), Error> {
        self.0.key.restore(seed).map_err(Error::in_key)?;
        self.0.public.set(self.0.key.encapsulation_key());
        Ok(())
    }
}

lattice_core::secret_type!(SecretKey<S: Reusable>);

placeable! {
    /// The public half of a long-term key. Keep it between runs: reading one hashes it.
    #[derive(Clone)]
    PublicKey<S: Reusable = NewHope1024Cca>(PublicFields {
        pub(super) key: Nested<EncapsulationKey<S>>,
        /// Stands for the key in every transcript.
        pub(super) digest: [u8; 32],
    })
}

impl<S: Reusable> PublicKey<S> {
    public_key_constructors!();

    /// The bytes to store or hand out: the KEM's public key.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.key.as_bytes()
    }

    fn read(&mut self, bytes: &[u8]) -> Result<(), Error> {
        EncapsulationKey::ref_from_bytes(bytes).map(|key| self.set(key)).map_err(Error::in_key)
    }

    fn set(&mut self, key: &EncapsulationKey<S>) {
        self.0.key.set(key);
        STEP.run(|| Labelled::hash(SUITE, "pk", &[key.as_bytes()], &mut self.0.digest));
    }
}

public_key_type!(PublicKey<S: Reusable>);
