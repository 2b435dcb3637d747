//! The hybrid sets. The unit tests run their construction on published vectors.

use frodo::hybrid::*;
use frodo::*;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::hooks::imitate;
use sha3::{Digest, Sha3_256};
use testkit::{Replay, from_hex, seeded_rng, to_hex};

use crate::{fixed_key, message};

/// More than any encapsulation draws.
pub(crate) fn counting_from_0x40() -> Vec<u8> {
    (0x40..=0xFF).collect()
}

fn sha3_hex(bytes: impl AsRef<[u8]>) -> String {
    to_hex(Sha3_256::digest(bytes))
}

/// Takes the SHA3-256 of the public key and of the ciphertext, the secret, and the secret once the
/// ciphertext's first bit is flipped.
fn check_values<K: HybridSet>(expected: [&str; 4]) {
    let check = || {
        let (key, random) = (fixed_key::<K>(), counting_from_0x40());
        let public = key.encapsulation_key();
        let (ciphertext, sent) = public.encapsulate_with_rng(&mut Replay(&random)).unwrap();
        assert_eq!(key.decapsulate(&ciphertext), sent);
        let mut damaged = ciphertext.as_bytes().to_vec();
        damaged[0] ^= 1;
        let rejected = key.decapsulate(Ciphertext::ref_from_bytes(&damaged).unwrap());
        let secrets = [&sent, &rejected].map(|secret| to_hex(secret.as_bytes()));
        let found = [[sha3_hex(public), sha3_hex(&ciphertext)], secrets].concat();
        assert_eq!(found, expected, "{} on {}", K::NAME, backend::name());
    };
    each_backend(check);
    imitate(check);
}

/// These are this project's own values. They pin the stored seed and both wire formats.
macro_rules! check_values {
    ($($test:ident: $set:ident $values:tt)+) => {
        mod check_values {
            use super::*;
            $(#[test]
            fn $test() {
                check_values::<$set>($values);
            })+
        }
    };
}

check_values! {
    frodo_976_aes_x25519: FrodoKem976AesX25519 [
        "9ee90fc3599a9ba6d3646bac6e277aae091efef0aa1b16f39e713f3ce69fa859",
        "1bf324a175da69aa0ffd4f99b80e357caefb1a33526a78e58e09b36ae6003ec1",
        "8074d1782a204fc6f1d404f1ab69edbf1fb1c39d0de6062694b1470f4f018328",
        "9290099c38416205764b1e958bcd486951e270fc2ab3e04ce6d515ad23bc7343",
    ]
    frodo_976_shake_x25519: FrodoKem976ShakeX25519 [
        "8eeb4ab40e2a61ba7a0370d7a50e57ef80067e640f16b4b3abacc9037ec9c8c5",
        "ab0212484a69a326165c8d840ba765cd3ecf219963d3953cc3739eb089396d7f",
        "1ad458753d9b6d7ac41494507bc3eeafe251b2cdfebd22ce11e4ed0264f6b296",
        "e793790a9924fdd1f4c3fae910402ef931f97dbe230ca248d3766523e0e86d60",
    ]
    frodo_1344_aes_x448: FrodoKem1344AesX448 [
        "4458b2fa1e6728c9640ec6a824b5f2d227fa17c1118a66fbc5249282c67d07cd",
        "97eb73e56ba185181a53bc5752e3f2092af8fc9f143f478a6b84b29c535a60ab",
        "04dc2dec433767a2e64c1a9ac7b0238c21be87f5eb084350cc72ea0eb5b37f58",
        "30bb97d3beb1ee915dc48e08030c4099cf3997f79e3d9b4b0edb6f8e3a9ebdc1",
    ]
    frodo_1344_shake_x448: FrodoKem1344ShakeX448 [
        "12b563be21a4d815def1604b262fd901e153afa31ca5563df2ee543409727b3f",
        "2d39b3eec72b10290213b5b37c364c1b4d1d5aefd210af1b5049d0d8cadc6b2b",
        "3a2527b8ecf37a5706026995bc75096b9a9d27f2b09bad3f7d3a600684775abe",
        "fecef55358e34f4ab29763153f1cb1468aeb80c172cc4aa1d1fd29877532384e",
    ]
    frodo_976_aes_p384: FrodoKem976AesP384 [
        "28cdba68c78ba8fdb726181fab50c7e6ccaf8076eba801fdd8570b10232f1c4d",
        "eea11da64b803a5da38ac5032eeec1e7db08e5b887e496dfefd02c2f98fb3a53",
        "6c2bcbab43d235928639ed1a6deeef56591de9788c71eb7b9b19ee8a3653c838",
        "d087584472cf20fd93fd42826e82a73f0264ae9277b2d8d5b1b67d6df5b0f140",
    ]
    frodo_976_shake_p384: FrodoKem976ShakeP384 [
        "565482ecedaee78461d1303fb856fb9090d94e1d26c9cc9857ee31e38e6aeb44",
        "5d40606a521591057ffcc919cb098a3c7bf2180d54703abf275344c2d7245391",
        "1ca4aeb741fefaffd095c669fb0232f38574970efd5c5b6d9c56a0546596f8ad",
        "5ec6f05671ad2eba2b4b2a62dc90409d621a3202280b658bfad6b5d3b99e34dc",
    ]
}

#[test]
fn prepared_ephemeral_and_in_place_keys_give_what_the_plain_key_gives() {
    fn check<K: HybridSet>() {
        let (key, rng) = (fixed_key::<K>(), || seeded_rng(5));
        let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(&mut rng()).unwrap();

        let prepared = key.prepare();
        let again = prepared.encapsulation_key().encapsulate_with_rng(&mut rng()).unwrap();
        assert_eq!((&again.0, &again.1), (&ciphertext, &sent));
        assert_eq!(prepared.decapsulate(&ciphertext), sent);

        let (mut slot, mut public) = (Slot::new(), vec![0; K::ENCAPSULATION_KEY_SIZE]);
        let seed = &mut Replay(key.raw_seed().unwrap());
        let secret = EphemeralSecret::<K>::generate_in_with_rng(&mut slot, &mut public, seed);
        assert_eq!(secret.unwrap().decapsulate(&ciphertext), sent);
        assert_eq!(public, key.encapsulation_key().as_bytes());
    }
    for_each!(check: FrodoKem976AesX25519 FrodoKem1344AesX448 FrodoKem976AesP384);
}

#[test]
fn the_expanded_form_of_a_private_key_is_its_seed() {
    type Key = DecapsulationKey<FrodoKem976AesX25519>;
    let (key, seed): (Key, _) = (fixed_key(), Vec::from_iter(0..32));
    assert_eq!(*key.to_expanded_bytes(), *seed);
    let json = serde_json::to_string(&key).unwrap();
    for loaded in [Key::from_expanded_bytes(&seed).unwrap(), serde_json::from_str(&json).unwrap()] {
        assert_eq!(loaded.raw_seed(), Some(&*seed));
        assert_eq!(*loaded.to_expanded_bytes(), *seed);
        assert_eq!(loaded.encapsulation_key(), key.encapsulation_key());
    }
    let refusal = message(Key::from_seed(&[0; 88]));
    assert_eq!(refusal, "a FrodoKEM976-AES-X25519 seed is 32 bytes, got 88");
}

/// The flaw for which the set refuses `point`, which must be the same in a key and in a ciphertext.
fn flaw_of_point<K: Kem>(point: &[u8]) -> Option<Flaw> {
    let ending_in_point = |size| [&vec![0; size - point.len()], point].concat();
    let flaws = [
        EncapsulationKey::<K>::ref_from_bytes(&ending_in_point(K::ENCAPSULATION_KEY_SIZE)).err(),
        Ciphertext::<K>::ref_from_bytes(&ending_in_point(K::CIPHERTEXT_SIZE)).err(),
    ]
    .map(|error| match error? {
        Error::Invalid { flaw, .. } => Some(flaw),
        error => panic!("{error}"),
    });
    assert_eq!(flaws[0], flaws[1]);
    flaws[0]
}

/// Tries each of `centres` with its neighbours and with either top bit, and returns how
/// many points the curve's own crate multiplies to zero. Exactly those must be refused.
fn count_refused<K: Kem, const N: usize>(
    centres: &[String],
    multiply: fn([u8; N]) -> [u8; N],
) -> usize {
    let mut zeros = std::collections::BTreeSet::new();
    for centre in centres {
        let centre: [u8; N] = from_hex(centre).try_into().unwrap();
        for (step, top_bit) in (-2..=2).flat_map(|step| [(step, 0), (step, 0x80)]) {
            let mut point = centre;
            point[0] = point[0].wrapping_add_signed(step);
            point[N - 1] ^= top_bit;
            let is_zero = multiply(point) == [0; N];
            let expected = is_zero.then_some(Flaw::SmallOrderPoint);
            assert_eq!(flaw_of_point::<K>(&point), expected, "{}", to_hex(point));
            zeros.extend(is_zero.then_some(point));
        }
    }
    zeros.len()
}

/// The curve has 8 points of small order and its twist 4, with 5 values of u among them. Two of
/// those have a second encoding below 2^255, and the top bit doubles the seven.
#[test]
fn every_x25519_point_of_small_order_is_refused() {
    let centres = [
        "00".repeat(32),
        format!("ed{}7f", "ff".repeat(30)),
        "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800".into(),
        "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157".into(),
    ];
    let multiply = |point| x25519_dalek::x25519([0x5a; 32], point);
    assert_eq!(count_refused::<FrodoKem976AesX25519, 32>(&centres, multiply), 14);
}

/// The curve and its twist have 4 each, with u = 0, 1 or -1. The first two have a second encoding.
#[test]
fn every_x448_point_of_small_order_is_refused() {
    let (zeros, ones) = ("00".repeat(28), "ff".repeat(28));
    let centres = [zeros.repeat(2), format!("{ones}fe{}", &ones[2..]), zeros + &ones];
    let multiply = |point| x448::x448_unchecked([0x5a; 56], point);
    assert_eq!(count_refused::<FrodoKem1344AesX448, 56>(&centres, multiply), 5);
}

/// Both the sender and the receiver hash a point as it was sent, so another encoding of the same
/// point gives another secret.
#[test]
fn the_ignored_top_bit_of_an_x25519_point_still_changes_the_secret() {
    let key = fixed_key::<FrodoKem976AesX25519>();
    let (ciphertext, sent) = key.encapsulation_key().encapsulate().unwrap();
    let mut changed = ciphertext.as_bytes().to_vec();
    *changed.last_mut().unwrap() ^= 0x80;
    assert_ne!(key.decapsulate(Ciphertext::ref_from_bytes(&changed).unwrap()), sent);
}

#[test]
fn only_uncompressed_reduced_points_of_p384_are_taken() {
    let flaw = |point: &str| flaw_of_point::<FrodoKem976AesP384>(&from_hex(point));
    let (zero, p) = (
        "00".repeat(48),
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff",
    );
    // A square root of the curve's b.
    let y = "c306610fb0ae5a159cf45c06069f22a6c5eb3641c602d42dea2c4b4f75550793406d80d2b91ad54f9048bd487af1ade1";
    assert_eq!(flaw(&format!("04{zero}{y}")), None);
    for point in [
        format!("04{p}{y}"),
        format!("04{y}{y}"),
        format!("04{zero}{zero}"),
        format!("00{zero}{zero}"),
        format!("02{zero}{y}"),
        format!("06{zero}{y}"),
        format!("07{zero}{y}"),
    ] {
        assert_eq!(flaw(&point), Some(Flaw::NotOnCurve), "{point}");
    }
}

#[test]
fn a_generator_that_fails_or_gives_no_scalar_is_an_error() {
    let key = fixed_key::<FrodoKem976AesP384>();
    let order = "ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc5297";
    let encapsulate = |scalar: &str| {
        let random = [vec![1; 72], from_hex(scalar)].concat();
        key.encapsulation_key().encapsulate_with_rng(&mut Replay(&random)).err()
    };
    assert_eq!(encapsulate(&format!("{order}2")), None);
    for scalar in [String::new(), "00".repeat(48), format!("{order}3"), "ff".repeat(48)] {
        assert_eq!(encapsulate(&scalar), Some(Error::Random), "{scalar}");
    }
}
