//! The size of the fallback client's hello, and the round trips that it takes.

use std::sync::Arc;

use rustls::client::KeyShareSelector;
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::{ClientConfig, HandshakeKind, NamedGroup};
use rustls_pq::kx_group::{SECP384R1_EFRODO976_AES, X25519_EFRODO640_AES};
use rustls_pq::{FirstFlight, provider, provider_with_fallback};

use crate::support::library::kx_group::{SECP256R1, SECP384R1, X25519};
use crate::support::{
    FRODO976_SHARE, Pair, client_config, curves, hello_size, listed, only, server_config,
};

fn sending(selector: &'static dyn KeyShareSelector) -> Arc<ClientConfig> {
    let mut config = client_config(provider_with_fallback());
    Arc::make_mut(&mut config).kx_selector = selector;
    config
}

fn connect(config: &Arc<ClientConfig>, server: CryptoProvider, group: NamedGroup) -> HandshakeKind {
    Pair::with_configs(config.clone(), server_config(server)).agrees_on(group)
}

#[test]
fn the_hello_is_no_larger_than_stocks() {
    let stock = aws_lc_rs::default_provider();
    // The libraries verify different signatures, and a hello lists those too.
    let signature_verification_algorithms = stock.signature_verification_algorithms;
    let ours = CryptoProvider { signature_verification_algorithms, ..provider_with_fallback() };
    let more_groups = listed(ours.clone()).len() - stock.kx_groups.len();

    // One byte takes the place of a point on P-384.
    let stock = hello_size(&client_config(stock));
    assert_eq!(hello_size(&client_config(ours)), stock + 2 * more_groups - 96);
    assert!(2 * more_groups < 96);
}

#[test]
fn a_server_without_our_groups_gives_stocks_group_for_at_most_one_retry() {
    let ml_kem = aws_lc_rs::kx_group::X25519MLKEM768;
    let lists = [&[ml_kem][..], &[SECP384R1], &[X25519], &[SECP256R1], &[SECP256R1, X25519]];
    for server in lists.map(only).into_iter().chain([curves(), aws_lc_rs::default_provider()]) {
        let server = server_config(server);
        let mut stock = Pair::against(aws_lc_rs::default_provider(), &server);
        stock.run(usize::MAX).unwrap();
        let group = stock.client.negotiated_key_exchange_group().unwrap().name();
        let first = match group {
            NamedGroup::X25519MLKEM768 => HandshakeKind::Full,
            _ => HandshakeKind::FullWithHelloRetryRequest,
        };
        for config in [client_config(provider_with_fallback()), sending(&FirstFlight::Small)] {
            for expected in [first, HandshakeKind::Resumed] {
                let kind = Pair::with_configs(config.clone(), server.clone()).agrees_on(group);
                assert_eq!(kind, expected, "{group:?}");
            }
        }
    }
}

#[test]
fn after_a_frodo_server_the_hello_stays_small() {
    let mut strict = client_config(provider());
    Arc::make_mut(&mut strict).kx_selector = &FirstFlight::Small;
    for config in [client_config(provider_with_fallback()), sending(&FirstFlight::Small), strict] {
        for _ in 0..3 {
            assert!(hello_size(&config) < 2_000);
            let kind = connect(&config, provider(), SECP384R1_EFRODO976_AES.name());
            assert_eq!(kind, HandshakeKind::FullWithHelloRetryRequest);
        }
    }
}

#[test]
fn a_small_hello_offers_ml_kem_beside_a_remembered_curve() {
    let config = sending(&FirstFlight::Small);
    connect(&config, curves(), NamedGroup::secp384r1);
    assert_eq!(connect(&config, curves(), NamedGroup::secp384r1), HandshakeKind::Full);
    let upgraded = aws_lc_rs::default_provider();
    assert_eq!(connect(&config, upgraded, NamedGroup::X25519MLKEM768), HandshakeKind::Full);
}

#[test]
fn a_client_that_expects_frodo_needs_no_retry_and_still_falls_back() {
    let config = sending(&FirstFlight::Frodo);
    assert!((FRODO976_SHARE..FRODO976_SHARE + 400).contains(&hello_size(&config)));
    for (server, group, kind) in [
        (provider(), SECP384R1_EFRODO976_AES, HandshakeKind::Full),
        (curves(), SECP384R1, HandshakeKind::FullWithHelloRetryRequest),
        // It does not lead with a curve that it remembers, but it does with one of our groups.
        (provider(), SECP384R1_EFRODO976_AES, HandshakeKind::Full),
        (
            only(&[X25519_EFRODO640_AES]),
            X25519_EFRODO640_AES,
            HandshakeKind::FullWithHelloRetryRequest,
        ),
        (only(&[X25519_EFRODO640_AES]), X25519_EFRODO640_AES, HandshakeKind::Full),
    ] {
        assert_eq!(connect(&config, server, group.name()), kind, "{group:?}");
    }
}

#[test]
fn a_list_without_our_groups_is_left_to_rustls() {
    for selector in [&FirstFlight::Small, &FirstFlight::Frodo] {
        let mut config = client_config(curves());
        Arc::make_mut(&mut config).kx_selector = selector;
        assert_eq!(connect(&config, curves(), NamedGroup::secp384r1), HandshakeKind::Full);
    }
}
