//! Names, code points and share sizes.

use std::collections::BTreeSet;

use rustls::{NamedGroup, ProtocolVersion};
use rustls_pq::kx_group::{self, by_name, is_frodokem, is_hybrid, level, name_of};
use rustls_pq::{is_post_quantum, provider_with_fallback};

use crate::support::Group;

macro_rules! pinned {
    ($($(#[$needs:meta])? $name:ident $code_point:literal $sizes:tt)*) => {
        [$($(#[$needs])? (kx_group::$name, stringify!($name), $code_point, $sizes)),*]
    };
}

/// Each group with its name, its code point, and the bytes in its two shares and its secret.
///
/// The numbers below 0xFEE0 are from `ALGORITHMS.md` of oqs-provider, commit 00fde33.
fn pinned() -> Vec<(Group, &'static str, u16, [usize; 3])> {
    Vec::from(pinned! {
        EFRODO640_AES 0xFE00 [9616, 9720, 16]
        SECP256R1_EFRODO640_AES 0xFE01 [9681, 9785, 48]
        X25519_EFRODO640_AES 0xFE02 [9648, 9752, 48]
        EFRODO640_SHAKE 0xFE03 [9616, 9720, 16]
        SECP256R1_EFRODO640_SHAKE 0xFE04 [9681, 9785, 48]
        X25519_EFRODO640_SHAKE 0xFE05 [9648, 9752, 48]
        EFRODO976_AES 0xFE06 [15632, 15744, 24]
        SECP384R1_EFRODO976_AES 0xFE07 [15729, 15841, 72]
        #[cfg(feature = "x448")] X448_EFRODO976_AES 0xFE08 [15688, 15800, 80]
        EFRODO976_SHAKE 0xFE09 [15632, 15744, 24]
        SECP384R1_EFRODO976_SHAKE 0xFE0A [15729, 15841, 72]
        #[cfg(feature = "x448")] X448_EFRODO976_SHAKE 0xFE0B [15688, 15800, 80]
        EFRODO1344_AES 0xFE0C [21520, 21632, 32]
        #[cfg(feature = "aws-lc-rs")] SECP521R1_EFRODO1344_AES 0xFE0D [21653, 21765, 98]
        EFRODO1344_SHAKE 0xFE0E [21520, 21632, 32]
        #[cfg(feature = "aws-lc-rs")] SECP521R1_EFRODO1344_SHAKE 0xFE0F [21653, 21765, 98]
        FRODO640_AES 0xFE23 [9616, 9752, 16]
        SECP256R1_FRODO640_AES 0xFE24 [9681, 9817, 48]
        X25519_FRODO640_AES 0xFE25 [9648, 9784, 48]
        FRODO640_SHAKE 0xFE26 [9616, 9752, 16]
        SECP256R1_FRODO640_SHAKE 0xFE27 [9681, 9817, 48]
        X25519_FRODO640_SHAKE 0xFE28 [9648, 9784, 48]
        FRODO976_AES 0xFE29 [15632, 15792, 24]
        SECP384R1_FRODO976_AES 0xFE2A [15729, 15889, 72]
        #[cfg(feature = "x448")] X448_FRODO976_AES 0xFE2B [15688, 15848, 80]
        FRODO976_SHAKE 0xFE2C [15632, 15792, 24]
        SECP384R1_FRODO976_SHAKE 0xFE2D [15729, 15889, 72]
        #[cfg(feature = "x448")] X448_FRODO976_SHAKE 0xFE2E [15688, 15848, 80]
        FRODO1344_AES 0xFE2F [21520, 21696, 32]
        #[cfg(feature = "aws-lc-rs")] SECP521R1_FRODO1344_AES 0xFE30 [21653, 21829, 98]
        FRODO1344_SHAKE 0xFE31 [21520, 21696, 32]
        #[cfg(feature = "aws-lc-rs")] SECP521R1_FRODO1344_SHAKE 0xFE32 [21653, 21829, 98]
        NEWHOPE 0xFEE0 [1824, 2048, 32]
        X25519_NEWHOPE 0xFEE1 [1856, 2080, 64]
        NEWHOPE1024_CCA 0xFEE2 [1824, 2208, 32]
        X25519_NEWHOPE1024_CCA 0xFEE3 [1856, 2240, 64]
        FRODO_RECOMMENDED 0xFEE4 [11296, 11288, 32]
        X25519_FRODO_RECOMMENDED 0xFEE5 [11328, 11320, 64]
        FRODO_PARANOID 0xFEE6 [12976, 12968, 32]
        X25519_FRODO_PARANOID 0xFEE7 [13008, 13000, 64]
    })
}

#[test]
fn every_code_point_and_size_is_pinned() {
    assert_eq!(pinned().len(), kx_group::ALL.len());
    for (group, name, code_point, sizes) in pinned() {
        assert_eq!(u16::from(group.name()), code_point, "{name}");
        let client = group.start().unwrap();
        let server = group.start_and_complete(client.pub_key()).unwrap();
        let secret = server.secret.secret_bytes();
        assert_eq!([client.pub_key().len(), server.pub_key.len(), secret.len()], sizes, "{name}");
    }
}

#[test]
fn groups_are_found_by_name_and_named_by_number() {
    for (group, name, code_point, _) in pinned() {
        assert_eq!(by_name(name).unwrap().name(), group.name());
        assert_eq!(name_of(code_point.into()), Some(name));
    }
    for spelling in ["x25519_efrodo640aes", "X25519-eFrodo640-AES"] {
        assert_eq!(u16::from(by_name(spelling).unwrap().name()), 0xFE02);
    }
    for unknown in
        ["", "X25519", "EFRODO640", "EFRODO640_AES2", "é", "p38é", "BLANK", "x25519_frodo976aes"]
    {
        assert!(by_name(unknown).is_none(), "{unknown}");
    }
    assert_eq!(name_of(NamedGroup::FFDHE2048), None);
}

/// The names are from `ALGORITHMS.md` of oqs-provider, commit 00fde33, and Botan 3.13's `tls_algos.cpp`.
#[test]
fn the_peers_names_find_the_peers_numbers() {
    for (name, code_point) in [
        ("efrodo640aes", 0xFE00),
        ("p256_efrodo640aes", 0xFE01),
        ("x25519_frodo640shake", 0xFE28),
        ("frodo976aes", 0xFE29),
        ("p384_frodo976aes", 0xFE2A),
        ("p384_efrodo976shake", 0xFE0A),
        #[cfg(feature = "x448")]
        ("x448_frodo976shake", 0xFE2E),
        #[cfg(feature = "aws-lc-rs")]
        ("p521_frodo1344aes", 0xFE30),
        ("eFrodoKEM-1344-SHAKE", 0xFE0E),
        ("x25519/eFrodoKEM-640-AES", 0xFE02),
        ("secp384r1/eFrodoKEM-976-AES", 0xFE07),
    ] {
        assert_eq!(by_name(name).map(|group| group.name()), Some(code_point.into()), "{name}");
    }
}

#[test]
fn whatever_can_be_negotiated_has_a_name_and_rustlss_groups_keep_theirs() {
    let stock = rustls::crypto::aws_lc_rs::ALL_KX_GROUPS;
    for group in provider_with_fallback().kx_groups.iter().chain(stock).map(|group| group.name()) {
        let name = name_of(group).unwrap();
        assert!(group.as_str().is_none_or(|stock| stock == name), "{name}");
    }
    assert_eq!(name_of(0xFEFE.into()), Some("PASSWORD_LOGIN"));
}

#[test]
fn a_group_says_what_it_is() {
    for (group, name, ..) in pinned() {
        let sets = [("640", 1), ("976", 3), ("1344", 5), ("1024", 5)];
        let claimed = sets.iter().find(|(size, _)| name.contains(size)).map(|&(_, level)| level);
        assert_eq!(level(group.name()), claimed, "{name}");
        assert_eq!(is_frodokem(group.name()), format!("{group:?}").contains("FrodoKEM"), "{name}");
        let has_a_curve = group.start().unwrap().hybrid_component().is_some();
        assert_eq!(is_hybrid(group.name()), has_a_curve, "{name}");
    }
    for (group, expected) in [
        (NamedGroup::X25519MLKEM768, (true, Some(3))),
        (NamedGroup::secp384r1MLKEM1024, (true, Some(5))),
        (NamedGroup::MLKEM512, (false, Some(1))),
        (NamedGroup::secp384r1, (false, None)),
        (0xFED0.into(), (false, None)),
    ] {
        assert_eq!((is_hybrid(group), level(group)), expected, "{group:?}");
        assert!(!is_frodokem(group));
    }
}

#[test]
fn exactly_our_numbers_and_those_of_ml_kem_are_post_quantum() {
    let mut expected =
        BTreeSet::from([0x0200, 0x0201, 0x0202, 0x11EB, 0x11EC, 0x11ED, 0xFEFD, 0xFEFE, 0xFEFF]);
    expected.extend(pinned().iter().map(|(_, _, code_point, _)| code_point));
    // The P-521 and X448 hybrids, which are known by number in every build.
    expected.extend([0xFE0D, 0xFE0F, 0xFE30, 0xFE32, 0xFE08, 0xFE0B, 0xFE2B, 0xFE2E]);
    let found: BTreeSet<u16> =
        (0..=u16::MAX).filter(|&code| is_post_quantum(code.into())).collect();
    assert_eq!(found, expected);
}

#[test]
fn groups_serve_tls13_only_and_claim_no_fips_approval() {
    for group in kx_group::ALL {
        assert!(group.usable_for_version(ProtocolVersion::TLSv1_3));
        assert!(!group.usable_for_version(ProtocolVersion::TLSv1_2));
        assert!(!group.fips());
    }
}

#[test]
fn debug_shows_the_parts_and_the_number() {
    let shown = format!("{:?}", kx_group::X25519_EFRODO640_AES);
    assert_eq!(shown, "X25519 + eFrodoKEM-640-AES (0xFE02)");
}
