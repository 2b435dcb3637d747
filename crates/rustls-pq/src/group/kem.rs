//! A KEM as a TLS group.

use std::fmt;
use std::marker::PhantomData;

use frodo::{Ciphertext, EncapsulationKey, EphemeralSecret, Kem};
use lattice_core::internal::scheme::ephemeral_secret;
use lattice_core::internal::secret::{Scrubber, SysRng};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup};

use super::INVALID_KEY_SHARE;

/// The KEM `K` alone as a TLS 1.3 group.
///
/// The client's share is a fresh public key, the server's is a ciphertext, and the KEM's secret
/// goes to the key schedule. Randomness comes from the operating system.
pub struct KemGroup<K> {
    code_point: u16,
    set: PhantomData<K>,
}

impl<K: Kem> KemGroup<K> {
    /// The group with this number on the wire. TLS keeps 0xFE00 to 0xFEFF for private use.
    pub const fn new(code_point: u16) -> Self {
        Self { code_point, set: PhantomData }
    }
}

impl<K: Kem> SupportedKxGroup for KemGroup<K> {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let mut share = vec![0; K::ENCAPSULATION_KEY_SIZE];
        let secret = ephemeral_secret::<K>(&mut share, &mut SysRng).map_err(tls_error)?;
        Ok(Box::new(Started { group: self.name(), secret, share }))
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let public = EncapsulationKey::<K>::ref_from_bytes(client_share).map_err(tls_error)?;
        let mut pub_key = vec![0; K::CIPHERTEXT_SIZE];
        let secret = hand_over(&public.encapsulate_into(&mut pub_key).map_err(tls_error)?);
        Ok(CompletedKeyExchange { group: self.name(), pub_key, secret })
    }

    fn name(&self) -> NamedGroup {
        self.code_point.into()
    }

    tls13_only!();
}

impl<K: Kem> fmt::Debug for KemGroup<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({:#06X})", K::NAME, self.code_point)
    }
}

/// A client that awaits the ciphertext.
struct Started<K: Kem> {
    group: NamedGroup,
    secret: EphemeralSecret<K>,
    share: Vec<u8>,
}

impl<K: Kem> ActiveKeyExchange for Started<K> {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        let ciphertext = Ciphertext::ref_from_bytes(server_share).map_err(tls_error)?;
        Ok(hand_over(&self.secret.decapsulate(ciphertext)))
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.group
    }
}

fn hand_over<K: Kem>(secret: &frodo::SharedSecret<K>) -> SharedSecret {
    Scrubber::SHALLOW.run(|| secret.as_bytes().into())
}

fn tls_error(error: frodo::Error) -> Error {
    match error {
        frodo::Error::Random => Error::FailedToGetRandomBytes,
        _ => INVALID_KEY_SHARE,
    }
}
