//! The protocols of Zhang, Zhang, Ding, Snook and Dagdelen, for comparison only.
//!
//! They follow HMQV: long-term and ephemeral Ring-LWE keys meet in one product, with no KEM and no
//! signature. **Do not deploy them.** No set reaches 128 bits, and [`OnePass`] gives its receiver's
//! key away.
//!
//! The steps follow section 7.3 of Bindel, Buchmann and Rieß, "Comparing apples with apples" (2017).
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use ake::Parties;
//! use ake::zzdsd::{SecretKey, TwoPass, TwoPass210};
//!
//! let (alice, bob) = (SecretKey::<TwoPass210>::generate()?, SecretKey::generate()?);
//! let parties = Parties::new(b"alice", b"bob");
//!
//! let (initiator, hello) = TwoPass::start(&alice, bob.public_key(), &parties)?;
//! let (bob_key, reply) = TwoPass::respond(&bob, alice.public_key(), &parties, hello.as_bytes())?;
//! assert_eq!(initiator.finish(reply.as_bytes())?, bob_key);
//! # }
//! # Ok::<(), ake::Error>(())
//! ```

mod keys;
mod one_pass;
mod run;
mod sets;
#[cfg(test)]
mod tests;
mod two_pass;
mod vector;

pub use keys::{PublicKey, SecretKey};
use lattice_core::internal::scrubber;
use lattice_core::internal::secret::Scrubber;
pub use one_pass::{Message, OnePass};
pub use sets::{OnePass81, OnePass160, OnePassSet, Set, TwoPass100, TwoPass210, TwoPassSet};
pub use two_pass::{Hello, Initiator, Reply, TwoPass};

/// Clears the stack after a step. Every set works in vectors of the largest size.
const STEP: Scrubber = scrubber!(192, device: 176, debug: 768);
/// Likewise, after deriving a long-term key.
const KEY_STEP: Scrubber = scrubber!(64);
