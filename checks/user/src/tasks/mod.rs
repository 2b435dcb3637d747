//! What a user does, with both parties on one thread unless they block.

pub mod by_value;
mod in_place;
mod login;
mod tls;

pub use in_place::{fsxy, key_file, load, peikert, peikert_in_slots};
pub use login::{Login, VERSIONS};
pub use tls::{Group, Tls};

/// Runs `task`, and returns its result and the stack that it used.
pub fn dead_stack<T>(task: impl FnOnce() -> T) -> (T, Vec<u8>) {
    probe::dead_stack::<{ 3 << 20 }, _>(task)
}
