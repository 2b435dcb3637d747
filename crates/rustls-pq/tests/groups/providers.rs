//! What each provider negotiates with each kind of peer.

use std::sync::atomic::{AtomicUsize, Ordering};

use rustls::crypto::{ActiveKeyExchange, SupportedKxGroup, aws_lc_rs};
use rustls::{CipherSuite, Error, HandshakeKind, NamedGroup, PeerIncompatible};
use rustls_pq::kx_group::{self, SECP384R1_EFRODO976_AES};
use rustls_pq::{
    is_post_quantum, provider, provider_from, provider_with_fallback, provider_with_fallback_from,
};

use crate::support::library::kx_group::{SECP256R1, SECP384R1, X25519};
use crate::support::{BLANK, P384, P521, Pair, WEAKER, X448, curves, listed, only, stock};

const REFUSAL: Error = Error::PeerIncompatible(PeerIncompatible::NoKxGroupsInCommon);

#[test]
fn the_lists_are_pinned() {
    let recommended = [&P384, P521, X448].concat();
    assert_eq!(listed(provider()), recommended);
    let with_fallback = [&[0x11EC], &recommended[..], &WEAKER, &[0x0018, 0x001D, 0x0017, BLANK]];
    assert_eq!(listed(provider_with_fallback()), with_fallback.concat());
    assert!(
        provider_with_fallback().kx_groups.len() <= rustls::client::KeyShareSelection::CAPACITY
    );
    assert!(provider().cipher_suites.iter().all(|suite| suite.tls13().is_some()));
    assert_eq!(provider_with_fallback().cipher_suites.len(), stock().cipher_suites.len());
}

#[test]
fn the_strict_provider_gets_its_first_group_and_suite_without_a_retry() {
    for server in [provider(), provider_with_fallback()] {
        let mut pair = Pair::new(provider(), server);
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
    for peer in [curves, stock] {
        for mut pair in [Pair::new(provider(), peer()), Pair::new(peer(), provider())] {
            assert_eq!(pair.run(usize::MAX), Err(REFUSAL));
            assert!(pair.server.negotiated_key_exchange_group().is_none());
        }
    }
}

#[test]
fn the_strict_provider_takes_the_976_and_1344_hybrids_and_nothing_else() {
    let mut taken = Vec::new();
    for &group in kx_group::ALL.iter().chain(&aws_lc_rs::default_provider().kx_groups) {
        let (policy, peer) = (provider, || only(&[group]));
        let outcomes = [Pair::new(policy(), peer()), Pair::new(peer(), policy())]
            .map(|mut pair| pair.run(usize::MAX));
        if outcomes == [Ok(()), Ok(())] {
            taken.push(kx_group::name_of(group.name()).unwrap().to_owned());
        } else {
            assert_eq!(outcomes, [Err(REFUSAL), Err(REFUSAL)], "{group:?}");
        }
    }
    let levels = [
        ("SECP384R1", 976),
        #[cfg(feature = "aws-lc-rs")]
        ("SECP521R1", 1344),
        #[cfg(feature = "x448")]
        ("X448", 976),
    ];
    let expected = levels.iter().flat_map(|(curve, n)| {
        [("E", "AES"), ("E", "SHAKE"), ("", "AES"), ("", "SHAKE")]
            .map(|(unsalted, generator)| format!("{curve}_{unsalted}FRODO{n}_{generator}"))
    });
    assert_eq!(taken, expected.collect::<Vec<_>>());
}

#[test]
fn the_fallback_serves_classical_peers_and_says_so() {
    for curve in [SECP384R1, X25519, SECP256R1] {
        Pair::new(provider_with_fallback(), only(&[curve])).agrees_on(curve.name());
        Pair::new(only(&[curve]), provider_with_fallback()).agrees_on(curve.name());
        assert!(!is_post_quantum(curve.name()));
    }
}

#[test]
fn the_fallback_gets_ml_kem_from_stock_rustls_on_any_base() {
    for ours in [provider_with_fallback(), provider_with_fallback_from(curves())] {
        let theirs = aws_lc_rs::default_provider();
        Pair::new(ours.clone(), theirs.clone()).agrees_on(NamedGroup::X25519MLKEM768);
        Pair::new(theirs, ours).agrees_on(NamedGroup::X25519MLKEM768);
    }
}

#[test]
fn a_base_provider_supplies_the_curves() {
    #[derive(Debug)]
    struct Counted(AtomicUsize);

    impl SupportedKxGroup for Counted {
        fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
            self.0.fetch_add(1, Ordering::Relaxed);
            SECP384R1.start()
        }

        fn name(&self) -> NamedGroup {
            NamedGroup::secp384r1
        }
    }

    static CURVE: Counted = Counted(AtomicUsize::new(0));
    let server = provider();
    let mut base = only(&[&CURVE]);
    base.cipher_suites.reverse();
    let strict = provider_from(base.clone());
    assert_eq!(strict.cipher_suites[0].suite(), CipherSuite::TLS13_AES_256_GCM_SHA384);
    assert!(std::ptr::addr_eq(strict.kx_groups[0], provider_from(base).kx_groups[0]), "made twice");

    Pair::new(strict.clone(), server).agrees_on(SECP384R1_EFRODO976_AES.name());
    assert_eq!(CURVE.0.load(Ordering::Relaxed), 1);
    assert_eq!(listed(strict), P384);
}

#[test]
fn a_fallback_list_that_is_filtered_by_a_policy_stays_sound() {
    let policies: [fn(NamedGroup) -> bool; 4] =
        [is_post_quantum, kx_group::is_hybrid, kx_group::is_frodokem, |group| {
            kx_group::level(group) >= Some(3)
        }];
    for policy in policies {
        let mut filtered = provider_with_fallback();
        filtered.kx_groups.retain(|group| policy(group.name()));
        // A server may refuse a hello that has a share of a group that it does not list.
        assert_eq!(listed(filtered.clone()).last(), Some(&BLANK));
        Pair::new(filtered.clone(), provider()).agrees_on(SECP384R1_EFRODO976_AES.name());
        assert_eq!(Pair::new(filtered, curves()).run(usize::MAX), Err(REFUSAL));
    }
}

#[test]
fn the_blank_never_completes() {
    let mut blank = provider_with_fallback();
    blank.kx_groups.retain(|group| group.name() == BLANK.into());
    assert_eq!(Pair::new(blank.clone(), blank.clone()).run(usize::MAX), Err(REFUSAL));
    assert!(blank.kx_groups[0].start().unwrap().complete(&[0]).is_err());
}
