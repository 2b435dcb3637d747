use std::sync::Arc;

use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{ClientConfig, RootCertStore, ServerConfig};

type Identity = (Vec<CertificateDer<'static>>, PrivateKeyDer<'static>);
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn server(clients: RootCertStore, (chain, key): Identity) -> Result<Arc<ServerConfig>> {
    let signatures = rustls_pq::provider().into();
    let verifier = WebPkiClientVerifier::builder_with_provider(clients.into(), signatures).build()?;
    let preference = rustls_pq::GroupPreference::build(|provider| {
        ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(verifier)
            .with_single_cert(chain, key)
    })?;
    Ok(preference.into())
}

fn client(servers: RootCertStore, (chain, key): Identity) -> Result<ClientConfig> {
    Ok(ClientConfig::builder_with_provider(rustls_pq::provider_with_fallback().into())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(servers)
        .with_client_auth_cert(chain, key)?)
}
