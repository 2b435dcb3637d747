//! Providers from lists of names.

use rustls::crypto::aws_lc_rs;
use rustls_pq::kx_group::{self, SECP384R1_FRODO976_AES};
use rustls_pq::{provider, provider_with_groups, provider_with_groups_from};

use crate::support::library::kx_group::X25519;
use crate::support::{BLANK, Pair, client_config, hello_size, listed, only};

fn refusal(list: &str) -> String {
    provider_with_groups(list).unwrap_err().to_string()
}

#[test]
fn a_list_gives_its_groups_in_order_however_it_is_written() {
    for list in [
        "p384_frodo976aes:x25519_efrodo640aes:frodo976aes",
        "secp384r1/FrodoKEM-976-AES x25519/eFrodoKEM-640-AES FrodoKEM-976-AES",
        "\u{FEFF} SECP384R1_FRODO976_AES,\r\n\tX25519_EFRODO640_AES,\u{A0}FRODO976_AES,\r\n",
        "p384_frodo976aes:x25519_efrodo640aes:SECP384R1_FRODO976_AES:frodo976aes",
    ] {
        let parsed = provider_with_groups(list).unwrap();
        assert_eq!(listed(parsed.clone()), [0xFE2A, 0xFE02, 0xFE29], "{list}");
        assert!(parsed.cipher_suites.iter().all(|suite| suite.tls13().is_some()));
        Pair::new(parsed, provider()).agrees_on(SECP384R1_FRODO976_AES.name());
    }
}

#[test]
fn every_choice_that_an_error_offers_works() {
    let refusal = refusal("");
    let choices = refusal.strip_prefix("the list names no group; the groups are ").unwrap();
    let ml_kem = if cfg!(feature = "aws-lc-rs") { 5 } else { 1 };
    assert_eq!(choices.split(", ").count(), kx_group::ALL.len() + ml_kem);
    for name in choices.split(", ") {
        let parsed = provider_with_groups(name).unwrap();
        let group = parsed.kx_groups[0].name();
        assert_eq!(kx_group::name_of(group), Some(name));
        let peer = [kx_group::ALL, aws_lc_rs::ALL_KX_GROUPS].concat();
        Pair::new(parsed, only(&peer)).agrees_on(group);
    }
}

#[test]
fn beside_ml_kem_the_hello_is_small() {
    for (list, expected) in [
        ("p384_efrodo976aes:X25519MLKEM768", [0xFE07, 0x11EC, BLANK]),
        ("x25519/ML-KEM-768 secp384r1/eFrodoKEM-976-AES", [0x11EC, 0xFE07, BLANK]),
    ] {
        let parsed = provider_with_groups(list).unwrap();
        assert_eq!(listed(parsed.clone()), expected);
        assert!(hello_size(&client_config(parsed)) < 2_000);
    }
}

#[test]
fn a_refusal_names_the_cause() {
    for (list, cause) in [
        (" :, ", "the list names no group;"),
        ("p384_frodo976aes:rot13", "no group is called \"rot13\";"),
        ("\u{1b}[2J", "no group is called \"\\u{1b}[2J\";"),
        ("p384_frodo976aes:-frodo640aes", "no group is called \"-frodo640aes\";"),
        ("BLANK", "no group is called \"BLANK\";"),
        ("password_login", "no group is called \"password_login\";"),
        ("p384_frodo976aes:P-384", "secp384r1 is not post-quantum"),
        ("x25519", "X25519 is not post-quantum"),
        ("MLKEM512", "the cryptography library lacks MLKEM512;"),
        #[cfg(not(feature = "x448"))]
        ("x448_frodo976aes", "X448_FRODO976_AES needs X448, which the `x448` feature"),
        #[cfg(not(feature = "aws-lc-rs"))]
        ("p521_frodo1344aes", "SECP521R1_FRODO1344_AES needs secp521r1"),
    ] {
        assert!(refusal(list).starts_with(cause), "{}", refusal(list));
    }
    assert!(refusal(&"é".repeat(1 << 20)).len() < 2_000);

    let error = provider_with_groups_from(only(&[X25519]), "p384_frodo976aes").unwrap_err();
    let expected = "SECP384R1_FRODO976_AES needs secp384r1, which the cryptography library lacks; \
                    the groups are X25519_EFRODO640_AES, ";
    assert!(error.to_string().starts_with(expected), "{error}");
}
