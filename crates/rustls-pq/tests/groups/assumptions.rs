//! What the small hello and the preference assume of rustls, which it does not document.
//!
//! `checks/run rustls-versions` breaks each assumption in a copy of rustls. The test that names it
//! must then fail, and the last test must still pass.

use std::sync::{Arc, Mutex, Weak};

use rustls::crypto::aws_lc_rs::kx_group::X25519MLKEM768;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls::{HandshakeKind, ServerConfig};
use rustls_pq::kx_group::SECP384R1_EFRODO976_AES as FRODO;
use rustls_pq::{provider, provider_with_fallback};

use crate::support::library::kx_group::{SECP384R1, X25519};
use crate::support::{
    Pair, client_config, configure_server, deliver, flight, hello_size, listed, only, preference,
    server_config,
};

#[test]
fn rustls_starts_the_first_group_without_asking_if_it_is_usable() {
    assert!(hello_size(&client_config(provider_with_fallback())) < 2_000);
}

#[test]
fn rustls_finds_the_remembered_group_by_name_alone() {
    let client = client_config(provider_with_fallback());
    Pair::with_configs(client.clone(), server_config(provider())).agrees_on(FRODO.name());
    assert!(hello_size(&client) < 2_000);
}

#[test]
fn rustls_lists_only_usable_groups() {
    let listed = listed(provider_with_fallback());
    assert_eq!(listed.iter().filter(|&&group| FRODO.name() == group.into()).count(), 1);
}

#[test]
fn rustls_retries_only_with_a_usable_group() {
    let way = Pair::new(provider_with_fallback(), provider()).agrees_on(FRODO.name());
    assert_eq!(way, HandshakeKind::FullWithHelloRetryRequest);
}

#[test]
fn rustls_resolves_the_certificate_and_then_chooses_among_usable_groups() {
    Pair::against(only(&[SECP384R1, FRODO]), &preference()).agrees_on(FRODO.name());
}

#[test]
fn rustls_holds_the_resolved_key_until_it_has_run_the_group() {
    Pair::against(provider(), &preference()).agrees_on(FRODO.name());
}

#[test]
fn rustls_drops_the_resolved_key_when_it_asks_for_a_retry() {
    #[derive(Debug)]
    struct Spy(Arc<dyn ResolvesServerCert>, Mutex<Option<Weak<CertifiedKey>>>);

    impl ResolvesServerCert for Spy {
        fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
            let key = Arc::new(CertifiedKey::clone(&*self.0.resolve(hello)?));
            *self.1.lock().unwrap() = Some(Arc::downgrade(&key));
            Some(key)
        }
    }

    let mut server: ServerConfig = configure_server(only(&[FRODO])).unwrap();
    let spy = Arc::new(Spy(server.cert_resolver, Mutex::new(None)));
    server.cert_resolver = spy.clone();
    let mut pair = Pair::against(only(&[X25519, FRODO]), &server.into());
    deliver(&flight(&mut pair.client), &mut pair.server).unwrap();
    assert_eq!(spy.1.lock().unwrap().as_ref().unwrap().strong_count(), 0);
}

#[test]
fn whatever_rustls_does_parties_that_share_frodo_get_it_or_fail() {
    let with_curves = only(&[X25519, SECP384R1, FRODO]);
    for (client, server) in [
        (provider_with_fallback(), preference()),
        (provider_with_fallback(), server_config(only(&[X25519, FRODO]))),
        (with_curves, preference()),
        (only(&[X25519MLKEM768, FRODO]), preference()),
    ] {
        let client = client_config(client);
        for _ in 0..3 {
            let mut pair = Pair::with_configs(client.clone(), server.clone());
            if pair.run(usize::MAX).is_ok() {
                pair.agrees_on(FRODO.name());
            }
        }
    }
}
