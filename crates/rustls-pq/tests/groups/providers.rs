//! What each provider negotiates with each kind of peer.

use std::sync::atomic::{AtomicUsize, Ordering};

use rustls::crypto::{ActiveKeyExchange, CryptoProvider, SupportedKxGroup};
use rustls::server::Acceptor;
use rustls::{CipherSuite, Error, HandshakeKind, NamedGroup, PeerIncompatible};
use rustls_pq::kx_group::{self, SECP384R1_EFRODO976_AES, X25519_EFRODO640_AES};
use rustls_pq::{
    GroupPreference, is_post_quantum, provider, provider_from, provider_with_fallback,
    provider_with_fallback_from,
};

use crate::support::library::kx_group::{SECP256R1, SECP384R1, X25519};
use crate::support::{Pair, client, client_config, flight, only, server_config, stock};

/// The best that stock rustls does on this library.
const STOCK_BEST: NamedGroup =
    if cfg!(feature = "aws-lc-rs") { NamedGroup::X25519MLKEM768 } else { NamedGroup::X25519 };

fn code_points(provider: &CryptoProvider) -> Vec<u16> {
    provider.kx_groups.iter().map(|group| group.name().into()).collect()
}

fn classical() -> CryptoProvider {
    only(&[SECP384R1, X25519, SECP256R1])
}

#[test]
fn the_lists_are_pinned() {
    let mut expected = vec![
        0xFE07, 0xFE0A, 0xFE2A, 0xFE2D, 0xFE02, 0xFE05, 0xFE25, 0xFE28, 0xFE01, 0xFE04, 0xFE24,
        0xFE27, 0xFEE5, 0xFEE7, 0xFEE1, 0xFEE3,
    ];
    assert_eq!(code_points(&provider()), expected);
    expected.extend(cfg!(feature = "aws-lc-rs").then_some(0x11EC));
    expected.extend([0x001D, 0x0017]);
    assert_eq!(code_points(&provider_with_fallback()), expected);
    assert!(provider().cipher_suites.iter().all(|suite| suite.tls13().is_some()));
    assert_eq!(provider_with_fallback().cipher_suites.len(), stock().cipher_suites.len());
}

#[test]
fn the_strict_provider_gets_its_first_group_and_suite_without_a_retry() {
    for (client, server) in [
        (provider(), provider()),
        (provider(), provider_with_fallback()),
        (provider_with_fallback(), provider()),
    ] {
        let mut pair = Pair::new(client, server);
        assert_eq!(pair.agrees_on(SECP384R1_EFRODO976_AES.name()), HandshakeKind::Full);
        let suite = pair.client.negotiated_cipher_suite().unwrap().suite();
        assert_eq!(suite, CipherSuite::TLS13_AES_256_GCM_SHA384);
    }
}

#[test]
fn the_providers_hybrids_are_the_named_ones() {
    for (&listed, &named) in provider().kx_groups.iter().zip(kx_group::ALL) {
        Pair::new(only(&[listed]), only(&[named])).agrees_on(named.name());
    }
}

#[test]
fn the_strict_provider_refuses_peers_without_our_groups() {
    for peer in [classical, stock] {
        for mut pair in [Pair::new(provider(), peer()), Pair::new(peer(), provider())] {
            let refusal = Error::PeerIncompatible(PeerIncompatible::NoKxGroupsInCommon);
            assert_eq!(pair.run(usize::MAX), Err(refusal));
            assert!(pair.server.negotiated_key_exchange_group().is_none());
        }
    }
}

#[test]
fn the_fallback_serves_classical_peers_and_says_so() {
    for (peer, group) in [(classical(), X25519.name()), (only(&[SECP256R1]), SECP256R1.name())] {
        Pair::new(provider_with_fallback(), peer.clone()).agrees_on(group);
        Pair::new(peer, provider_with_fallback()).agrees_on(group);
        assert!(!is_post_quantum(group));
    }
}

#[test]
fn the_fallback_gets_ml_kem_from_a_peer_that_offers_it() {
    let mut peer = stock();
    // Older rustls releases list it last unless a feature says otherwise.
    peer.kx_groups.sort_by_key(|group| group.name() != STOCK_BEST);
    Pair::new(provider_with_fallback(), stock()).agrees_on(STOCK_BEST);
    Pair::new(peer, provider_with_fallback()).agrees_on(STOCK_BEST);
}

#[test]
fn two_fallback_providers_stay_post_quantum() {
    // Whether this rustls ranks ML-KEM above the client's order, as it does from 0.23.49.
    let mut probe = Pair::new(only(&[&[X25519], &stock().kx_groups[..]].concat()), stock());
    probe.run(usize::MAX).unwrap();
    let ranked = probe.server.negotiated_key_exchange_group().unwrap().name();
    let expected = if is_post_quantum(ranked) { ranked } else { SECP384R1_EFRODO976_AES.name() };
    Pair::new(provider_with_fallback(), provider_with_fallback()).agrees_on(expected);
}

#[test]
fn the_fallback_does_not_lose_to_p384() {
    let peer = || only(&[X25519_EFRODO640_AES, X25519, SECP256R1, SECP384R1]);
    Pair::new(peer(), provider_with_fallback()).agrees_on(X25519_EFRODO640_AES.name());
    Pair::new(provider_with_fallback(), peer()).agrees_on(X25519_EFRODO640_AES.name());
}

#[test]
fn a_base_provider_supplies_the_curves() {
    #[derive(Debug)]
    struct Counted(AtomicUsize);

    impl SupportedKxGroup for Counted {
        fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
            self.0.fetch_add(1, Ordering::Relaxed);
            X25519.start()
        }

        fn name(&self) -> NamedGroup {
            NamedGroup::X25519
        }
    }

    static CURVE: Counted = Counted(AtomicUsize::new(0));
    let server = provider();
    let mut base = only(&[&CURVE]);
    base.cipher_suites.reverse();
    let (strict, lenient) = (provider_from(base.clone()), provider_with_fallback_from(base));
    assert!(strict.kx_groups.iter().all(|group| format!("{group:?}").starts_with("X25519 + ")));
    assert_eq!(code_points(&lenient), [code_points(&strict), vec![0x001D]].concat());
    assert_eq!(strict.cipher_suites[0].suite(), CipherSuite::TLS13_AES_256_GCM_SHA384);
    assert!(std::ptr::addr_eq(strict.kx_groups[0], lenient.kx_groups[0]), "made twice");

    Pair::new(strict, server).agrees_on(X25519_EFRODO640_AES.name());
    assert_eq!(CURVE.0.load(Ordering::Relaxed), 1);
}

#[test]
fn a_preference_gives_our_groups_to_whoever_lists_one() {
    let preference = GroupPreference::new(server_config(provider()), server_config(stock()));
    let preference = preference.unwrap();
    let ours_last = only(&[&stock().kx_groups[..], &[X25519_EFRODO640_AES]].concat());
    for (peer, expected) in [
        (provider_with_fallback(), SECP384R1_EFRODO976_AES.name()),
        (ours_last, X25519_EFRODO640_AES.name()),
        (only(&[SECP384R1]), NamedGroup::secp384r1),
        (only(&[kx_group::EFRODO640_AES, X25519]), NamedGroup::X25519),
    ] {
        accept(&preference, peer).agrees_on(expected);
    }
}

#[test]
fn a_preference_falls_back_if_no_cipher_suite_is_shared() {
    let (mut preferred, mut peer) = (provider(), only(&[X25519_EFRODO640_AES, X25519]));
    let suite = preferred.cipher_suites[0];
    preferred.cipher_suites = vec![suite];
    peer.cipher_suites.retain(|other| *other != suite);
    let preference = GroupPreference::new(server_config(preferred), server_config(stock()));
    accept(&preference.unwrap(), peer).agrees_on(NamedGroup::X25519);
}

#[test]
fn a_preference_refuses_a_configuration_that_would_defeat_it() {
    let lenient = server_config(provider_with_fallback());
    let error = GroupPreference::new(lenient, server_config(stock())).unwrap_err();
    assert!(error.to_string().contains("lists X25519"), "{error}");
}

fn accept(preference: &GroupPreference, peer: CryptoProvider) -> Pair {
    let mut client = client(client_config(peer));
    let mut hello = &flight(&mut client)[..];
    let mut acceptor = Acceptor::default();
    let accepted = loop {
        assert_ne!(acceptor.read_tls(&mut hello).unwrap(), 0);
        if let Some(accepted) = acceptor.accept().unwrap() {
            break accepted;
        }
    };
    let config = preference.config_for(&accepted.client_hello());
    Pair { client, server: accepted.into_connection(config).unwrap().into() }
}
