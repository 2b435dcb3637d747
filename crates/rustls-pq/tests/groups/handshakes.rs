//! Whole handshakes: plain, retried, resumed and fragmented.

use rustls::{Error, HandshakeKind, PeerIncompatible};
use rustls_pq::kx_group::{self, EFRODO1344_AES, X25519_EFRODO640_AES};
use rustls_pq::{HybridGroup, KemGroup, Renumbered};

use crate::support::library::kx_group::X25519;
use crate::support::{Group, Pair, client_config, deliver, flight, only, server_config};

#[test]
fn every_group_completes_a_handshake_and_resumes_with_a_fresh_exchange() {
    for &group in kx_group::ALL {
        let (client, server) = (client_config(only(&[group])), server_config(only(&[group])));
        for kind in [HandshakeKind::Full, HandshakeKind::Resumed] {
            let mut pair = Pair::with_configs(client.clone(), server.clone());
            assert_eq!(pair.agrees_on(group.name()), kind, "{group:?}");
        }
    }
}

#[test]
fn a_retry_leads_into_every_group() {
    for &group in kx_group::ALL {
        let kind = Pair::new(only(&[X25519, group]), only(&[group])).agrees_on(group.name());
        assert_eq!(kind, HandshakeKind::FullWithHelloRetryRequest, "{group:?}");
    }
}

#[test]
fn a_retry_leads_from_one_of_our_groups_to_another() {
    let mut pair = Pair::new(rustls_pq::provider(), only(&[kx_group::SECP384R1_FRODO976_AES]));
    let kind = pair.agrees_on(kx_group::SECP384R1_FRODO976_AES.name());
    assert_eq!(kind, HandshakeKind::FullWithHelloRetryRequest);
}

#[test]
fn a_21_kb_hello_may_arrive_a_byte_at_a_time() {
    let mut pair = Pair::new(only(&[EFRODO1344_AES]), only(&[EFRODO1344_AES]));
    let hello = flight(&mut pair.client);
    assert!(hello.len() > 21_520);
    for byte in hello {
        assert!(!pair.server.wants_write());
        deliver(&[byte], &mut pair.server).unwrap();
    }
    pair.run(1).unwrap();
    pair.agrees_on(EFRODO1344_AES.name());
}

#[test]
fn callers_build_groups_of_their_own() {
    static PURE: KemGroup<frodo::FrodoKem976Aes> = KemGroup::new(0xFED0);
    static HYBRID: HybridGroup<frodo::EFrodoKem1344Aes> = HybridGroup::new(X25519, 0xFED1);
    for (group, code_point) in [(&PURE as Group, 0xFED0), (&HYBRID, 0xFED1)] {
        Pair::new(only(&[group]), only(&[group])).agrees_on(code_point.into());
    }
}

#[test]
fn a_renumbered_group_is_the_same_exchange_under_its_new_number_only() {
    static MOVED: Renumbered = Renumbered::new(X25519_EFRODO640_AES, 0x2F80);
    static PEER: HybridGroup<frodo::EFrodoKem640Aes> = HybridGroup::new(X25519, 0x2F80);
    Pair::new(only(&[&MOVED]), only(&[&PEER])).agrees_on(0x2F80.into());
    Pair::new(only(&[&PEER]), only(&[&MOVED])).agrees_on(0x2F80.into());
    assert_eq!(
        Pair::new(only(&[&MOVED]), only(&[X25519_EFRODO640_AES])).run(usize::MAX),
        Err(Error::PeerIncompatible(PeerIncompatible::NoKxGroupsInCommon))
    );
}

#[test]
fn the_classical_half_of_a_hybrid_completes_alone() {
    static MOVED: Renumbered = Renumbered::new(X25519_EFRODO640_AES, 0x2F80);
    for group in [X25519_EFRODO640_AES, &MOVED] {
        let client = group.start().unwrap();
        let (curve, point) = client.hybrid_component().unwrap();
        assert_eq!(curve, X25519.name());
        let server = X25519.start_and_complete(point).unwrap();
        let secret = client.complete_hybrid_component(&server.pub_key).unwrap();
        assert_eq!(secret.secret_bytes(), server.secret.secret_bytes());
        Pair::new(only(&[group, X25519]), only(&[X25519])).agrees_on(curve);
    }
}
