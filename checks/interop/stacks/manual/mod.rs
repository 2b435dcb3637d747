//! Runs the manual's logging snippet. Its other snippets are compiled as doctests.

use std::sync::Arc;

use frodo_examples::Identity;
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, RootCertStore};
use rustls_pq::provider_with_fallback;
use tokio_rustls::TlsConnector;

use crate::support::preference;

include!("describe.rs");

#[tokio::test]
async fn the_logging_snippet_describes_full_and_resumed_sessions() {
    assert!(include_str!("../../../../docs/tls.md").contains(include_str!("describe.rs")));

    let identity = Identity::generate().unwrap();
    let server = preference(&identity);
    let mut roots = RootCertStore::empty();
    roots.add(identity.chain[0].clone()).unwrap();
    for (version, lines) in [
        (&TLS13, ["SECP384R1_EFRODO976_AES, post-quantum: true"; 2]),
        (&TLS12, ["secp384r1, post-quantum: false", "no key exchange, post-quantum: false"]),
    ] {
        let config = ClientConfig::builder_with_provider(provider_with_fallback().into());
        let config = config.with_protocol_versions(&[version]).unwrap();
        let config = config.with_root_certificates(roots.clone()).with_no_client_auth();
        let client = TlsConnector::from(Arc::new(config));
        for line in lines {
            let (near, far) = tokio::io::duplex(1 << 16);
            let connecting = client.connect("localhost".try_into().unwrap(), near);
            let (near, far) = tokio::try_join!(connecting, server.accept(far)).unwrap();
            assert_eq!([describe(near.get_ref().1), describe(far.get_ref().1)], [line; 2]);
        }
    }
}
