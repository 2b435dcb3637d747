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
mod maybe_box;
mod owner;
mod random;
mod traits;

#[doc(hidden)]
pub use bytemuck::Zeroable;
#[cfg(feature = "getrandom")]
#[doc(hidden)]
pub use getrandom::SysRng;
pub use mask::Mask;
#[doc(hidden)]
pub use maybe_box::MaybeBox;
#[doc(hidden)]
pub use owner::Secret;
#[doc(hidden)]
pub use random::Random;
#[doc(hidden)]
pub use traits::{Choice, ConstantTimeEq, ZeroizeOnDrop};

#[doc(hidden)]
pub use crate::hardening::barrier::{declassify, opaque};
#[doc(hidden)]
pub use crate::hardening::stack::Scrubber;
pub use crate::hardening::wiped::Wiped;
