//! The errors e'' and g and the rounding bits, which almost never change a bit of an honest exchange
//! when q is large. Here the peer's element is a constant that lets them decide.
//!
//! The digests come from release 0.1.0 of this crate.

use lattice_core::internal::hooks::same_on_each_backend;
use rlwe::{Ciphertext, EncapsulationKey, EphemeralSecret, Kem};
use testkit::{seeded_rng, sha256_hex};

/// Digests what each party makes of the constants 0 and ⌊q/4⌋. With 0 the shared element is the error
/// alone. With ⌊q/4⌋, about half of its coefficients are within the error of a signal's edge.
fn digest<K: Kem>(q: u32) -> String {
    let run = |constant: u32| {
        let rng = &mut seeded_rng(0);
        let (secret, public) = EphemeralSecret::<K>::generate_with_rng(rng).unwrap();
        let (seed, b) = public.as_bytes().split_at(32);
        let mut element = vec![0; b.len()];
        element[..4].copy_from_slice(&constant.to_le_bytes());

        let public = EncapsulationKey::<K>::from_bytes(&[seed, &element].concat()).unwrap();
        let (ciphertext, sent) = public.encapsulate_with_rng(rng).unwrap();
        let hint = &ciphertext.as_bytes()[element.len()..];
        let received =
            secret.decapsulate(&Ciphertext::from_bytes(&[&element, hint].concat()).unwrap());
        [ciphertext.as_bytes(), sent.as_bytes(), received.as_bytes()].concat()
    };
    same_on_each_backend(|| sha256_hex([0, q / 4].map(run).concat())[..32].to_owned())
}

#[test]
fn rounding_takes_the_key_error_and_its_random_bits() {
    assert_eq!(digest::<rlwe::Cyclotomic631>(44171), "711e42eb99ffa6bc1c478c1113878ec9");
    assert_eq!(digest::<rlwe::Cyclotomic821Gaussian>(49261), "524f2a39482993cd55e6ef1f27d95607");
}

#[cfg(feature = "research")]
#[test]
fn doubling_takes_the_key_error_and_its_random_bits() {
    assert_eq!(digest::<rlwe::Bcns>(u32::MAX), "2db12e7832cc0af4ccddd963dd4e11d1");
    assert_eq!(digest::<rlwe::Bcns512>(46581761), "43f13943da011bd68594bac912984543");
}

#[cfg(feature = "research")]
#[test]
fn dings_reconciliation_takes_an_error_on_both_sides() {
    assert_eq!(digest::<rlwe::Dxl512>(536881153), "1a1135542433f055f0783d9bca2a4161");
    assert_eq!(digest::<rlwe::Dxl1024>(2147493889), "124d42d4a6b0ee5f2ca2ddb8d8adb295");
}
