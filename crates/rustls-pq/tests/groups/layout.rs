//! Each group against a peer put together by hand from the bare curve and KEM.

use frodo::{Ciphertext, EncapsulationKey, EphemeralSecret, Kem};
use rustls_pq::kx_group::*;

use crate::support::Group;
use crate::support::library::kx_group::{SECP256R1, SECP384R1, X25519};

/// Our half of the classical exchange: a point, and a way to the secret. Both empty with no curve.
fn classical(curve: Option<Group>) -> (Vec<u8>, impl FnOnce(&[u8]) -> Vec<u8>) {
    let exchange = curve.map(|curve| curve.start().unwrap());
    let point = exchange.as_ref().map_or(vec![], |exchange| exchange.pub_key().to_vec());
    (point, |theirs: &[u8]| {
        exchange.map_or(vec![], |ours| ours.complete(theirs).unwrap().secret_bytes().to_vec())
    })
}

fn check_as_client<K: Kem>(group: Group, curve: Option<Group>) {
    let client = group.start().unwrap();
    let (point, agree) = classical(curve);
    let (their_point, public) = client.pub_key().split_at(point.len());
    let (ciphertext, secret) =
        EncapsulationKey::<K>::from_bytes(public).unwrap().encapsulate().unwrap();
    let expected = [&agree(their_point), secret.as_bytes()].concat();
    let found = client.complete(&[&point, ciphertext.as_bytes()].concat()).unwrap();
    assert_eq!(found.secret_bytes(), expected, "{group:?}");
}

fn check_as_server<K: Kem>(group: Group, curve: Option<Group>) {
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
    let with_curves = hybrids.iter().map(|&(group, curve)| (group, Some(curve)));
    for (group, curve) in with_curves.chain([(pure, None)]) {
        check_as_client::<K>(group, curve);
        check_as_server::<K>(group, curve);
    }
    1 + hybrids.len()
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
        assert_ne!(tail(&replies[0]), tail(&replies[1]), "{group:?}");
    }
}
