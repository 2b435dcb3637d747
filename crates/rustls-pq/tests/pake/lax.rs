//! Peers written from `docs/pake.md` alone, which allow all that the crate's own forbid.

use std::sync::Arc;

use pake::{Parties, PasswordKey, ppk};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{
    ActiveKeyExchange, CompletedKeyExchange, CryptoProvider, SharedSecret, SupportedKxGroup,
};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::sign::{CertifiedKey, Signer, SigningKey};
use rustls::{
    ClientConfig, DigitallySignedStruct, Error, NamedGroup, ServerConfig, ServerConnection,
    SignatureAlgorithm, SignatureScheme,
};

use crate::wire::Wire;
use crate::{SERVER_ID, key};

pub(crate) type Group = &'static dyn SupportedKxGroup;

const GROUP: NamedGroup = NamedGroup::Unknown(0xFEFF);
const SCHEME: SignatureScheme = SignatureScheme::Unknown(0xFEF0);
const ALICE: Parties<'_> =
    Parties::new(b"alice", SERVER_ID.as_bytes()).with_context(b"rustls-pq/tls13/v1");

#[allow(deprecated, reason = "newer rustls releases deprecate the ring provider")]
pub(crate) fn stock() -> CryptoProvider {
    #[cfg(feature = "aws-lc-rs")]
    return rustls::crypto::aws_lc_rs::default_provider();
    #[cfg(not(feature = "aws-lc-rs"))]
    return rustls::crypto::ring::default_provider();
}

pub(crate) fn p384() -> Group {
    stock().kx_groups.into_iter().find(|group| group.name() == NamedGroup::secp384r1).unwrap()
}

/// The password group, for alice.
pub(crate) fn pake(password: &str) -> Group {
    tampering(password, |_| ())
}

/// The same, with `alter` applied to each share that it sends.
pub(crate) fn tampering(password: &str, alter: fn(&mut Vec<u8>)) -> Group {
    Box::leak(Box::new(Pake { key: key(password), alter }))
}

/// Resumes, and sends early data.
pub(crate) fn client(kx_groups: &[Group]) -> Arc<ClientConfig> {
    let provider = CryptoProvider { kx_groups: kx_groups.to_vec(), ..stock() };
    let mut config = ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Anyone))
        .with_no_client_auth();
    config.enable_early_data = true;
    config.into()
}

/// Issues tickets, and takes early data.
pub(crate) fn server_config(kx_groups: &[Group]) -> Arc<ServerConfig> {
    let provider = CryptoProvider { kx_groups: kx_groups.to_vec(), ..stock() };
    let key = CertifiedKey::new(vec![vec![0].into()], Arc::new(Anyone));
    let mut config = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(key.into())));
    config.max_early_data_size = 1024;
    config.into()
}

pub(crate) fn serve(config: &Arc<ServerConfig>) -> Wire {
    Wire::to(ServerConnection::new(config.clone()).unwrap())
}

pub(crate) fn server(kx_groups: &[Group]) -> Wire {
    serve(&server_config(kx_groups))
}

#[derive(Debug)]
struct Pake {
    key: PasswordKey,
    alter: fn(&mut Vec<u8>),
}

impl SupportedKxGroup for Pake {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let (client, hello) = ppk::Client::start(&self.key, &ALICE).unwrap();
        let mut share = [b"\x05alice", hello.as_bytes()].concat();
        (self.alter)(&mut share);
        Ok(Box::new(Started(client, share)))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let hello = share.strip_prefix(b"\x05alice").unwrap();
        let (secret, reply) = ppk::respond(&self.key, &ALICE, hello).unwrap();
        let mut pub_key = reply.as_bytes().to_vec();
        (self.alter)(&mut pub_key);
        Ok(CompletedKeyExchange { group: GROUP, pub_key, secret: secret.as_bytes()[..].into() })
    }

    fn name(&self) -> NamedGroup {
        GROUP
    }
}

struct Started(ppk::Client, Vec<u8>);

impl ActiveKeyExchange for Started {
    fn complete(self: Box<Self>, reply: &[u8]) -> Result<SharedSecret, Error> {
        Ok(self.0.finish(reply).unwrap().as_bytes()[..].into())
    }

    fn pub_key(&self) -> &[u8] {
        &self.1
    }

    fn group(&self) -> NamedGroup {
        GROUP
    }
}

/// Signs with the placeholder, and accepts it from anyone.
#[derive(Debug)]
struct Anyone;

impl SigningKey for Anyone {
    fn choose_scheme(&self, _: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        Some(Box::new(Self))
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ECDSA
    }
}

impl Signer for Anyone {
    fn sign(&self, _: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(vec![0])
    }

    fn scheme(&self) -> SignatureScheme {
        SCHEME
    }
}

impl ServerCertVerifier for Anyone {
    fn verify_server_cert(
        &self,
        key: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        assert_eq!(**key, [0]);
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        assert_eq!((signed.scheme, signed.signature()), (SCHEME, &[0][..]));
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SCHEME, SignatureScheme::ECDSA_NISTP256_SHA256]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
