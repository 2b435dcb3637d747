//! The key shares of both versions, and the secret that they give.
//!
//! Version 2 puts X25519 in front of each share and of the secret. It is never a group or a
//! `hybrid_component` of its own, since alone it would skip the password.

use std::sync::Arc;

use pake::augmented::{self, Server};
use pake::ppk;
use rustls::crypto::{
    ActiveKeyExchange, CompletedKeyExchange, CryptoProvider, SharedSecret, SupportedKxGroup,
};
use rustls::{NamedGroup, PeerMisbehaved};

use super::{Account, Credentials, Error, PakeError, PasswordKey};
use super::{Username, Verifier, Version};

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

/// Who logs in, and to which server.
pub(super) struct Login {
    pub(super) credentials: Credentials,
    pub(super) server_id: Arc<[u8]>,
    /// `None` in version 1.
    pub(super) curve: Option<Curve>,
}

impl Login {
    pub(super) fn version(&self) -> Version {
        if self.curve.is_some() { Version::V2 } else { Version::V1 }
    }

    pub(super) fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let credentials = self.credentials.clone();
        let (user, key) = (credentials.username(), credentials.key());
        let parties = self.version().parties(user, &self.server_id);
        let (state, share) = if let Some(curve) = self.curve {
            let classical = curve.start().map_err(Error::Tls)?;
            let (client, hello) = augmented::Client::start(key, &parties)?;
            let share = [classical.pub_key(), &user.join_share(hello.as_bytes())].concat();
            (State::V2(classical, client), share)
        } else {
            let (client, hello) = ppk::Client::start(key, &parties)?;
            (State::V1(client), user.join_share(hello.as_bytes()))
        };
        Ok(Box::new(Started { state, share, group: self.version().named_group(), credentials }))
    }
}

/// A client that has sent its share.
struct Started {
    state: State,
    share: Vec<u8>,
    group: NamedGroup,
    credentials: Credentials,
}

enum State {
    V1(ppk::Client),
    V2(Box<dyn ActiveKeyExchange>, augmented::Client),
}

impl Started {
    fn finish(self, reply: &[u8]) -> Result<SharedSecret, Error> {
        let budget = self.credentials.budget();
        match self.state {
            State::V1(client) => {
                let key = client.finish(reply)?;
                // Whatever rustls sends under this secret, even an alert, answers the server's guess.
                budget.charge()?;
                Ok(key.as_bytes()[..].into())
            }
            State::V2(classical, client) => {
                let (share, reply) =
                    reply.split_at_checked(CURVE_SHARE_SIZE).ok_or_else(invalid_share)?;
                let classical = classical.complete(share).map_err(Error::Tls)?;
                budget.stake(|| match client.finish(reply) {
                    Ok((key, _)) => Ok([classical.secret_bytes(), key.as_bytes()].concat().into()),
                    Err(PakeError::AuthenticationFailed) => Err(Error::AuthenticationFailed),
                    Err(error) => Err(Error::Pake(error)),
                })
            }
        }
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
        self.group
    }
}

/// A client's share, as the server reads it.
pub(super) struct Claim {
    pub(super) version: Version,
    pub(super) name: Username,
    pub(super) share: Vec<u8>,
    /// The server's half of X25519, once [`check`](Self::check) has passed in version 2.
    classical: Option<CompletedKeyExchange>,
}

impl Claim {
    pub(super) fn read(version: Version, share: Vec<u8>) -> Result<Self, Error> {
        let start = if version == Version::V2 { CURVE_SHARE_SIZE } else { 0 };
        let (name, _) = (share.get(start..).and_then(Username::split_share))
            .filter(|(_, hello)| hello.len() == ppk::Hello::SIZE)
            .ok_or_else(invalid_share)?;
        Ok(Self { version, name, share, classical: None })
    }

    /// Refuses all that the exchange would refuse, so that it costs no guess.
    pub(super) fn check(&mut self, curve: Option<Curve>) -> Result<(), Error> {
        ppk::check_hello(self.hello())?;
        if self.version == Version::V2 {
            let curve = curve.ok_or(Error::MissingX25519)?;
            let completed = curve.start_and_complete(&self.share[..CURVE_SHARE_SIZE]);
            self.classical = Some(completed.map_err(Error::Tls)?);
        }
        Ok(())
    }

    /// Answers a checked claim under the account's entry for its version, or else under a decoy.
    /// The decoy is drawn either way, so that every answer takes the same time.
    pub(super) fn answer(
        &self,
        account: &Account,
        server_id: &[u8],
    ) -> Result<CompletedKeyExchange, Error> {
        let parties = self.version.parties(&self.name, server_id);
        let (pub_key, secret) = if self.version == Version::V2 {
            let classical = self.classical.as_ref().expect("the claim was checked");
            let decoy = Verifier::decoy()?;
            let verifier = account.verifier().unwrap_or(&decoy);
            let (server, reply) = Server::respond(verifier, &parties, self.hello())?;
            let secret = [classical.secret.secret_bytes(), augmented::key_for_tls(&server)];
            ([&classical.pub_key, reply.as_bytes()].concat(), secret.concat())
        } else {
            let decoy = PasswordKey::generate()?;
            let (key, reply) =
                ppk::respond(account.key().unwrap_or(&decoy), &parties, self.hello())?;
            (reply.as_bytes().to_vec(), key.as_bytes().to_vec())
        };
        Ok(CompletedKeyExchange {
            group: self.version.named_group(),
            pub_key,
            secret: secret.into(),
        })
    }

    fn hello(&self) -> &[u8] {
        &self.share[self.share.len() - ppk::Hello::SIZE..]
    }
}
