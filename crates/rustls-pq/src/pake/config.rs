//! The rustls configurations. Only the key exchange checks the password, so they allow no way
//! around it: no other group, TLS 1.3, no resumption, and no data before the handshake ends.

use std::sync::Arc;

use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::{AlwaysResolvesServerRawPublicKeys, NoServerSessionStorage};
use rustls::sign::{CertifiedKey, Signer, SigningKey};
use rustls::version::TLS13;
use rustls::{
    CipherSuite, ClientConfig, DigitallySignedStruct, ServerConfig, SignatureAlgorithm,
    SignatureScheme,
};

use super::Error;
use super::group::{Plain, Scoped};

/// rustls cannot omit Certificate and CertificateVerify, so both carry this byte, under a private
/// signature scheme.
const PLACEHOLDER: &[u8] = &[0];
const NO_SIGNATURE: SignatureScheme = SignatureScheme::Unknown(0xFEF0);

fn provider(
    base: &CryptoProvider,
    kx_groups: Vec<&'static dyn SupportedKxGroup>,
) -> Result<Arc<CryptoProvider>, Error> {
    let mut suites = base.cipher_suites.iter();
    let suite = suites.find(|suite| suite.suite() == CipherSuite::TLS13_AES_256_GCM_SHA384);
    let cipher_suites = vec![*suite.ok_or(Error::MissingCipherSuite)?];
    Ok(Arc::new(CryptoProvider { cipher_suites, kx_groups, ..base.clone() }))
}

pub(super) fn server(base: &CryptoProvider) -> Result<ServerConfig, Error> {
    let groups = vec![Scoped::LOGIN, Scoped::WITHDRAWN];
    let key = CertifiedKey::new(vec![PLACEHOLDER.into()], Arc::new(NoKey));
    let mut config = ServerConfig::builder_with_provider(provider(base, groups)?)
        .with_protocol_versions(&[&TLS13])
        .map_err(Error::Tls)?
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(key.into())));
    config.session_storage = Arc::new(NoServerSessionStorage {});
    config.send_tls13_tickets = 0;
    config.max_early_data_size = 0;
    config.send_half_rtt_data = false;
    Ok(config)
}

/// A connector's configuration, or a plain one.
pub(super) fn client(
    base: &CryptoProvider,
    plain: Option<&'static Plain>,
) -> Result<ClientConfig, Error> {
    let group = plain.map_or(Scoped::LOGIN, |plain| plain);
    let mut config = ClientConfig::builder_with_provider(provider(base, vec![group])?)
        .with_protocol_versions(&[&TLS13])
        .map_err(Error::Tls)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(NoCertificate(plain)))
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    config.enable_early_data = false;
    Ok(config)
}

#[derive(Debug)]
struct NoKey;

impl SigningKey for NoKey {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        offered.contains(&NO_SIGNATURE).then(|| Box::new(Self) as _)
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::Anonymous
    }
}

impl Signer for NoKey {
    fn sign(&self, _: &[u8]) -> Result<Vec<u8>, rustls::Error> {
        Ok(PLACEHOLDER.into())
    }

    fn scheme(&self) -> SignatureScheme {
        NO_SIGNATURE
    }
}

/// Accepts any server that got this far, which is safe only beside our group alone.
#[derive(Debug)]
struct NoCertificate(Option<&'static Plain>);

impl Drop for NoCertificate {
    fn drop(&mut self) {
        self.0.inspect(|plain| plain.empty());
    }
}

impl ServerCertVerifier for NoCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![NO_SIGNATURE]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
