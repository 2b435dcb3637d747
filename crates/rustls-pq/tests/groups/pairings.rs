//! Every client of this crate against every server, with the lists of earlier releases among them.

use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::{HandshakeKind, NamedGroup};
use rustls_pq::kx_group::{self, SECP384R1_EFRODO976_AES, X25519_EFRODO640_AES};
use rustls_pq::{
    is_post_quantum, provider, provider_with_fallback, provider_with_fallback_from,
    provider_with_groups,
};

use crate::support::library::kx_group::{SECP256R1, SECP384R1, X25519};
use crate::support::{Group, P384, P521, Pair, WEAKER, curves, only, preference};

const ML_KEM: Group = aws_lc_rs::kx_group::X25519MLKEM768;

/// A provider that has the 976 hybrid.
struct Party {
    name: &'static str,
    provider: CryptoProvider,
    /// How it gets that hybrid as a client.
    way_to_frodo: HandshakeKind,
}

impl Party {
    fn has(&self, group: Group) -> bool {
        self.provider.kx_groups.iter().any(|listed| listed.name() == group.name())
    }
}

fn released(before: &[Group], hybrids: &[&[u16]], after: &[Group]) -> CryptoProvider {
    let find = |code: u16| *kx_group::ALL.iter().find(|group| group.name() == code.into()).unwrap();
    let hybrids = Vec::from_iter(hybrids.concat().into_iter().map(find));
    only(&[before, &hybrids, after].concat())
}

fn parties() -> Vec<Party> {
    let (first, second) = (&[&P384[..], &WEAKER][..], &[&P384, &WEAKER[..], P521][..]);
    let at_once = [
        ("provider", provider()),
        ("a list", provider_with_groups("p384_efrodo976aes x25519_frodo640aes").unwrap()),
        ("979a216's provider", released(&[], first, &[])),
        ("979a216's fallback", released(&[], first, &[ML_KEM, X25519, SECP256R1])),
        ("979a216's fallback on ring", released(&[], first, &[X25519, SECP256R1])),
        ("26eacb6's provider", released(&[], second, &[])),
        ("26eacb6's 976 or 1344", released(&[], &[&P384, P521], &[])),
    ];
    let after_a_retry = [
        ("fallback", provider_with_fallback()),
        ("fallback on aws-lc-rs", provider_with_fallback_from(aws_lc_rs::default_provider())),
        ("fallback on curves", provider_with_fallback_from(curves())),
        ("a list with ML-KEM", provider_with_groups("p384_efrodo976aes X25519MLKEM768").unwrap()),
        ("26eacb6's fallback", released(&[ML_KEM, SECP384R1], second, &[X25519, SECP256R1])),
    ];
    let party = |way_to_frodo| move |(name, provider)| Party { name, provider, way_to_frodo };
    let after_a_retry = after_a_retry.map(party(HandshakeKind::FullWithHelloRetryRequest));
    at_once.map(party(HandshakeKind::Full)).into_iter().chain(after_a_retry).collect()
}

#[test]
fn two_providers_agree_on_ml_kem_if_both_have_it_and_else_on_the_976_hybrid() {
    for client in parties() {
        for server in parties() {
            println!("{} to {}", client.name, server.name);
            let (group, way) = match client.has(ML_KEM) && server.has(ML_KEM) {
                true => (ML_KEM, HandshakeKind::Full),
                false => (SECP384R1_EFRODO976_AES, client.way_to_frodo),
            };
            let mut pair = Pair::new(client.provider.clone(), server.provider);
            assert_eq!(pair.agrees_on(group.name()), way);
        }
    }
}

#[test]
fn a_preference_gives_every_provider_the_976_hybrid() {
    for Party { name, provider, way_to_frodo } in parties() {
        let way = Pair::against(provider, &preference()).agrees_on(SECP384R1_EFRODO976_AES.name());
        assert_eq!(way, way_to_frodo, "{name}");
    }
}

#[test]
fn a_base_that_lacks_a_curve_never_leads_to_a_classical_group() {
    for base in [only(&[SECP384R1, SECP256R1]), only(&[X25519, SECP256R1]), only(&[SECP256R1])] {
        let partial = provider_with_fallback_from(base);
        let others = parties().into_iter().filter(|party| party.has(SECP256R1));
        for other in others.map(|party| party.provider).chain([partial.clone()]) {
            for (client, server) in [(&partial, &other), (&other, &partial)] {
                let mut pair = Pair::new(client.clone(), server.clone());
                pair.run(usize::MAX).unwrap();
                let group = pair.client.negotiated_key_exchange_group().unwrap();
                assert!(is_post_quantum(group.name()), "{group:?}");
            }
        }
    }
}

/// The manual's pitfall, and the ways around it.
#[test]
fn a_plain_rustls_server_ranks_p384_above_frodo() {
    let peer = || only(&[SECP384R1_EFRODO976_AES, X25519, SECP256R1, SECP384R1]);
    Pair::new(peer(), provider_with_fallback()).agrees_on(NamedGroup::secp384r1);
    Pair::against(peer(), &preference()).agrees_on(SECP384R1_EFRODO976_AES.name());

    Pair::new(provider_with_fallback(), peer()).agrees_on(NamedGroup::secp384r1);
    Pair::new(provider(), peer()).agrees_on(SECP384R1_EFRODO976_AES.name());
}

#[test]
fn a_server_with_only_a_weaker_hybrid_gives_that_and_not_a_curve() {
    let server = only(&[X25519, SECP256R1, X25519_EFRODO640_AES]);
    Pair::new(provider_with_fallback(), server).agrees_on(X25519_EFRODO640_AES.name());
}

#[test]
fn a_fallback_list_without_ml_kem_and_p384_agrees_on_frodo_and_not_on_the_blank() {
    let mut trimmed = provider_with_fallback();
    trimmed.kx_groups.retain(|group| ![ML_KEM.name(), SECP384R1.name()].contains(&group.name()));
    let whole = provider_with_fallback();
    for (client, server) in [(&whole, &trimmed), (&trimmed, &whole), (&trimmed, &trimmed)] {
        Pair::new(client.clone(), server.clone()).agrees_on(SECP384R1_EFRODO976_AES.name());
    }
}
