//! The domain-separated hash of the family's own protocols.

use super::{Shake, Xof};

/// SHAKE256 over a suite name, a label and any parts, each after its length as four big-endian
/// bytes. No two lists of parts give one input.
#[derive(Clone)]
pub struct Labelled(Shake);

impl Labelled {
    /// The longest part. Protocols refuse longer input from their callers before hashing it.
    pub const MAX_PART: usize = u32::MAX as usize;

    #[inline]
    pub fn new(suite: &str, label: &str) -> Self {
        let mut hash = Self(Shake::new(Xof::Shake256));
        hash.part(suite.as_bytes()).part(label.as_bytes());
        hash
    }

    pub fn part(&mut self, part: &[u8]) -> &mut Self {
        self.open_part(part.len()).absorb(part);
        self
    }

    /// Starts a part. The caller then has the sponge absorb exactly `length` bytes.
    pub fn open_part(&mut self, length: usize) -> &mut Shake {
        let length = u32::try_from(length).expect("callers refuse parts above MAX_PART");
        self.0.absorb(&length.to_be_bytes());
        &mut self.0
    }

    /// The next bytes of output. No part may follow.
    pub fn squeeze(&mut self, output: &mut [u8]) {
        self.0.squeeze(output);
    }

    /// The whole hash in one call.
    pub fn hash(suite: &str, label: &str, parts: &[&[u8]], output: &mut [u8]) {
        let mut hash = Self::new(suite, label);
        parts.iter().fold(&mut hash, |hash, part| hash.part(part)).squeeze(output);
    }
}
