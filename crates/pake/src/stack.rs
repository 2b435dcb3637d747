//! How much stack each kind of step clears when it ends. `scripts/memory.sh` checks the figures.

use lattice_core::secret::{Scrubber, StackUse};

const fn kib(host: usize, device: usize, debug: usize) -> Scrubber {
    StackUse { host, device, debug }.scrubber()
}

/// Copying or drawing a key.
pub(crate) const COPY: Scrubber = kib(2, 1, 48);

/// Normalisation and Argon2id, whose blocks are on the heap.
#[cfg(feature = "argon2")]
pub(crate) const STRETCH: Scrubber = kib(14, 12, 112);

/// Making a verifier.
#[cfg(feature = "augmented")]
pub(crate) const ENROL: Scrubber = kib(12, 12, 96);

/// Reading a verifier.
#[cfg(feature = "augmented")]
pub(crate) const READ: Scrubber = kib(4, 4, 16);

/// A protocol's three steps.
pub struct Steps {
    pub(crate) start: Scrubber,
    pub(crate) respond: Scrubber,
    pub(crate) finish: Scrubber,
}

pub(crate) const STANDARD: Steps =
    Steps { start: kib(28, 26, 96), respond: kib(36, 32, 112), finish: kib(22, 18, 96) };

#[cfg(feature = "research")]
pub(crate) const PAPER: Steps =
    Steps { start: kib(36, 36, 192), respond: kib(52, 52, 224), finish: kib(26, 22, 128) };

#[cfg(feature = "augmented")]
pub(crate) const AUGMENTED: Steps =
    Steps { start: STANDARD.start, respond: kib(36, 32, 128), finish: kib(24, 20, 128) };
