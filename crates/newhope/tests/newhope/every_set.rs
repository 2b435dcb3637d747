use lattice_core::internal::hooks::{each_backend, portable};
use newhope::*;
use testkit::{Replay, seeded_rng};

use crate::{Q, change_field, degree, flaw, raise_by_q};

fn key_pair<K: Kem>(seed: u64) -> (EphemeralSecret<K>, EncapsulationKey<K>) {
    EphemeralSecret::generate_with_rng(&mut seeded_rng(seed)).unwrap()
}

macro_rules! for_passive_sets {
    ($check:ident) => {
        $check::<NewHope>();
        #[cfg(feature = "research")]
        $check::<JarJar>();
        $check::<NewHope512Cpa>();
        $check::<NewHope1024Cpa>();
    };
}

macro_rules! for_every_set {
    ($check:ident) => {
        for_passive_sets!($check);
        $check::<NewHope512Cca>();
        $check::<NewHope1024Cca>();
    };
}

#[test]
fn parties_agree_across_backends_and_noise_generators() {
    fn check<K: Kem>() {
        let rng = &mut seeded_rng(u64::MAX);
        each_backend(|| {
            for seed in 0..20 {
                let (secret, public) = portable(|| key_pair::<K>(seed));
                let (ciphertext, sent) = public.encapsulate_with_rng(rng).unwrap();
                assert_eq!(portable(|| secret.decapsulate(&ciphertext)), sent);

                let (secret, public) = key_pair::<K>(seed);
                let (ciphertext, sent) = portable(|| public.encapsulate_with_rng(rng)).unwrap();
                assert_eq!(secret.decapsulate(&ciphertext), sent);
                assert_ne!(key_pair::<K>(seed + 1).0.decapsulate(&ciphertext), sent);
            }
        });
    }
    for_every_set!(check);
}

#[test]
fn a_public_key_with_a_coefficient_of_q_is_refused() {
    fn check<K: Kem>() {
        let public = key_pair::<K>(0).1;
        for index in 0..degree::<K>() {
            let mut bytes = public.as_bytes().to_vec();
            change_field(&mut bytes, index, |_| Q - 1);
            assert!(EncapsulationKey::<K>::from_bytes(&bytes).is_ok());
            change_field(&mut bytes, index, |_| Q);
            assert_eq!(
                flaw(EncapsulationKey::<K>::from_bytes(&bytes)),
                Flaw::CoefficientOutOfRange
            );
        }
    }
    for_every_set!(check);
}

#[test]
fn a_passive_set_reads_a_ciphertext_coefficient_as_its_residue() {
    fn check<K: Kem>() {
        each_backend(|| {
            let (secret, public) = key_pair::<K>(0);
            let (ciphertext, sent) = public.encapsulate_with_rng(&mut seeded_rng(1)).unwrap();
            let raised = raise_by_q(ciphertext.as_bytes(), degree::<K>());
            assert_eq!(secret.decapsulate(&Ciphertext::from_bytes(&raised).unwrap()), sent);
        });
    }
    for_passive_sets!(check);
}

#[test]
fn a_generator_that_fails_at_any_request_gives_an_error() {
    fn check<K: Kem>() {
        let needed = if K::NAME.ends_with("CPA") { 32 } else { 64 };
        for available in [0, 32, 64] {
            let result =
                EphemeralSecret::<K>::generate_with_rng(&mut Replay(&[1; 64][..available]));
            assert_eq!(result.err(), (available < needed).then_some(Error::Random));
        }
        let result = key_pair::<K>(0).1.encapsulate_with_rng(&mut Replay(&[1; 31]));
        assert_eq!(result.err(), Some(Error::Random));
    }
    for_every_set!(check);
}

#[test]
fn a_message_of_another_set_is_named_in_the_error() {
    let error =
        Ciphertext::<NewHope>::from_bytes(&[0; NewHope1024Cpa::CIPHERTEXT_SIZE]).unwrap_err();
    assert_eq!(error.to_string(), "a NewHope ciphertext is 2048 bytes, got 2176");
}
