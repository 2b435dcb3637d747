//! RLWE-PPK: two messages, after which the keys are equal only if the passwords were.
//!
//! [`Client::start`] gives a [`Hello`] and [`respond`] a [`Reply`], which goes to
//! [`Client::finish`]. A wrong password raises no error: each side gets an [`UnconfirmedKey`].

use lattice_core::rand_core::TryCryptoRng;

use crate::protocol::{Ppk, Protocol};
use crate::suite::Standard;
use crate::{Error, Message, Parties, PasswordKey, UnconfirmedKey, generic};

/// The client's first message: a [`Message`] of `Hello::SIZE` bytes.
pub type Hello = Message<{ Protocol::<Standard>::PPK.hello_size() }>;

/// The server's message: a [`Message`] of `Reply::SIZE` bytes.
pub type Reply = Message<{ Protocol::<Standard>::PPK.body_size() }>;

/// A client that awaits the reply. It serves once, cannot be cloned or stored, and is wiped on drop.
pub type Client = generic::Client<Ppk, Standard>;

/// Refuses what a server would find malformed, in PPK or in the augmented login. It lets the TLS
/// login do so before it counts a guess. Not part of the stable interface.
#[doc(hidden)]
pub fn check_hello(hello: &[u8]) -> Result<(), Error> {
    Protocol::<Standard>::PPK.check_hello(hello).map_err(Error::Malformed)
}

/// Answers a client's hello, and gives the server's key.
///
/// Although it has no tag, the reply can tell a crafty client whether its password is right. So
/// count a guess before you send the reply, and take it back only when the key is confirmed.
///
/// # Errors
///
/// If the hello is malformed, the operating system's generator fails, or an identity or the context
/// reaches 4 GiB.
#[cfg(feature = "getrandom")]
pub fn respond(
    key: &PasswordKey,
    parties: &Parties<'_>,
    hello: &[u8],
) -> Result<(UnconfirmedKey, Reply), Error> {
    respond_with_rng(key, parties, hello, &mut lattice_core::internal::secret::SysRng)
}

/// Answers with the given generator. Count a guess before you send the reply.
///
/// # Errors
///
/// If the hello is malformed, the generator fails, or an identity or the context reaches 4 GiB.
pub fn respond_with_rng(
    key: &PasswordKey,
    parties: &Parties<'_>,
    hello: &[u8],
    mut rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(UnconfirmedKey, Reply), Error> {
    generic::respond_in_ppk::<Standard>(key, parties, hello, &mut rng)
}
