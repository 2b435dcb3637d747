//! Keys as the bytes that age hands over: the set's number, then a seed or a public key.

use std::error::Error;

use frodo::Fingerprint;

use crate::sets::{SETS, Seed, Set};

const SEED_SIZE: usize = 32;

/// Errors here are only ever shown. None holds a secret.
pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct PublicKey {
    pub set: &'static Set,
    pub bytes: Vec<u8>,
    pub fingerprint: Fingerprint,
}

pub struct PrivateKey {
    pub public: PublicKey,
    pub(crate) seed: Seed,
}

/// What age calls an identity. A public key is passed as one too, to get round the limit of `age -R`.
pub enum Identity {
    Private(PrivateKey),
    Public(PublicKey),
}

impl PublicKey {
    pub fn from_payload(payload: &[u8]) -> Result<Self> {
        let (set, bytes) = split_payload(payload)?;
        Self::new(set, bytes.to_vec())
    }

    fn new(set: &'static Set, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { set, fingerprint: (set.fingerprint)(&bytes)?, bytes })
    }
}

impl PrivateKey {
    pub fn generate(set: &'static Set) -> Result<Self> {
        Self::new(set, (set.new_seed)()?)
    }

    fn new(set: &'static Set, seed: Seed) -> Result<Self> {
        Ok(Self { public: PublicKey::new(set, (set.public_key)(&seed)?)?, seed })
    }
}

impl Identity {
    pub fn from_payload(payload: &[u8]) -> Result<Self> {
        match split_payload(payload)? {
            (set, seed) if seed.len() == SEED_SIZE => {
                PrivateKey::new(set, seed.to_vec().into()).map(Self::Private)
            }
            (set, bytes) => PublicKey::new(set, bytes.to_vec()).map(Self::Public),
        }
    }

    pub fn public(&self) -> &PublicKey {
        match self {
            Self::Private(PrivateKey { public, .. }) | Self::Public(public) => public,
        }
    }

    pub fn into_public(self) -> PublicKey {
        match self {
            Self::Private(PrivateKey { public, .. }) | Self::Public(public) => public,
        }
    }
}

fn split_payload(payload: &[u8]) -> Result<(&'static Set, &[u8])> {
    let (number, rest) = payload.split_first().ok_or("the key is empty")?;
    let set = SETS.iter().find(|set| set.number == *number).ok_or_else(|| {
        format!("the key is of set {number}, which this version of age-plugin-frodo does not know")
    })?;
    Ok((set, rest))
}
