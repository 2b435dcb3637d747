//! Each group against a peer put together by hand from the bare curve and KEM.

use frodo::{Ciphertext, EncapsulationKey, EphemeralSecret, Kem};
use rustls_pq::kx_group::*;

use crate::support::Group;
use crate::support::library::kx_group::{SECP256R1, SECP384R1, X25519};

/// A curve, as something other than this crate has it.
#[derive(Clone, Copy)]
enum Curve {
    Absent,
    Rustls(Group),
    #[cfg(feature = "aws-lc-rs")]
    P521,
    #[cfg(feature = "x448")]
    X448,
}

type Agreement = Box<dyn FnOnce(&[u8]) -> Vec<u8>>;

/// Our half of the classical exchange: a point, and a way to the secret. Both empty with no curve.
fn classical(curve: Curve) -> (Vec<u8>, Agreement) {
    match curve {
        Curve::Absent => (vec![], Box::new(|_| vec![])),
        Curve::Rustls(curve) => {
            let ours = curve.start().unwrap();
            let point = ours.pub_key().to_vec();
            (point, Box::new(|theirs| ours.complete(theirs).unwrap().secret_bytes().to_vec()))
        }
        #[cfg(feature = "aws-lc-rs")]
        Curve::P521 => {
            use aws_lc_rs::agreement::{ECDH_P521, PrivateKey, UnparsedPublicKey, agree};
            let ours = PrivateKey::generate(&ECDH_P521).unwrap();
            let point = ours.compute_public_key().unwrap().as_ref().to_vec();
            let agreement = move |theirs: &[u8]| {
                agree(&ours, UnparsedPublicKey::new(&ECDH_P521, theirs), (), |x| Ok(x.to_vec()))
            };
            (point, Box::new(move |theirs| agreement(theirs).unwrap()))
        }
        #[cfg(feature = "x448")]
        Curve::X448 => {
            let point = x448::x448([7; 56], x448::X448_BASEPOINT_BYTES).unwrap();
            let agree = |theirs: &[u8]| x448::x448([7; 56], theirs.try_into().unwrap());
            (point.to_vec(), Box::new(move |theirs| agree(theirs).unwrap().to_vec()))
        }
    }
}

fn check_as_client<K: Kem>(group: Group, curve: Curve) {
    let client = group.start().unwrap();
    let (point, agree) = classical(curve);
    let (their_point, public) = client.pub_key().split_at(point.len());
    let (ciphertext, secret) =
        EncapsulationKey::<K>::from_bytes(public).unwrap().encapsulate().unwrap();
    let expected = [&agree(their_point), secret.as_bytes()].concat();
    let found = client.complete(&[&point, ciphertext.as_bytes()].concat()).unwrap();
    assert_eq!(found.secret_bytes(), expected, "{group:?}");
}

fn check_as_server<K: Kem>(group: Group, curve: Curve) {
    let (point, agree) = classical(curve);
    let (secret, public) = EphemeralSecret::<K>::generate().unwrap();
    let server = group.start_and_complete(&[&point, public.as_bytes()].concat()).unwrap();
    let (their_point, ciphertext) = server.pub_key.split_at(point.len());
    let secret = secret.decapsulate(&Ciphertext::from_bytes(ciphertext).unwrap());
    let expected = [&agree(their_point), secret.as_bytes()].concat();
    assert_eq!(server.secret.secret_bytes(), expected, "{group:?}");
}

/// Returns how many groups it checked.
fn check<K: Kem>(pure: Group, hybrids: &[(Group, Group)]) -> usize {
    let with_curves = hybrids.iter().map(|&(group, curve)| (group, Curve::Rustls(curve)));
    let all = with_curves.chain([(pure, Curve::Absent)]);
    all.map(|(group, curve)| check_one::<K>(group, curve)).sum()
}

fn check_one<K: Kem>(group: Group, curve: Curve) -> usize {
    check_as_client::<K>(group, curve);
    check_as_server::<K>(group, curve);
    1
}

#[test]
fn each_group_is_its_curve_followed_by_its_kem() {
    use frodo::*;
    let checked = [
        check::<EFrodoKem640Aes>(
            EFRODO640_AES,
            &[(X25519_EFRODO640_AES, X25519), (SECP256R1_EFRODO640_AES, SECP256R1)],
        ),
        check::<EFrodoKem640Shake>(
            EFRODO640_SHAKE,
            &[(X25519_EFRODO640_SHAKE, X25519), (SECP256R1_EFRODO640_SHAKE, SECP256R1)],
        ),
        check::<FrodoKem640Aes>(
            FRODO640_AES,
            &[(X25519_FRODO640_AES, X25519), (SECP256R1_FRODO640_AES, SECP256R1)],
        ),
        check::<FrodoKem640Shake>(
            FRODO640_SHAKE,
            &[(X25519_FRODO640_SHAKE, X25519), (SECP256R1_FRODO640_SHAKE, SECP256R1)],
        ),
        check::<EFrodoKem976Aes>(EFRODO976_AES, &[(SECP384R1_EFRODO976_AES, SECP384R1)]),
        check::<EFrodoKem976Shake>(EFRODO976_SHAKE, &[(SECP384R1_EFRODO976_SHAKE, SECP384R1)]),
        check::<FrodoKem976Aes>(FRODO976_AES, &[(SECP384R1_FRODO976_AES, SECP384R1)]),
        check::<FrodoKem976Shake>(FRODO976_SHAKE, &[(SECP384R1_FRODO976_SHAKE, SECP384R1)]),
        check::<EFrodoKem1344Aes>(EFRODO1344_AES, &[]),
        check::<EFrodoKem1344Shake>(EFRODO1344_SHAKE, &[]),
        check::<FrodoKem1344Aes>(FRODO1344_AES, &[]),
        check::<FrodoKem1344Shake>(FRODO1344_SHAKE, &[]),
        #[cfg(feature = "aws-lc-rs")]
        check_one::<EFrodoKem1344Aes>(SECP521R1_EFRODO1344_AES, Curve::P521),
        #[cfg(feature = "aws-lc-rs")]
        check_one::<EFrodoKem1344Shake>(SECP521R1_EFRODO1344_SHAKE, Curve::P521),
        #[cfg(feature = "aws-lc-rs")]
        check_one::<FrodoKem1344Aes>(SECP521R1_FRODO1344_AES, Curve::P521),
        #[cfg(feature = "aws-lc-rs")]
        check_one::<FrodoKem1344Shake>(SECP521R1_FRODO1344_SHAKE, Curve::P521),
        #[cfg(feature = "x448")]
        check_one::<EFrodoKem976Aes>(X448_EFRODO976_AES, Curve::X448),
        #[cfg(feature = "x448")]
        check_one::<EFrodoKem976Shake>(X448_EFRODO976_SHAKE, Curve::X448),
        #[cfg(feature = "x448")]
        check_one::<FrodoKem976Aes>(X448_FRODO976_AES, Curve::X448),
        #[cfg(feature = "x448")]
        check_one::<FrodoKem976Shake>(X448_FRODO976_SHAKE, Curve::X448),
        check::<newhope::NewHope>(NEWHOPE, &[(X25519_NEWHOPE, X25519)]),
        check::<newhope::NewHope1024Cca>(NEWHOPE1024_CCA, &[(X25519_NEWHOPE1024_CCA, X25519)]),
        check::<kex::Recommended>(FRODO_RECOMMENDED, &[(X25519_FRODO_RECOMMENDED, X25519)]),
        check::<kex::Paranoid>(FRODO_PARANOID, &[(X25519_FRODO_PARANOID, X25519)]),
    ];
    assert_eq!(checked.iter().sum::<usize>(), ALL.len());
}

#[test]
fn no_share_repeats() {
    for group in ALL {
        let [first, second] = [(); 2].map(|()| group.start().unwrap().pub_key().to_vec());
        let replies = [(); 2].map(|()| group.start_and_complete(&first).unwrap().pub_key);
        // The tails belong to the KEM, so a fresh curve point cannot hide a stale key.
        let tail = |share: &[u8]| share[share.len() - 64..].to_vec();
        assert_ne!(tail(&first), tail(&second), "{group:?}");
        assert_ne!(first[..32], second[..32], "{group:?}");
        assert_ne!(tail(&replies[0]), tail(&replies[1]), "{group:?}");
    }
}
