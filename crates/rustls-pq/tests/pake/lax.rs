//! Peers written from `docs/pake-protocol.md` alone, which allow all that the crate's own forbid.

use std::sync::Arc;

use pake::augmented::{self, Verifier};
use pake::{Parties, PasswordKey, ppk};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{KeyShareSelection, KeyShareSelector};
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
use crate::{SERVER_ID, key, verifier};

pub(crate) type Group = &'static dyn SupportedKxGroup;

const GROUP: NamedGroup = NamedGroup::Unknown(0xFEFE);
const SCHEME: SignatureScheme = SignatureScheme::Unknown(0xFEF0);
const ALICE: Parties<'_> =
    Parties::new(b"alice", SERVER_ID.as_bytes()).with_context(b"rustls-pq/tls13/v2");

#[allow(deprecated, reason = "newer rustls releases deprecate the ring provider")]
pub(crate) fn stock() -> CryptoProvider {
    #[cfg(feature = "aws-lc-rs")]
    return rustls::crypto::aws_lc_rs::default_provider();
    #[cfg(not(feature = "aws-lc-rs"))]
    return rustls::crypto::ring::default_provider();
}

fn curve(name: NamedGroup) -> Group {
    stock().kx_groups.into_iter().find(|group| group.name() == name).unwrap()
}

pub(crate) fn p384() -> Group {
    curve(NamedGroup::secp384r1)
}

/// The password group, for alice.
pub(crate) fn pake(password: &str) -> Group {
    tampering(password, |_| ())
}

/// The same, with `alter` applied to each share that it sends.
pub(crate) fn tampering(password: &str, alter: fn(&mut Vec<u8>)) -> Group {
    let (key, verifier) = (key(password), verifier("alice", password));
    Box::leak(Box::new(Augmented { key, verifier, alter }))
}

/// Alice's client of version 1, which never expects an answer.
pub(crate) fn withdrawn() -> Group {
    Box::leak(Box::new(Withdrawn(Vec::new())))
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

/// Sends a share for each of its first two groups.
pub(crate) fn client_with_two_shares(kx_groups: &[Group]) -> Arc<ClientConfig> {
    #[derive(Debug)]
    struct Both;
    impl KeyShareSelector for Both {
        fn select_key_shares(&self, _: Option<usize>, _: &[Group]) -> KeyShareSelection {
            KeyShareSelection::new().with(0).with(1)
        }
    }
    let mut config = Arc::unwrap_or_clone(client(kx_groups));
    config.kx_selector = &Both;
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
struct Withdrawn(Vec<u8>);

impl SupportedKxGroup for Withdrawn {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let parties = ALICE.with_context(b"rustls-pq/tls13/v1");
        let (_, hello) = ppk::Client::start(&key("right"), &parties).unwrap();
        Ok(Box::new(Self([b"\x05alice", hello.as_bytes()].concat())))
    }

    fn name(&self) -> NamedGroup {
        self.group()
    }
}

impl ActiveKeyExchange for Withdrawn {
    fn complete(self: Box<Self>, _: &[u8]) -> Result<SharedSecret, Error> {
        panic!("version 1 was answered")
    }

    fn pub_key(&self) -> &[u8] {
        &self.0
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::Unknown(0xFEFF)
    }
}

#[derive(Debug)]
struct Augmented {
    key: PasswordKey,
    verifier: Verifier,
    alter: fn(&mut Vec<u8>),
}

impl SupportedKxGroup for Augmented {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let x25519 = curve(NamedGroup::X25519).start()?;
        let (client, hello) = augmented::Client::start(&self.key, &ALICE).unwrap();
        let mut share = [x25519.pub_key(), b"\x05alice", hello.as_bytes()].concat();
        assert_eq!(share.len(), 1921 + 5);
        (self.alter)(&mut share);
        Ok(Box::new(StartedAugmented(x25519, client, share)))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let x25519 = curve(NamedGroup::X25519).start_and_complete(&share[..32])?;
        let hello = share[32..].strip_prefix(b"\x05alice").unwrap();
        let (server, reply) = augmented::Server::respond(&self.verifier, &ALICE, hello).unwrap();
        let mut pub_key = [&x25519.pub_key, reply.as_bytes()].concat();
        assert_eq!(pub_key.len(), 4288);
        (self.alter)(&mut pub_key);
        let secret = [x25519.secret.secret_bytes(), pake::augmented::key_for_tls(&server)].concat();
        Ok(CompletedKeyExchange { group: GROUP, pub_key, secret: secret.into() })
    }

    fn name(&self) -> NamedGroup {
        GROUP
    }
}

struct StartedAugmented(Box<dyn ActiveKeyExchange>, augmented::Client, Vec<u8>);

impl ActiveKeyExchange for StartedAugmented {
    /// After a bad tag it goes on under X25519 alone, as a client with no password would try to.
    fn complete(self: Box<Self>, reply: &[u8]) -> Result<SharedSecret, Error> {
        let x25519 = self.0.complete(&reply[..32])?;
        let Ok((key, _)) = self.1.finish(&reply[32..]) else { return Ok(x25519) };
        Ok([x25519.secret_bytes(), key.as_bytes()].concat().into())
    }

    fn pub_key(&self) -> &[u8] {
        &self.2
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
