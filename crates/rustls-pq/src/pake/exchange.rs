//! The key shares, and the secret that they give.
//!
//! X25519 stands in front of each share and of the secret. It is never a group or a
//! `hybrid_component` of its own, since alone it would skip the password.

use std::sync::Arc;

use pake::augmented::{self, Server};
use pake::ppk;
use rustls::crypto::{
    ActiveKeyExchange, CompletedKeyExchange, CryptoProvider, SharedSecret, SupportedKxGroup,
};
use rustls::{NamedGroup, PeerMisbehaved};

use super::group::{LOGIN, WITHDRAWN};
use super::{Credentials, Error, PakeError, Parties, Username, Verifier};

/// The base provider's X25519.
pub(super) type Curve = &'static dyn SupportedKxGroup;

const CURVE_SHARE_SIZE: usize = 32;

pub(super) fn x25519(base: &CryptoProvider) -> Result<Curve, Error> {
    let found = base.kx_groups.iter().find(|group| group.name() == NamedGroup::X25519);
    found.copied().ok_or(Error::MissingX25519)
}

fn invalid_share() -> Error {
    Error::Tls(PeerMisbehaved::InvalidKeyShare.into())
}

fn parties<'a>(user: &'a Username, server_id: &'a [u8]) -> Parties<'a> {
    Parties::new(user.as_bytes(), server_id).with_context(b"rustls-pq/tls13/v2")
}

/// Who logs in, and to which server.
pub(super) struct Login {
    pub(super) credentials: Credentials,
    pub(super) server_id: Arc<[u8]>,
    pub(super) curve: Curve,
}

impl Login {
    pub(super) fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let credentials = self.credentials.clone();
        credentials.check(&self.server_id)?;
        let (user, classical) = (credentials.username(), self.curve.start().map_err(Error::Tls)?);
        let (client, hello) =
            augmented::Client::start(credentials.key(), &parties(user, &self.server_id))?;
        let share = [classical.pub_key(), &user.join_share(hello.as_bytes())].concat();
        Ok(Box::new(Started { classical, client, share, credentials }))
    }
}

/// A client that has sent its share.
struct Started {
    classical: Box<dyn ActiveKeyExchange>,
    client: augmented::Client,
    share: Vec<u8>,
    credentials: Credentials,
}

impl Started {
    fn finish(self, reply: &[u8]) -> Result<SharedSecret, Error> {
        let (share, reply) = reply.split_at_checked(CURVE_SHARE_SIZE).ok_or_else(invalid_share)?;
        let classical = self.classical.complete(share).map_err(Error::Tls)?;
        self.credentials.budget().stake(|| match self.client.finish(reply) {
            Ok((key, _)) => Ok([classical.secret_bytes(), key.as_bytes()].concat().into()),
            Err(PakeError::AuthenticationFailed) => Err(Error::AuthenticationFailed),
            Err(error) => Err(Error::Pake(error)),
        })
    }
}

impl ActiveKeyExchange for Started {
    fn complete(self: Box<Self>, reply: &[u8]) -> Result<SharedSecret, rustls::Error> {
        self.finish(reply).map_err(Error::into_tls)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        LOGIN
    }
}

/// A client's share, as the server reads it.
pub(super) struct Claim {
    /// The share is of version 1, which is read only for its name.
    pub(super) is_withdrawn: bool,
    pub(super) name: Username,
    pub(super) share: Vec<u8>,
    /// The server's half of X25519, once [`check`](Self::check) has passed.
    classical: Option<CompletedKeyExchange>,
}

impl Claim {
    pub(super) fn read(group: NamedGroup, share: Vec<u8>) -> Result<Self, Error> {
        let is_withdrawn = group == WITHDRAWN;
        let start = if is_withdrawn { 0 } else { CURVE_SHARE_SIZE };
        let (name, _) = (share.get(start..).and_then(Username::split_share))
            .filter(|(_, hello)| hello.len() == ppk::Hello::SIZE)
            .ok_or_else(invalid_share)?;
        Ok(Self { is_withdrawn, name, share, classical: None })
    }

    /// Refuses all that the exchange would refuse, so that it costs no guess.
    pub(super) fn check(&mut self, curve: Curve) -> Result<(), Error> {
        ppk::check_hello(self.hello())?;
        let completed = curve.start_and_complete(&self.share[..CURVE_SHARE_SIZE]);
        self.classical = Some(completed.map_err(Error::Tls)?);
        Ok(())
    }

    /// Answers a checked claim under the verifier, or else under a decoy. The decoy is drawn either
    /// way, so that every answer takes the same time.
    pub(super) fn answer(
        &self,
        verifier: Option<&Verifier>,
        server_id: &[u8],
    ) -> Result<CompletedKeyExchange, Error> {
        let classical = self.classical.as_ref().expect("the claim was checked");
        let (decoy, parties) = (Verifier::decoy()?, parties(&self.name, server_id));
        // Borrowed, since moving the reply out would take its size in stack again.
        let responded = Server::respond(verifier.unwrap_or(&decoy), &parties, self.hello());
        let (server, reply) = responded.as_ref().map_err(|error| *error)?;
        let secret = [classical.secret.secret_bytes(), augmented::key_for_tls(server)].concat();
        let pub_key = [&classical.pub_key, reply.as_bytes()].concat();
        Ok(CompletedKeyExchange { group: LOGIN, pub_key, secret: secret.into() })
    }

    fn hello(&self) -> &[u8] {
        &self.share[self.share.len() - ppk::Hello::SIZE..]
    }
}
