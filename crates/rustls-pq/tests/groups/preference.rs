//! One server for clients with and without our groups.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::crypto::aws_lc_rs::{self, kx_group::X25519MLKEM768};
use rustls::server::{ClientHello, ResolvesServerCert, WebPkiClientVerifier};
use rustls::sign::CertifiedKey;
use rustls::version::TLS12;
use rustls::{ClientConfig, Error, HandshakeKind, NamedGroup, ProtocolVersion, ServerConfig};
use rustls_pq::kx_group::{self, SECP384R1_EFRODO976_AES as FRODO, X25519_EFRODO640_AES};
use rustls_pq::{GroupPreference, provider, provider_with_fallback, provider_with_groups};

use crate::support::library::kx_group::{SECP256R1, SECP384R1, X25519};
use crate::support::{
    Group, Pair, client_config, configure_server, credentials, curves, deliver, flight, only,
    preference, roots, server_config, stock,
};

/// Every list of up to three of `groups`, in every order.
fn short_lists(groups: &[Group]) -> Vec<Vec<Group>> {
    let mut lists = vec![vec![]];
    for length in 0..3 {
        for list in lists.clone().iter().filter(|list| list.len() == length) {
            let is_new = |group: &&Group| list.iter().all(|old: &Group| old.name() != group.name());
            lists.extend(groups.iter().filter(is_new).map(|&group| [list, &[group][..]].concat()));
        }
    }
    lists.split_off(1)
}

#[test]
fn a_client_gets_the_best_that_it_lists_in_any_order() {
    let best_first = [FRODO, X25519MLKEM768, kx_group::X25519_NEWHOPE, SECP384R1, X25519];
    let server = preference();
    for list in short_lists(&best_first) {
        let is_listed = |best: &&Group| list.iter().any(|group| group.name() == best.name());
        let best = best_first.iter().find(is_listed).unwrap();
        Pair::against(only(&list), &server).agrees_on(best.name());
    }
    Pair::against(only(&[kx_group::EFRODO976_AES, X25519]), &server).agrees_on(NamedGroup::X25519);
}

#[test]
fn an_ordinary_client_gets_the_group_and_the_retries_of_stock_rustls() {
    let (ours, stock) = (preference(), server_config(aws_lc_rs::default_provider()));
    for list in short_lists(&[X25519MLKEM768, SECP384R1, X25519, SECP256R1]) {
        let mut pair = Pair::against(only(&list), &stock);
        pair.run(usize::MAX).unwrap();
        let group = pair.client.negotiated_key_exchange_group().unwrap().name();
        let way = Pair::against(only(&list), &ours).agrees_on(group);
        assert_eq!(Some(way), pair.client.handshake_kind(), "{list:?}");
    }
}

#[test]
fn a_tls12_client_is_served() {
    let client = ClientConfig::builder_with_provider(provider_with_fallback().into());
    let client = client.with_protocol_versions(&[&TLS12]).unwrap().with_root_certificates(roots());
    let mut pair = Pair::with_configs(client.with_no_client_auth().into(), preference());
    pair.agrees_on(NamedGroup::secp384r1);
    assert_eq!(pair.client.protocol_version(), Some(ProtocolVersion::TLSv1_2));
}

#[test]
fn a_resumed_session_runs_frodo_again() {
    let (client, server) = (client_config(provider_with_fallback()), preference());
    Pair::with_configs(client.clone(), server.clone()).agrees_on(FRODO.name());
    let way = Pair::with_configs(client, server).agrees_on(FRODO.name());
    assert_eq!(way, HandshakeKind::Resumed);
}

#[test]
fn handshakes_may_interleave_and_change_threads() {
    let server = preference();
    let mut pairs = [
        (provider_with_fallback(), FRODO),
        (only(&[X25519, SECP384R1]), SECP384R1),
        (only(&[SECP384R1, X25519_EFRODO640_AES]), X25519_EFRODO640_AES),
        (only(&[SECP384R1, FRODO]), FRODO),
    ]
    .map(|(client, group)| (Pair::against(client, &server), group));
    for (pair, _) in &mut pairs {
        deliver(&flight(&mut pair.client), &mut pair.server).unwrap();
    }
    let (here, there) = pairs.split_at_mut(2);
    let finish = |(pair, group): &mut (Pair, Group)| {
        assert_eq!(pair.agrees_on(group.name()), HandshakeKind::FullWithHelloRetryRequest);
    };
    here.iter_mut().for_each(finish);
    std::thread::scope(|scope| scope.spawn(|| there.iter_mut().for_each(finish)).join()).unwrap();
}

#[test]
fn every_client_must_show_a_certificate() {
    let verifier = WebPkiClientVerifier::builder_with_provider(roots().into(), stock().into());
    let (verifier, (chain, key)) = (verifier.build().unwrap(), credentials());
    let preference = GroupPreference::build(|provider| {
        ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(verifier)
            .with_single_cert(chain, key)
    });
    let server = preference.unwrap().into();
    for group in [FRODO, X25519] {
        let mut anonymous = Pair::against(only(&[group]), &server);
        assert_eq!(anonymous.run(usize::MAX), Err(Error::NoCertificatesPresented));

        let (chain, key) = credentials();
        let client = ClientConfig::builder_with_provider(only(&[group]).into());
        let client = client.with_safe_default_protocol_versions().unwrap();
        let client = client.with_root_certificates(roots()).with_client_auth_cert(chain, key);
        Pair::with_configs(client.unwrap().into(), server.clone()).agrees_on(group.name());
    }
}

#[test]
fn the_caller_may_choose_both_providers() {
    let preferred = provider_with_groups("x25519_efrodo640aes").unwrap();
    let other = only(&[SECP384R1, FRODO]);
    let server = GroupPreference::build_from(preferred, other, configure_server).unwrap().into();
    for (client, expected) in [
        (provider_with_fallback(), X25519_EFRODO640_AES),
        (only(&[SECP384R1, FRODO]), FRODO),
        (aws_lc_rs::default_provider(), SECP384R1),
    ] {
        Pair::against(client, &server).agrees_on(expected.name());
    }
    assert!(Pair::against(only(&[X25519]), &server).run(usize::MAX).is_err());
}

#[test]
fn no_curve_displaces_a_group_of_the_programs_own() {
    static OWN: rustls_pq::Renumbered = rustls_pq::Renumbered::new(FRODO, 0xFED0);
    let both = || only(&[SECP384R1, &OWN]);
    let server = GroupPreference::build_from(provider(), both(), configure_server).unwrap();
    Pair::against(both(), &server.into()).agrees_on(0xFED0.into());

    let error = GroupPreference::build_from(both(), provider(), configure_server).unwrap_err();
    assert!(error.to_string().contains("lists secp384r1, which is not post-quantum"), "{error}");
}

#[test]
fn the_cipher_suites_of_both_providers_serve() {
    let suites = provider().cipher_suites;
    let with = |index: usize, base| CryptoProvider { cipher_suites: vec![suites[index]], ..base };
    let server =
        GroupPreference::build_from(with(0, provider()), with(1, curves()), configure_server);
    let server = server.unwrap().into();
    for index in [0, 1] {
        Pair::against(with(index, provider_with_fallback()), &server).agrees_on(FRODO.name());
    }
}

#[test]
fn a_group_that_the_closure_removes_displaces_none() {
    let server = GroupPreference::build(|mut provider| {
        provider.kx_groups.retain(|group| !kx_group::is_frodokem(group.name()));
        configure_server(provider)
    });
    let mut pair = Pair::against(provider_with_fallback(), &server.unwrap().into());
    pair.agrees_on(NamedGroup::X25519MLKEM768);
}

#[test]
fn a_group_that_could_not_step_aside_is_refused() {
    let ignores_its_provider = GroupPreference::build(|_| configure_server(curves()));
    let adds_a_group = GroupPreference::build(|mut provider| {
        provider.kx_groups.insert(0, SECP384R1);
        configure_server(provider)
    });
    for error in [ignores_its_provider, adds_a_group].map(Result::unwrap_err) {
        assert!(error.to_string().contains("secp384r1 is not from the provider"), "{error}");
    }
}

#[test]
fn building_again_leaks_no_more_groups() {
    let [first, second] = [(); 2].map(|()| preference().crypto_provider().kx_groups.clone());
    assert!(first.iter().zip(second).all(|(&first, second)| std::ptr::addr_eq(first, second)));
}

#[test]
fn a_replaced_resolver_is_an_error_even_after_another_hello_on_the_thread() {
    let sound = preference();
    let mut replaced = ServerConfig::clone(&sound);
    replaced.cert_resolver = server_config(stock()).cert_resolver.clone();
    let replaced = Arc::new(replaced);

    let mut no_shared_suite = curves();
    no_shared_suite.cipher_suites.retain(|suite| format!("{suite:?}").contains("_RSA_"));
    // Nothing, a retry and a refusal. The last two run no group, so they do not use their permits.
    for earlier in [None, Some(only(&[X25519, SECP384R1])), Some(no_shared_suite)] {
        let _waiting = earlier.map(|client| {
            let mut pair = Pair::against(client, &sound);
            _ = deliver(&flight(&mut pair.client), &mut pair.server);
            assert!(pair.server.negotiated_key_exchange_group().is_none());
            pair
        });
        let error =
            Pair::against(only(&[SECP384R1, FRODO]), &replaced).run(usize::MAX).unwrap_err();
        assert!(error.to_string().contains("set cert_resolver inside its closure"), "{error}");
    }
}

#[test]
fn the_resolver_may_run_tls_itself() {
    #[derive(Debug)]
    struct Nested(Arc<dyn ResolvesServerCert>);

    impl ResolvesServerCert for Nested {
        fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
            Pair::against(curves(), &preference()).agrees_on(NamedGroup::secp384r1);
            self.0.resolve(hello)
        }
    }

    let server = GroupPreference::build(|provider| {
        let mut config = configure_server(provider)?;
        config.cert_resolver = Arc::new(Nested(config.cert_resolver));
        Ok::<_, Error>(config)
    });
    Pair::against(provider_with_fallback(), &server.unwrap().into()).agrees_on(FRODO.name());
}
