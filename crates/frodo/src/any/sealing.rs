//! HPKE, for the keys of a hybrid set.

use alloc::vec::Vec;

use rand_core::TryCryptoRng;

use super::{PrivateKey, PublicKey, Set};
use crate::hpke::{self, Error, Receiver, Sender, Suite};
use crate::rand_core;

fn kem_id(set: Set) -> Result<u16, Error> {
    set.hpke_kem_id().ok_or(Error::NoCurve(set))
}

impl PublicKey {
    /// Encrypts `message` so that only this key's owner can read it, as [`hpke::seal`] does.
    ///
    /// # Errors
    ///
    /// The same, and if the set has no curve.
    #[cfg(feature = "getrandom")]
    pub fn seal(&self, info: &[u8], message: &[u8]) -> Result<Vec<u8>, Error> {
        self.seal_with_rng(info, message, &mut lattice_core::internal::secret::SysRng)
    }

    /// Seals with the given generator.
    ///
    /// # Errors
    ///
    /// As for [`hpke::seal_with_rng`], and if the set has no curve.
    pub fn seal_with_rng(
        &self,
        info: &[u8],
        message: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        hpke::seal_whole(self.sender_with_rng(Suite::default(), info, rng)?, message)
    }

    /// Starts a run of messages, as [`Sender::new`] does.
    ///
    /// # Errors
    ///
    /// The same, and if the set has no curve.
    #[cfg(feature = "getrandom")]
    pub fn sender(&self, suite: Suite, info: &[u8]) -> Result<(Sender, Vec<u8>), Error> {
        self.sender_with_rng(suite, info, &mut lattice_core::internal::secret::SysRng)
    }

    /// Starts a run with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails, or the set has no curve.
    pub fn sender_with_rng(
        &self,
        suite: Suite,
        info: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Sender, Vec<u8>), Error> {
        let kem_id = kem_id(self.set())?;
        let (enc, shared) = self.encapsulate_with_rng(rng)?;
        Ok((Sender::scheduled(kem_id, suite, info, shared.as_bytes()), enc))
    }
}

impl PrivateKey {
    /// Decrypts what `seal` made, as [`hpke::open`] does.
    ///
    /// # Errors
    ///
    /// The same, and if the set has no curve.
    pub fn open(&self, info: &[u8], sealed: &[u8]) -> Result<Vec<u8>, Error> {
        // No length would make such a key right.
        kem_id(self.set())?;
        let receiver = |enc: &[u8]| self.receiver(Suite::default(), info, enc);
        hpke::open_whole(self.set().ciphertext_size(), sealed, receiver)
    }

    /// Takes up a run of messages, as [`Receiver::new`] does.
    ///
    /// # Errors
    ///
    /// The same, and if the set has no curve.
    pub fn receiver(&self, suite: Suite, info: &[u8], enc: &[u8]) -> Result<Receiver, Error> {
        let kem_id = kem_id(self.set())?;
        Ok(Receiver::scheduled(kem_id, suite, info, self.decapsulate(enc)?.as_bytes()))
    }
}
