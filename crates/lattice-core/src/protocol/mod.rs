//! What the password and the authenticated protocols share.
//!
//! What only those crates may do is never a method of a documented type.

mod message;
mod parties;
mod session;

pub use message::flaw_of;
pub use parties::{Parties, Role, parts};
pub use session::{KeyAndMac, KeyAndTags, OutputOrder, SessionKey, Tag};

pub use crate::error::check_length;
