//! Our clients against BoringSSL, OpenSSL, Go, nginx and HAProxy.

mod client;
mod servers;

use client::{Client, Visit};
use rcgen::{PKCS_ECDSA_P256_SHA256 as P256, PKCS_ECDSA_P384_SHA384 as P384};
use rustls::crypto::{CryptoProvider, SupportedKxGroup, aws_lc_rs};
use rustls_pq::kx_group::{
    SECP384R1_EFRODO976_AES, SECP521R1_EFRODO1344_AES, X25519_EFRODO640_AES,
};
use rustls_pq::{FirstFlight, provider, provider_with_fallback};
use servers::{Buffer, Server, Site};

const BUFFERS: [Buffer; 2] = [Buffer::Default, Buffer::Raised];
const FRODO_PAGE: &str = "Group: SECP384R1_EFRODO976_AES, post-quantum: true\n";

/// Makes three connections with plain reqwest on the fallback provider, and checks that each gets
/// `page` with a small first hello. Returns how many hellos each took.
#[track_caller]
fn hellos_to_get(page: &str, site: &Site, server: &Server) -> [usize; 3] {
    let client = Client::plain(site);
    [(); 3].map(|()| {
        let visit = client.visit(server);
        assert!(visit.page.as_ref().is_ok_and(|found| found.contains(page)), "{visit:?}");
        assert!(visit.hellos[0] < 2_000, "{visit:?}");
        visit.hellos.len()
    })
}

/// The 976 hybrid in front of ML-KEM and two curves, which sends a share for both.
fn frodo_in_front() -> CryptoProvider {
    use aws_lc_rs::kx_group::{SECP256R1, X25519, X25519MLKEM768};
    let kx_groups = vec![SECP384R1_EFRODO976_AES, X25519MLKEM768, X25519, SECP256R1];
    CryptoProvider { kx_groups, ..provider_with_fallback() }
}

#[track_caller]
fn assert_refused(visit: Visit) {
    assert!(visit.page.is_err_and(|error| error.is_connect()), "{:?}", visit.hellos);
}

/// Whether a first hello with this group's share gets through.
fn passes(site: &Site, proxy: &Server, group: &'static dyn SupportedKxGroup) -> bool {
    let client = Client::on(site, CryptoProvider { kx_groups: vec![group], ..provider() });
    client.visit(proxy).page.is_ok()
}

#[test]
#[ignore = "needs other projects' servers; run checks/run tls-peers"]
fn boringssl_is_reached() {
    let site = Site::new(&P256);
    let server = site.boringssl();
    assert_eq!(hellos_to_get("BoringSSL", &site, &server), [2, 1, 1]);

    let hopeful = Client::sending(&site, provider_with_fallback(), &FirstFlight::Frodo);
    assert_eq!(hopeful.visit(&server).page.unwrap(), "BoringSSL");
    assert_refused(Client::on(&site, frodo_in_front()).visit(&server));
    while !server.process.line_after("").contains("EXCESSIVE_MESSAGE_SIZE") {}
}

#[test]
#[ignore = "needs other projects' servers; run checks/run tls-peers"]
fn openssl_is_reached() {
    for (key, options, page, first) in [
        (&P256, "", "TLSv1.3", 2),
        (&P256, "-groups P-384", "TLSv1.3", 2),
        (&P384, "-tls1_2", "ECDHE-ECDSA", 1),
        (&P384, "-tls1_2 -groups P-384", "ECDHE-ECDSA", 1),
    ] {
        let site = Site::new(key);
        let server = site.openssl(options);
        assert_eq!(hellos_to_get(page, &site, &server), [first, 1, 1], "{options}");
        if !options.is_empty() {
            assert_refused(Client::on(&site, frodo_in_front()).visit(&server));
        }
    }
}

#[test]
#[ignore = "needs other projects' servers; run checks/run tls-peers"]
fn the_proxies_route_to_a_classical_server() {
    let site = Site::new(&P256);
    let backend = site.openssl("");
    for proxy in [Site::nginx, Site::haproxy].map(|start| start(&site, Buffer::Default, &backend)) {
        assert_eq!(hellos_to_get("TLSv1.3", &site, &proxy), [2, 1, 1]);
        assert_refused(Client::on(&site, frodo_in_front()).visit(&proxy));
    }
}

#[test]
#[ignore = "needs other projects' servers; run checks/run tls-peers"]
fn go_is_reached() {
    let site = Site::new(&P256);
    for (options, page, first) in [
        ("", "TLS 1.3, X25519MLKEM768", 1),
        ("-classical", "TLS 1.3, X25519", 2),
        ("-tls12", "TLS 1.2", 1),
    ] {
        assert_eq!(hellos_to_get(page, &site, &site.go(options)), [first, 1, 1], "{options}");
    }
}

#[test]
#[ignore = "needs other projects' servers; run checks/run tls-peers"]
fn the_proxies_route_to_a_frodo_server_every_time() {
    let site = Site::new(&P256);
    let backend = site.frodo();
    for proxy in [Site::nginx, Site::haproxy].map(|start| start(&site, Buffer::Default, &backend)) {
        assert_eq!(hellos_to_get(FRODO_PAGE, &site, &proxy), [2; 3]);

        let strict = Client::sending(&site, provider(), &FirstFlight::Small);
        for _ in 0..3 {
            assert_eq!(strict.visit(&proxy).page.unwrap(), FRODO_PAGE);
        }
    }
}

#[test]
#[ignore = "needs other projects' servers; run checks/run tls-peers"]
fn the_proxies_limits_are_those_in_the_manual() {
    let site = Site::new(&P256);
    let backend = site.frodo();
    let [nginx, raised_nginx] = BUFFERS.map(|buffer| site.nginx(buffer, &backend));
    let [haproxy, raised_haproxy] = BUFFERS.map(|buffer| site.haproxy(buffer, &backend));
    for (proxy, group, expected) in [
        (&nginx, SECP384R1_EFRODO976_AES, true),
        (&nginx, SECP521R1_EFRODO1344_AES, false),
        (&raised_nginx, SECP521R1_EFRODO1344_AES, true),
        (&haproxy, X25519_EFRODO640_AES, true),
        (&haproxy, SECP384R1_EFRODO976_AES, false),
        (&raised_haproxy, SECP384R1_EFRODO976_AES, true),
    ] {
        assert_eq!(passes(&site, proxy, group), expected, "{group:?} at {}", proxy.address);
    }

    // HAProxy does not join records, and rustls shuffles its extensions. So in a hello of two
    // records HAProxy finds the name about half of the time, and 64 tries are sure to see both.
    for outcome in [true, false] {
        assert!(
            (0..64).any(|_| passes(&site, &raised_haproxy, SECP521R1_EFRODO1344_AES) == outcome)
        );
    }
}
