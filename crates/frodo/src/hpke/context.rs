//! The two ends of a run of messages under one encapsulation.

use alloc::vec;
use alloc::vec::Vec;

use rand_core::TryCryptoRng;

use super::cipher::Buffer;
use super::error::at_least;
use super::schedule::Context;
use super::{Error, Suite, TAG_SIZE};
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
/// let mut second = *b"two";
/// let tag = sender.seal_in_place(b"last", &mut second)?;
///
/// let mut receiver = Receiver::new(&key, Suite::default(), b"log v1", &enc)?;
/// assert_eq!(receiver.open(b"more follows", &first)?, b"one");
/// receiver.open_in_place(b"last", &mut second, &tag)?;
/// assert_eq!(&second, b"two");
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
        Self::new_with_rng(key, suite, info, &mut lattice_core::internal::secret::SysRng)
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
        Ok((Self::scheduled(K::HPKE_KEM_ID, suite, info, shared.as_bytes()), enc))
    }

    pub(crate) fn scheduled(kem_id: u16, suite: Suite, info: &[u8], shared: &[u8]) -> Self {
        Self(Context::new(kem_id, suite, info, shared))
    }

    /// Encrypts the next message, and adds a tag of 16 bytes. The tag also covers `associated_data`,
    /// which is not sent.
    ///
    /// # Errors
    ///
    /// If the message has 64 GiB or more, or 2^64 − 1 were sealed before it.
    pub fn seal(&mut self, associated_data: &[u8], message: &[u8]) -> Result<Vec<u8>, Error> {
        let mut sealed = Vec::new();
        self.0.seal_onto(&mut sealed, associated_data, message)?;
        Ok(sealed)
    }

    /// Encrypts the next message where it lies, with no allocation, and returns its tag.
    ///
    /// # Errors
    ///
    /// As for [`seal`](Self::seal). The message is unchanged then.
    pub fn seal_in_place(
        &mut self,
        associated_data: &[u8],
        message: &mut [u8],
    ) -> Result<[u8; TAG_SIZE], Error> {
        self.0.seal(associated_data, Buffer { input: None, output: message })
    }

    /// Fills `secret` with bytes that only the receiver can also derive. Each `purpose` and each
    /// length gives unrelated ones.
    ///
    /// Anyone can send `enc` again, and the receiver then exports the same bytes. If they were its
    /// key for a reply, it would encrypt two replies under one key and nonce, which gives both away.
    /// So the receiver puts fresh random bytes in the purpose, and sends them with its reply:
    ///
    /// ```
    /// # use frodo::hpke::{Receiver, Sender, Suite};
    /// # let key = frodo::DecapsulationKey::<frodo::hybrid::FrodoKem976AesX25519>::generate()?;
    /// # let (sender, enc) = Sender::new(key.encapsulation_key(), Suite::default(), b"log v1")?;
    /// # let receiver = Receiver::new(&key, Suite::default(), b"log v1", &enc)?;
    /// let fresh: [u8; 32] = rand::random();
    /// let purpose = [&b"reply"[..], &fresh].concat();
    ///
    /// let [mut receivers, mut senders] = [[0; 32]; 2];
    /// receiver.export(&purpose, &mut receivers)?;
    /// sender.export(&purpose, &mut senders)?;
    /// assert_eq!(receivers, senders);
    /// # Ok::<(), frodo::hpke::Error>(())
    /// ```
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
        Ok(Self::scheduled(K::HPKE_KEM_ID, suite, info, shared.as_bytes()))
    }

    pub(crate) fn scheduled(kem_id: u16, suite: Suite, info: &[u8], shared: &[u8]) -> Self {
        Self(Context::new(kem_id, suite, info, shared))
    }

    /// Decrypts the next message, which is yours to wipe.
    ///
    /// # Errors
    ///
    /// If `sealed` is not the sender's next message with this `associated_data`. No part of it is
    /// given out then, and the right message can still be opened.
    pub fn open(&mut self, associated_data: &[u8], sealed: &[u8]) -> Result<Vec<u8>, Error> {
        at_least(TAG_SIZE, sealed)?;
        let (encrypted, tag) = sealed.split_last_chunk().expect("the length was checked");
        let mut message = vec![0; encrypted.len()];
        let buffer = Buffer { input: Some(encrypted), output: &mut message };
        self.0.open(associated_data, buffer, tag).map(|()| message)
    }

    /// Decrypts the next message where it lies. Only under the feature `aws-lc-rs` does it allocate, for
    /// a copy of the encrypted bytes.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open). The message is unchanged then.
    pub fn open_in_place(
        &mut self,
        associated_data: &[u8],
        message: &mut [u8],
        tag: &[u8; TAG_SIZE],
    ) -> Result<(), Error> {
        self.0.open(associated_data, Buffer { input: None, output: message }, tag)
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

lattice_core::internal::secret_type!(Sender);
lattice_core::internal::secret_type!(Receiver);
