//! A Diffie-Hellman group and a KEM, side by side.

use frodo::Kem;
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup};

use super::{INVALID_KEY_SHARE, KemGroup};

/// A Diffie-Hellman group and the KEM `K` as one TLS 1.3 group, secure while either is.
///
/// Each share, and the secret, is the classical part followed by the KEM's, with no lengths between.
///
/// ```
/// # #[cfg(feature = "aws-lc-rs")] {
/// use rustls::crypto::aws_lc_rs::kx_group::X25519;
/// use rustls_pq::HybridGroup;
///
/// static GROUP: HybridGroup<frodo::EFrodoKem1344Aes> = HybridGroup::new(X25519, 0xFED0);
///
/// let mut provider = rustls_pq::provider();
/// provider.kx_groups = vec![&GROUP];
/// assert_eq!(provider.kx_groups[0].start()?.pub_key().len(), 32 + 21_520);
/// # }
/// # Ok::<(), rustls::Error>(())
/// ```
pub struct HybridGroup<K> {
    classical: &'static dyn SupportedKxGroup,
    kem: KemGroup<K>,
}

impl<K: Kem> HybridGroup<K> {
    /// The group with this number on the wire. TLS keeps 0xFE00 to 0xFEFF for private use.
    ///
    /// Both parties' `classical` shares must have the same length, as they do on every curve.
    pub const fn new(classical: &'static dyn SupportedKxGroup, code_point: u16) -> Self {
        Self { classical, kem: KemGroup::new(code_point) }
    }
}

impl<K: Kem> SupportedKxGroup for HybridGroup<K> {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let (classical, kem) = (self.classical.start()?, self.kem.start()?);
        let share = [classical.pub_key(), kem.pub_key()].concat();
        Ok(Box::new(Started { classical, kem, share, ciphertext_size: K::CIPHERTEXT_SIZE }))
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let classical = self.classical.start()?;
        let (point, public) = split(client_share, &*classical, K::ENCAPSULATION_KEY_SIZE)?;
        let our_point = classical.pub_key().to_vec();
        let classical_secret = classical.complete(point)?;
        let kem = self.kem.start_and_complete(public)?;
        Ok(CompletedKeyExchange {
            group: kem.group,
            pub_key: [our_point, kem.pub_key].concat(),
            secret: join(&classical_secret, &kem.secret),
        })
    }

    fn name(&self) -> NamedGroup {
        self.kem.name()
    }

    tls13_only!();
}

impl<K: Kem> std::fmt::Debug for HybridGroup<K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} + {:?}", self.classical.name(), self.kem)
    }
}

/// A client that awaits the server's share.
struct Started {
    classical: Box<dyn ActiveKeyExchange>,
    kem: Box<dyn ActiveKeyExchange>,
    share: Vec<u8>,
    ciphertext_size: usize,
}

impl ActiveKeyExchange for Started {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        let (point, ciphertext) = split(server_share, &*self.classical, self.ciphertext_size)?;
        Ok(join(&self.classical.complete(point)?, &self.kem.complete(ciphertext)?))
    }

    // rustls offers the classical half by itself only if the provider lists that curve too.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((self.classical.group(), self.classical.pub_key()))
    }

    fn complete_hybrid_component(self: Box<Self>, point: &[u8]) -> Result<SharedSecret, Error> {
        self.classical.complete(point)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.kem.group()
    }
}

/// Cuts the peer's share into a point as long as ours and exactly `kem_size` more bytes.
fn split<'a>(
    share: &'a [u8],
    classical: &dyn ActiveKeyExchange,
    kem_size: usize,
) -> Result<(&'a [u8], &'a [u8]), Error> {
    share
        .split_at_checked(classical.pub_key().len())
        .filter(|(_, kem)| kem.len() == kem_size)
        .ok_or(INVALID_KEY_SHARE)
}

/// `concat` allocates once, and `SharedSecret` wipes that allocation.
fn join(classical: &SharedSecret, kem: &SharedSecret) -> SharedSecret {
    [classical.secret_bytes(), kem.secret_bytes()].concat().into()
}
