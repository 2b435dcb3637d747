//! The two ends of a run of messages under one encapsulation.

use alloc::vec;
use alloc::vec::Vec;

use rand_core::TryCryptoRng;

use super::schedule::Context;
use super::{Error, Suite};
use crate::hybrid::HybridSet;
use crate::{Ciphertext, DecapsulationKey, EncapsulationKey, rand_core};

/// Seals any number of messages to one key, which a [`Receiver`] must open in the same order.
///
/// It cannot be cloned, because two copies would repeat a nonce. Wiped on drop.
///
/// ```
/// use frodo::hpke::{Receiver, Sender, Suite};
/// use frodo::{DecapsulationKey, hybrid::FrodoKem976AesX25519};
///
/// let key = DecapsulationKey::<FrodoKem976AesX25519>::generate()?;
/// let (mut sender, enc) = Sender::new(key.encapsulation_key(), Suite::default(), b"log v1")?;
/// let first = sender.seal(b"more follows", b"one")?;
/// let second = sender.seal(b"last", b"two")?;
///
/// let mut receiver = Receiver::new(&key, Suite::default(), b"log v1", &enc)?;
/// assert_eq!(receiver.open(b"more follows", &first)?, b"one");
/// assert_eq!(receiver.open(b"last", &second)?, b"two");
///
/// let [mut ours, mut theirs] = [[0; 32]; 2];
/// sender.export(b"reply key", &mut ours)?;
/// receiver.export(b"reply key", &mut theirs)?;
/// assert_eq!(ours, theirs);
/// # Ok::<(), frodo::hpke::Error>(())
/// ```
///
/// Nothing shows a receiver that the last messages were dropped, unless you mark the end as above.
pub struct Sender(pub(super) Context);

/// Opens the messages of a [`Sender`], in order. Wiped on drop.
pub struct Receiver(Context);

impl Sender {
    /// Encapsulates to `key`. Also returns the bytes of the set's ciphertext, which HPKE calls `enc`
    /// and the receiver needs.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn new<K: HybridSet>(
        key: &EncapsulationKey<K>,
        suite: Suite,
        info: &[u8],
    ) -> Result<(Self, Vec<u8>), Error> {
        Self::new_with_rng(key, suite, info, &mut lattice_core::secret::SysRng)
    }

    /// Encapsulates with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn new_with_rng<K: HybridSet>(
        key: &EncapsulationKey<K>,
        suite: Suite,
        info: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        let mut enc = vec![0; K::CIPHERTEXT_SIZE];
        let shared = key.encapsulate_into_with_rng(&mut enc, rng)?;
        Ok((Self(Context::new(suite, info, &shared)), enc))
    }

    /// Encrypts the next message, and adds a tag of 16 bytes. The tag also covers `associated_data`,
    /// which is not sent.
    ///
    /// # Errors
    ///
    /// If the message has 64 GiB or more.
    pub fn seal(&mut self, associated_data: &[u8], message: &[u8]) -> Result<Vec<u8>, Error> {
        let mut sealed = Vec::new();
        self.0.seal_onto(&mut sealed, associated_data, message)?;
        Ok(sealed)
    }

    /// Fills `secret` with bytes that only the receiver can also derive. Each `purpose` and each
    /// length gives unrelated ones.
    ///
    /// # Errors
    ///
    /// If `secret` is longer than 255 digests of the suite's hash.
    pub fn export(&self, purpose: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        self.0.export(purpose, secret)
    }
}

impl Receiver {
    /// Decapsulates the `enc` of a [`Sender`]. A wrong key, suite or `info` shows only when a message
    /// is opened.
    ///
    /// # Errors
    ///
    /// If `enc` is not a ciphertext of the set.
    pub fn new<K: HybridSet>(
        key: &DecapsulationKey<K>,
        suite: Suite,
        info: &[u8],
        enc: &[u8],
    ) -> Result<Self, Error> {
        let shared = key.decapsulate(Ciphertext::ref_from_bytes(enc)?);
        Ok(Self(Context::new(suite, info, &shared)))
    }

    /// Decrypts the next message, which is yours to wipe.
    ///
    /// # Errors
    ///
    /// If `sealed` is not the sender's next message with this `associated_data`. No part of it is
    /// decrypted then, and the right message can still be opened.
    pub fn open(&mut self, associated_data: &[u8], sealed: &[u8]) -> Result<Vec<u8>, Error> {
        self.0.open(associated_data, sealed)
    }

    /// Gives what [`Sender::export`] gives. With a wrong key or `enc` it gives other bytes, and no
    /// error.
    ///
    /// # Errors
    ///
    /// If `secret` is longer than 255 digests of the suite's hash.
    pub fn export(&self, purpose: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        self.0.export(purpose, secret)
    }
}

lattice_core::secret_type!(Sender);
lattice_core::secret_type!(Receiver);
