//! Keys as the bytes that age hands over: the set's number, then a seed or a public key.

use frodo::any::{PrivateKey, PublicKey, Set};
use zeroize::Zeroizing;

use crate::{Error, Identity, Recipient};

const SEED_SIZE: usize = 32;

/// What age calls an identity. A public key is passed as one too, to get round the limit of `age -R`.
#[derive(Debug)]
pub enum Key {
    Private(Identity),
    Public(Recipient),
}

impl Key {
    pub fn from_payload(payload: &[u8]) -> Result<Self, Error> {
        let (&first, rest) = payload.split_first().ok_or(Error::invalid_key("the key is empty"))?;
        let set = hybrids().find(|&set| number(set).ok() == Some(first)).ok_or_else(|| {
            Error::InvalidKey(format!(
                "the key is of set {first}, which this version of age-plugin-frodo does not know"
            ))
        })?;
        if rest.len() == SEED_SIZE {
            let key = PrivateKey::from_seed(set, rest).map_err(Error::invalid_key)?;
            key.try_into().map(Self::Private)
        } else {
            let key = PublicKey::from_raw_bytes(set, rest).map_err(Error::invalid_key)?;
            key.try_into().map(Self::Public)
        }
    }

    pub fn to_recipient(&self) -> Recipient {
        match self {
            Self::Private(identity) => identity.to_recipient(),
            Self::Public(recipient) => recipient.clone(),
        }
    }

    /// For a place where a private key is a mistake.
    pub fn into_recipient(self) -> Result<Recipient, Error> {
        match self {
            Self::Private(_) => {
                Err(Error::invalid_key("this is a PRIVATE key: give the public one"))
            }
            Self::Public(recipient) => Ok(recipient),
        }
    }
}

/// The sets that can encrypt. The first is the default.
pub fn hybrids() -> impl Iterator<Item = Set> {
    Set::ALL.iter().copied().filter(|set| set.is_hybrid())
}

pub(crate) fn number(set: Set) -> Result<u8, Error> {
    set.hpke_kem_id().map(|id| id.to_le_bytes()[0]).ok_or(Error::NoCurve(set))
}

pub fn of_recipient(recipient: &Recipient) -> Vec<u8> {
    join(recipient.key().set(), recipient.key().raw_bytes())
}

pub(crate) fn of_identity(identity: &Identity) -> Zeroizing<Vec<u8>> {
    join(identity.key().set(), identity.key().raw_seed().expect("a hybrid has a seed")).into()
}

fn join(set: Set, key: &[u8]) -> Vec<u8> {
    [&[number(set).expect("the key is a hybrid")], key].concat()
}
