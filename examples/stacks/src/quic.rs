//! quinn configurations that withstand large key shares.

use std::sync::Arc;

use quinn::TransportConfig;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};

use crate::Result;

const PROTOCOL: &[u8] = b"echo";

/// quinn holds at most this much handshake data beyond a lost packet, and closes the connection on
/// more. Its default of 16 KiB is less than a 1344 share; this covers any TLS message.
const CRYPTO_BUFFER: usize = 64 * 1024;

fn transport() -> Arc<TransportConfig> {
    let mut transport = TransportConfig::default();
    transport.crypto_buffer_size(CRYPTO_BUFFER);
    transport.into()
}

/// A QUIC server around a TLS one.
pub fn server_config(mut tls: rustls::ServerConfig) -> Result<quinn::ServerConfig> {
    tls.alpn_protocols = vec![PROTOCOL.to_vec()];
    let mut config = quinn::ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls)?));
    config.transport_config(transport());
    Ok(config)
}

/// A QUIC client around a TLS one.
pub fn client_config(mut tls: rustls::ClientConfig) -> Result<quinn::ClientConfig> {
    tls.alpn_protocols = vec![PROTOCOL.to_vec()];
    let mut config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
    config.transport_config(transport());
    Ok(config)
}
