//! Certificates, and the rustls configurations around them.

use rcgen::{CertificateParams, KeyPair, PKCS_ECDSA_P256_SHA256};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::version::TLS13;
use rustls::{ClientConfig, RootCertStore, ServerConfig};

use crate::Result;

/// A server's certificates and private key.
pub struct Identity {
    /// The server's own certificate, then any intermediates.
    pub chain: Vec<CertificateDer<'static>>,
    /// The key of the first certificate.
    pub key: PrivateKeyDer<'static>,
}

impl Identity {
    /// A fresh self-signed P-256 certificate for `localhost`.
    pub fn generate() -> Result<Self> {
        let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?;
        let certificate = CertificateParams::new(["localhost".to_owned()])?.self_signed(&key)?;
        Ok(Self { chain: vec![certificate.into()], key: key.serialize_der().try_into()? })
    }

    /// A TLS 1.3 server with this identity and the provider's groups.
    pub fn server_config(&self, provider: CryptoProvider) -> Result<ServerConfig> {
        Ok(ServerConfig::builder_with_provider(provider.into())
            .with_protocol_versions(&[&TLS13])?
            .with_no_client_auth()
            .with_single_cert(self.chain.clone(), self.key.clone_key())?)
    }
}

/// A TLS 1.3 client with the provider's groups, which trusts only the given certificates.
pub fn client_config(
    provider: CryptoProvider,
    trusted: &[CertificateDer<'static>],
) -> Result<ClientConfig> {
    let mut roots = RootCertStore::empty();
    trusted.iter().try_for_each(|certificate| roots.add(certificate.clone()))?;
    Ok(ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])?
        .with_root_certificates(roots)
        .with_no_client_auth())
}
