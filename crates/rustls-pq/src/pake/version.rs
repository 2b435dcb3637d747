//! The two versions of the login.

use rustls::NamedGroup;

use super::{Parties, Username};
use crate::kx_group::catalogue::{PASSWORD_LOGIN, PASSWORD_LOGIN_V2};

/// A version of the login. A client speaks exactly one, and never falls back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Version {
    /// RLWE-PPK. What the server stores is as good as the password.
    V1,
    /// The augmented login with X25519. What the server stores must be cracked before it logs in.
    V2,
}

impl Version {
    /// Its code point, from the private range.
    pub const fn named_group(self) -> NamedGroup {
        NamedGroup::Unknown(match self {
            Self::V1 => PASSWORD_LOGIN,
            Self::V2 => PASSWORD_LOGIN_V2,
        })
    }

    pub(super) fn parties<'a>(self, user: &'a Username, server_id: &'a [u8]) -> Parties<'a> {
        Parties::new(user.as_bytes(), server_id).with_context(match self {
            Self::V1 => b"rustls-pq/tls13/v1",
            Self::V2 => b"rustls-pq/tls13/v2",
        })
    }
}
