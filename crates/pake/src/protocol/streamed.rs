//! `Labelled` for a part that arrives in pieces.

use lattice_core::hash::{Shake, Xof};

pub(crate) struct Streamed(Shake);

impl Streamed {
    pub(super) fn new(suite: &str, label: &str) -> Self {
        let mut hash = Self(Shake::new(Xof::Shake256));
        hash.part(suite.as_bytes()).part(label.as_bytes());
        hash
    }

    pub(super) fn part(&mut self, part: &[u8]) -> &mut Self {
        self.open_part(part.len()).absorb(part);
        self
    }

    /// The caller absorbs exactly `length` bytes.
    pub(super) fn open_part(&mut self, length: usize) -> &mut Shake {
        self.0.absorb(&(length as u32).to_be_bytes());
        &mut self.0
    }

    pub(crate) fn squeeze(&mut self, output: &mut [u8]) {
        self.0.squeeze(output);
    }
}
