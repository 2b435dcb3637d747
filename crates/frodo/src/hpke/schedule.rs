//! RFC 9180's sections 5.1 to 5.3 in base mode: the key schedule, and the context that it makes.
//!
//! The `hpke` crate cannot take a KEM of these sizes, so it serves only to test this code.

use alloc::vec::Vec;

use bytemuck::Zeroable;
use lattice_core::internal::secret::{Scrubber, Secret, declassify};
use lattice_core::secret::Wiped;

use super::cipher::{Buffer, Cipher, Key, LONGEST_MESSAGE, Nonce, TAG_SIZE, Tag};
use super::error::{Error, at_most};
use super::suite::{Algorithms, LONGEST_DIGEST, Suite};

pub(super) const VERSION: &[u8] = b"HPKE-v1";
const BASE_MODE: u8 = 0;
const SCRUBBER: Scrubber = lattice_core::internal::scrubber!(16, device: 6);

#[derive(Zeroable)]
struct Secrets {
    base_nonce: Nonce,
    exporter: [u8; LONGEST_DIGEST],
}

pub(super) struct Context {
    suite: Labelled,
    cipher: Secret<Cipher>,
    secrets: Secret<Secrets>,
    sequence: u64,
}

impl Context {
    pub(super) fn new(kem_id: u16, suite: Suite, info: &[u8], shared: &[u8]) -> Self {
        let (labelled, mut secrets) = (Labelled::new(kem_id, suite), Secret::zeroed());
        let cipher = SCRUBBER.run(|| {
            let mut key = Wiped::<Key>::zeroed();
            labelled.schedule_keys(shared, info, &mut key, &mut secrets);
            Secret::new(Cipher::new(suite, &key))
        });
        Self { suite: labelled, cipher, secrets, sequence: 0 }
    }

    /// Appends the encrypted message and its tag to `output`.
    pub(super) fn seal_onto(
        &mut self,
        output: &mut Vec<u8>,
        data: &[u8],
        message: &[u8],
    ) -> Result<(), Error> {
        // Before the room for it is asked for.
        at_most(LONGEST_MESSAGE, message.len())?;
        let start = output.len();
        output.resize(start + message.len() + TAG_SIZE, 0);
        let (encrypted, tag) = output[start..].split_at_mut(message.len());
        let buffer = Buffer { input: Some(message), output: encrypted };
        tag.copy_from_slice(&self.seal(data, buffer)?);
        Ok(())
    }

    pub(super) fn seal(&mut self, data: &[u8], buffer: Buffer<'_>) -> Result<Tag, Error> {
        let Buffer { input, output } = buffer;
        at_most(LONGEST_MESSAGE, output.len())?;
        let next = self.next_sequence()?;
        let mut tag =
            Cipher::STACK.run(|| self.cipher.seal(self.nonce(), data, Buffer { input, output }));
        self.sequence = next;
        // Both are sent in the clear.
        declassify(output);
        declassify(&mut tag);
        Ok(tag)
    }

    pub(super) fn open(&mut self, data: &[u8], buffer: Buffer<'_>, tag: &Tag) -> Result<(), Error> {
        let next = self.next_sequence()?;
        if !Cipher::STACK.run(|| self.cipher.open(self.nonce(), data, buffer, tag)) {
            return Err(Error::Rejected);
        }
        self.sequence = next;
        Ok(())
    }

    fn next_sequence(&self) -> Result<u64, Error> {
        self.sequence.checked_add(1).ok_or(Error::Exhausted)
    }

    pub(super) fn export(&self, purpose: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        let key = &self.secrets.exporter[..self.suite.algorithms.digest_size];
        at_most(255 * key.len() as u64, secret.len())?;
        SCRUBBER.run(|| self.suite.expand(key, b"sec", [purpose, &[], &[]], secret));
        Ok(())
    }

    fn nonce(&self) -> Nonce {
        let mut nonce = self.secrets.base_nonce;
        let digits = nonce.iter_mut().rev().zip(self.sequence.to_le_bytes());
        digits.for_each(|(byte, digit)| *byte ^= digit);
        nonce
    }
}

/// A suite, and the identifiers that go into each of its derivations.
struct Labelled {
    algorithms: &'static Algorithms,
    ids: [[u8; 2]; 3],
}

impl Labelled {
    fn new(kem_id: u16, suite: Suite) -> Self {
        let algorithms = suite.algorithms();
        let ids = [kem_id, algorithms.kdf_id, algorithms.aead_id].map(u16::to_be_bytes);
        Self { algorithms, ids }
    }

    /// `KeySchedule`, with no pre-shared key.
    fn schedule_keys(&self, shared: &[u8], info: &[u8], key: &mut Key, secrets: &mut Secrets) {
        let size = self.algorithms.digest_size;
        let mut digests = Wiped::<[[u8; LONGEST_DIGEST]; 3]>::zeroed();
        let [psk_id_hash, info_hash, secret] = digests.each_mut().map(|room| &mut room[..size]);
        self.extract(&[], b"psk_id_hash", &[], psk_id_hash);
        self.extract(&[], b"info_hash", info, info_hash);
        self.extract(shared, b"secret", &[], secret);

        let context = [&[BASE_MODE], &*psk_id_hash, &*info_hash];
        self.expand(secret, b"key", context, key);
        self.expand(secret, b"base_nonce", context, &mut secrets.base_nonce);
        self.expand(secret, b"exp", context, &mut secrets.exporter[..size]);
    }

    /// `LabeledExtract`.
    fn extract(&self, salt: &[u8], label: &[u8], input: &[u8], digest: &mut [u8]) {
        let input = [VERSION, b"HPKE", self.ids.as_flattened(), label, input];
        (self.algorithms.extract)(salt, &input, digest);
    }

    /// `LabeledExpand`, with its `info` in three parts.
    fn expand(&self, key: &[u8], label: &[u8], [a, b, c]: [&[u8]; 3], output: &mut [u8]) {
        let size = (output.len() as u16).to_be_bytes();
        let info = [&size, VERSION, b"HPKE", self.ids.as_flattened(), label, a, b, c];
        (self.algorithms.expand)(key, &info, output);
    }
}

#[test]
fn the_last_sequence_number_is_followed_by_an_error() {
    fn in_place(output: &mut [u8]) -> Buffer<'_> {
        Buffer { input: None, output }
    }
    let new = || Context { sequence: u64::MAX - 1, ..Context::new(0, Suite::default(), b"", b"") };
    let (mut sender, mut receiver, mut message) = (new(), new(), [7]);
    let tag = sender.seal(b"", in_place(&mut message)).unwrap();
    assert_eq!(receiver.open(b"", in_place(&mut message), &tag), Ok(()));
    assert_eq!(sender.seal(b"", in_place(&mut message)), Err(Error::Exhausted));
    assert_eq!(receiver.open(b"", in_place(&mut message), &tag), Err(Error::Exhausted));
    assert_eq!(message, [7]);
}
