//! What the server stores.

use pake::augmented::Verifier;
use pake::{Costs, Error, Flaw, Parties, PasswordKey, Record, Stretching};
use testkit::{Replay, seeded_rng};

use super::{BLIND, KEY, RC, RS, model, record, respond, start, verifier, wrong_length};
use crate::PARTIES;

#[test]
fn a_verifier_has_its_documented_bytes() {
    let stretching =
        Stretching::new().with_salt(b"ours").with_costs(Costs::new(2048, 5, 7).unwrap());
    let record = Record::new(PasswordKey::from_bytes(&KEY), &PARTIES, &stretching).unwrap();
    let stored = [&[2], &record.to_bytes()[1..45], &model::enrol(&KEY, &BLIND)].concat();
    let made = Verifier::new_with_rng(&record, &mut Replay(&BLIND)).unwrap();
    for verifier in [made, Verifier::from_bytes(&stored).unwrap()] {
        assert_eq!(verifier.to_bytes()[..], stored);
        assert_eq!((verifier.salt(), verifier.costs()), (record.salt(), record.costs()));
        assert!(verifier.is_for(&PARTIES, &stretching));
        assert!(!verifier.is_for(&Parties::new(b"Alice", b"server"), &stretching));
        assert!(!verifier.is_for(&PARTIES, &stretching.with_salt(b"theirs")));
        assert!(!verifier.is_for(&PARTIES, &stretching.with_costs(Costs::DEFAULT)));
    }
}

#[test]
fn a_decoy_has_its_documented_bytes() {
    let random = [[1; 32], [2; 32], [3; 32]].concat();
    let decoy = Verifier::decoy_with_rng(&mut Replay(&random)).unwrap();
    let header = [2, 0, 1, 0, 0, 0, 0, 0, 3, 0, 0, 0, 4];
    let expected = [&header[..], &[0; 32], &random[..64], &[0; 1792], &random[64..]].concat();
    assert_eq!(decoy.to_bytes()[..], expected);
}

/// The seed leaks through the cache, so it must not follow from the password alone.
#[test]
fn two_enrolments_of_one_key_have_different_seeds_of_a() {
    let rng = &mut seeded_rng(0);
    let [first, second] =
        [(); 2].map(|()| Verifier::new_with_rng(&record(&KEY), rng).unwrap().to_bytes());
    assert_eq!(first[..77], second[..77]);
    assert_ne!(first[1901..], second[1901..]);
}

#[test]
fn damage_is_named_in_the_order_version_length_costs_coefficients() {
    let mut bytes = verifier().to_bytes().to_vec();
    let error = |bytes: &[u8]| Verifier::from_bytes(bytes).unwrap_err();
    bytes[1899..1901].fill(0xFF);
    assert_eq!(error(&bytes), Error::InvalidRecord(Flaw::CoefficientOutOfRange));
    bytes[5] = 1;
    assert_eq!(error(&bytes), Error::AbsurdCosts);
    for actual in [1934, 1932, 77, 1] {
        bytes.resize(actual, 0);
        assert_eq!(error(&bytes), Error::InvalidRecord(wrong_length(1933, actual)));
    }
    assert_eq!(error(&[]), Error::InvalidRecord(wrong_length(1933, 0)));
    assert_eq!(error(&*record(&KEY).to_bytes()), Error::InvalidRecord(Flaw::UnknownVersion(1)));
}

#[test]
fn a_verifier_whose_secrets_are_damaged_admits_nobody() {
    for at in (45..Verifier::SIZE).step_by(31) {
        let mut bytes = verifier().to_bytes();
        bytes[at] ^= 1;
        let Ok(damaged) = Verifier::from_bytes(&*bytes) else { continue };
        let (client, hello) = start(&KEY, &PARTIES, &RC);
        let reply = respond(&damaged, &hello, RS).1;
        assert_eq!(client.finish(&reply).err(), Some(Error::AuthenticationFailed), "{at}");
    }
}
