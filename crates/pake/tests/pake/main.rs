//! The crate as a user sees it, beside a slow model of the protocols.

#[cfg(feature = "augmented")]
mod augmented;
mod check_values;
mod interface;
mod model;
#[cfg(feature = "argon2")]
mod passwords;
mod protocols;
mod records;
mod subjects;

use pake::{Parties, PasswordKey};

const PARTIES: Parties<'_> = Parties::new(b"alice", b"server").with_context(b"test");

/// Argon2id of `correct horse` for `PARTIES`, from the Python model that gave the check values.
const KEY: &str = "ff8bf48ad36ed5e45642fd629e5b20fa9525e2bb61dc7a0a86b11cfdb73a49b8";

fn key() -> PasswordKey {
    PasswordKey::from_bytes(&testkit::from_hex(KEY).try_into().unwrap())
}
