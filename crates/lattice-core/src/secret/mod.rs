//! What a constant-time scheme needs beside its arithmetic: conditions that stay secret, and memory
//! that is wiped.
//!
//! ```
//! use lattice_core::secret::{Mask, Wiped};
//!
//! // Implicit rejection: a ciphertext that differs from its re-encryption gets another key.
//! let (received, recomputed) = ([1, 2, 3], [1, 2, 4]);
//! let mut key = Wiped::<[u8; 32]>::zeroed();
//! (!Mask::equal(&received, &recomputed)).copy_if(&mut *key, &[9; 32]);
//! assert_eq!(*key, [9; 32]);
//! ```

mod mask;
pub(crate) mod maybe_box;
pub(crate) mod owner;
pub(crate) mod random;
mod traits;

#[cfg(feature = "getrandom")]
pub(crate) use getrandom::SysRng;
pub use mask::Mask;
pub(crate) use owner::Secret;
pub(crate) use random::Random;

pub(crate) use crate::hardening::barrier::opaque;
pub(crate) use crate::hardening::stack::Scrubber;
pub(crate) use crate::hardening::valgrind::declassify;
pub use crate::hardening::wiped::Wiped;
