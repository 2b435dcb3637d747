//! Command-line options.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use clap::Args;
use frodo_examples::{Identity, Result, client_config};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, ServerConfig};
use rustls_pq::{GroupPreference, provider_with_fallback};

const ADDRESS: &str = "127.0.0.1:4433";
const GENERATED_CERTIFICATE: &str = "demo-certificate.pem";
const PASSWORD_VARIABLE: &str = "FRODO_PASSWORD";

/// The name that both sides of a password login know the server by.
pub const SERVER_ID: &str = "frodo example";

/// Which key exchange groups to offer.
#[derive(Args)]
pub struct Groups {
    /// Use only these groups, such as p384_frodo976aes:X25519_EFRODO640_AES [default: the hybrids
    /// of FrodoKEM-976 and -1344]
    #[arg(long, value_parser = rustls_pq::provider_with_groups)]
    group: Option<CryptoProvider>,
}

impl Groups {
    /// A provider that is post-quantum or fails.
    pub fn provider(&self) -> CryptoProvider {
        self.group.clone().unwrap_or_else(rustls_pq::provider)
    }
}

/// What every server takes.
#[derive(Args)]
pub struct ServerOptions {
    /// Where to listen
    #[arg(long, default_value = ADDRESS)]
    pub address: SocketAddr,
    /// The groups.
    #[command(flatten)]
    groups: Groups,
    /// Serve clients that lack these groups too, as stock rustls would
    #[arg(long)]
    fallback: bool,
    /// The certificate chain, in PEM [default: a fresh one for localhost]
    #[arg(long, requires = "key")]
    cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, requires = "cert")]
    key: Option<PathBuf>,
    /// Where to write the fresh certificate, for clients to trust
    #[arg(long, default_value = GENERATED_CERTIFICATE, conflicts_with = "cert")]
    save_cert: PathBuf,
}

impl ServerOptions {
    /// A server with a certificate.
    pub fn config(&self) -> Result<ServerConfig> {
        let identity = self.identity()?;
        let (ours, configure) =
            (self.groups.provider(), |provider| identity.server_config(provider));
        if self.fallback {
            return Ok(
                GroupPreference::build_from(ours, provider_with_fallback(), configure)?.into()
            );
        }
        configure(ours)
    }

    /// Reads the certificate files, or makes a certificate and saves it.
    fn identity(&self) -> Result<Identity> {
        if let (Some(cert), Some(key)) = (&self.cert, &self.key) {
            let key = PrivateKeyDer::from_pem_file(key).map_err(about(key))?;
            return Ok(Identity { chain: certificates(cert)?, key });
        }
        let identity = Identity::generate()?;
        let pem = pem::encode(&pem::Pem::new("CERTIFICATE", &*identity.chain[0]));
        std::fs::write(&self.save_cert, pem).map_err(about(&self.save_cert))?;
        Ok(identity)
    }
}

/// What every client takes.
#[derive(Args)]
pub struct ClientOptions {
    /// Where to connect
    #[arg(long, default_value = ADDRESS)]
    pub address: SocketAddr,
    /// The name in the server's certificate
    #[arg(long, default_value = "localhost")]
    pub name: String,
    /// The groups.
    #[command(flatten)]
    groups: Groups,
    /// The certificates to trust, in PEM
    #[arg(long, default_value = GENERATED_CERTIFICATE)]
    ca: PathBuf,
}

impl ClientOptions {
    /// A client that checks the server's certificate.
    pub fn config(&self) -> Result<ClientConfig> {
        client_config(self.groups.provider(), &certificates(&self.ca)?)
    }
}

/// A user and a password, in place of a certificate.
#[derive(Args)]
pub struct Login {
    /// Use no certificate: this user logs in with the password in FRODO_PASSWORD
    #[arg(long, conflicts_with = "group")]
    user: Option<String>,
}

impl Login {
    /// The user and password, if asked for. Unlike a command line, the environment is private.
    pub fn user_and_password(&self) -> Result<Option<(&str, String)>> {
        let Some(user) = &self.user else { return Ok(None) };
        let password = std::env::var(PASSWORD_VARIABLE)
            .map_err(|_| format!("--user needs a password in {PASSWORD_VARIABLE}"))?;
        Ok(Some((user, password)))
    }
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let found = CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect::<std::result::Result<Vec<_>, _>>);
    let found = found.map_err(about(path))?;
    if found.is_empty() {
        return Err(about(path)("it holds no PEM certificate").into());
    }
    Ok(found)
}

fn about<E: std::fmt::Display>(path: &Path) -> impl FnOnce(E) -> String {
    move |error| format!("{}: {error}", path.display())
}
