//! What every passively secure set accepts, refuses and binds.

use lattice_core::internal::hooks::portable;
use lattice_core::internal::ring32::Modulus;
use rlwe::parameters::{Rule, Set};
use rlwe::{Ciphertext, Cyclotomic631, EncapsulationKey, EphemeralSecret, Error, Flaw, Kem};
use testkit::{FailingRng, seeded_rng};

use crate::{flaw, set_field};

/// A ciphertext and its shared secret.
type Encapsulation = (Vec<u8>, Vec<u8>);

/// A set with its types erased, so that each test is compiled once.
struct Subject {
    name: &'static str,
    parameters: rlwe::parameters::Parameters,
    /// The public key of a seed.
    generate: fn(u64) -> Vec<u8>,
    encapsulate: fn(&[u8], u64) -> Encapsulation,
    /// Decapsulates with the secret of a seed.
    decapsulate: fn(u64, &[u8]) -> Vec<u8>,
    read_public_key: fn(&[u8]) -> Result<(), Error>,
    read_ciphertext: fn(&[u8]) -> Result<(), Error>,
}

fn key_pair<K: Kem>(seed: u64) -> (EphemeralSecret<K>, EncapsulationKey<K>) {
    EphemeralSecret::generate_with_rng(&mut seeded_rng(seed)).unwrap()
}

fn subject<K: Set>() -> Subject {
    Subject {
        name: K::NAME,
        parameters: K::PARAMETERS,
        generate: |seed| key_pair::<K>(seed).1.as_bytes().to_vec(),
        encapsulate: |public, seed| {
            let public = EncapsulationKey::<K>::from_bytes(public).unwrap();
            let (ciphertext, shared) = public.encapsulate_with_rng(&mut seeded_rng(seed)).unwrap();
            (ciphertext.as_bytes().to_vec(), shared.as_bytes().to_vec())
        },
        decapsulate: |seed, ciphertext| {
            let ciphertext = Ciphertext::from_bytes(ciphertext).unwrap();
            key_pair::<K>(seed).0.decapsulate(&ciphertext).as_bytes().to_vec()
        },
        read_public_key: |bytes| EncapsulationKey::<K>::from_bytes(bytes).map(drop),
        read_ciphertext: |bytes| Ciphertext::<K>::from_bytes(bytes).map(drop),
    }
}

fn subjects() -> impl Iterator<Item = Subject> {
    each_passive_set!(subject()).into_iter()
}

#[test]
fn parties_on_different_backends_agree() {
    for set in subjects() {
        for seed in 0..20 {
            let (ciphertext, sent) = (set.encapsulate)(&(set.generate)(seed), !seed);
            assert_eq!(portable(|| (set.decapsulate)(seed, &ciphertext)), sent, "{}", set.name);
        }
    }
}

#[test]
fn every_key_has_its_own_a() {
    for set in subjects() {
        assert_ne!((set.generate)(0)[..32], (set.generate)(1)[..32], "{}", set.name);
    }
}

/// Each change is too small to alter the raw key, so only the transcript hash can notice it.
#[test]
fn the_shared_secret_binds_both_messages() {
    for set in subjects() {
        let mut public = (set.generate)(0);
        let (mut ciphertext, sent) = (set.encapsulate)(&public, 1);
        ciphertext[0] ^= 2;
        assert_ne!((set.decapsulate)(0, &ciphertext), sent, "{}", set.name);

        public[32] ^= 2;
        let (ciphertext, sent) = (set.encapsulate)(&public, 1);
        assert_ne!((set.decapsulate)(0, &ciphertext), sent, "{}", set.name);
    }
}

#[test]
fn coefficients_from_q_up_are_refused_in_every_element() {
    for set in subjects() {
        let (n, modulus) = (set.parameters.degree, Modulus::new(set.parameters.modulus));
        let public = (set.generate)(0);
        let ciphertext = (set.encapsulate)(&public, 1).0;
        let mut elements =
            vec![(&public, 32, set.read_public_key), (&ciphertext, 0, set.read_ciphertext)];
        if set.parameters.reconciliation == Rule::Encryption {
            elements.push((&ciphertext, modulus.packed_len(n), set.read_ciphertext));
        }
        let (q, width) = (modulus.get(), modulus.bits());
        for (message, start, read) in elements {
            for index in [0, 1, n / 2, n - 1] {
                for value in [q - 1, q, u32::MAX >> (32 - width)] {
                    let mut message = message.clone();
                    set_field(&mut message[start..], width, index, value);
                    let expected = (value >= q).then_some(Flaw::CoefficientOutOfRange);
                    assert_eq!(flaw(read(&message)), expected, "{}", set.name);
                }
            }
        }
    }
}

#[test]
fn padding_bits_are_refused_and_hint_bits_are_not() {
    let padded: Vec<_> = subjects().filter(|set| set.parameters.degree % 8 != 0).collect();
    assert!(padded.len() >= 6);
    for set in padded {
        let honest = (set.encapsulate)(&(set.generate)(0), 1).0;
        for bit in 0..8 {
            let mut ciphertext = honest.clone();
            *ciphertext.last_mut().unwrap() ^= 1 << bit;
            let expected = (bit >= set.parameters.degree % 8).then_some(Flaw::PaddingBits);
            assert_eq!(flaw((set.read_ciphertext)(&ciphertext)), expected, "{}", set.name);
        }
    }
}

#[test]
fn only_the_right_length_is_read() {
    let zeros = [0; 7000];
    for set in subjects() {
        let public = (set.generate)(0);
        let ciphertext = (set.encapsulate)(&public, 1).0;
        for (read, message) in [(set.read_public_key, public), (set.read_ciphertext, ciphertext)] {
            let accepted = (0..zeros.len()).filter(|&length| read(&zeros[..length]).is_ok());
            assert!(accepted.eq([message.len()]), "{}", set.name);
        }
    }
    let error = Ciphertext::<Cyclotomic631>::from_bytes(&[]).unwrap_err();
    assert_eq!(error.to_string(), "a Cyclotomic631 ciphertext is 1339 bytes, got 0");
}

#[test]
fn the_cyclotomic_sets_and_no_others_report_a_prime_ring() {
    for set in subjects() {
        let expected = set.name.starts_with("Cyclotomic");
        assert_eq!(set.parameters.is_prime_cyclotomic(), expected, "{}", set.name);
    }
}

#[test]
fn sets_one_to_four_fit_an_ethernet_frame() {
    const PAYLOAD: usize = 1500 - 40 - 32; // IPv6, and TCP with timestamps
    for set in subjects().filter(|set| set.parameters.is_prime_cyclotomic()) {
        let public = (set.generate)(0);
        let longest = public.len().max((set.encapsulate)(&public, 1).0.len());
        assert_eq!(longest <= PAYLOAD, set.parameters.degree <= 630, "{}", set.name);
    }
}

#[test]
fn a_failed_generator_is_an_error() {
    let failed = EphemeralSecret::<Cyclotomic631>::generate_with_rng(&mut FailingRng);
    assert_eq!(failed.unwrap_err(), Error::Random);
    let failed = key_pair::<Cyclotomic631>(0).1.encapsulate_with_rng(&mut FailingRng);
    assert_eq!(failed.unwrap_err(), Error::Random);
}
