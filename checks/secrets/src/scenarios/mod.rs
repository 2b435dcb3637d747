//! Every call of each kind of set, for `leftovers` to search the stack after.

pub(crate) mod authenticated;
pub(crate) mod hpke;
pub(crate) mod kem;
pub(crate) mod password;
