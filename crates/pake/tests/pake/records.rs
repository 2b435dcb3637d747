//! Costs, and what a server stores.

use pake::{Costs, Error, Flaw, Parties, Record, Stretching};
use testkit::{from_hex, to_hex};

use crate::{KEY, PARTIES, key};

/// From the Python model that gave the check values.
const SALT: &str = "9ed19652710d047072221c628bb56753c250301147986709ad95a0c89f3b290d";

fn stored() -> Vec<u8> {
    from_hex(&["01", "00010000", "00000003", "00000004", SALT, KEY].concat())
}

#[test]
fn a_record_has_its_documented_bytes() {
    let record = Record::new(key(), &PARTIES, &Stretching::default()).unwrap();
    assert_eq!(record.to_bytes()[..], stored());
    assert_eq!(record.to_bytes(), Record::from_bytes(&stored()).unwrap().to_bytes());
    let read = Record::from_bytes(&stored()).unwrap();
    assert_eq!((read.key(), read.costs(), &*to_hex(read.salt())), (&key(), Costs::DEFAULT, SALT));
}

#[test]
fn a_record_keeps_costs_other_than_the_default() {
    let costs = Costs::new(2048, 5, 7).unwrap();
    let record = Record::new(key(), &PARTIES, &Stretching::new().with_costs(costs)).unwrap();
    assert_eq!(to_hex(&record.to_bytes()[1..13]), "000008000000000500000007");
    assert_eq!(Record::from_bytes(&*record.to_bytes()).unwrap().costs(), costs);
}

#[test]
fn a_record_knows_whose_it_is_and_how_it_was_made() {
    let (record, usual) = (Record::from_bytes(&stored()).unwrap(), Stretching::new());
    assert!(record.is_for(&Parties::new(b"alice", b"server"), &usual));
    assert!(!record.is_for(&Parties::new(b"bob", b"server"), &usual));
    assert!(!record.is_for(&PARTIES, &usual.with_salt(b"new")));
    assert!(!record.is_for(&PARTIES, &usual.with_costs(Costs::new(65536, 4, 4).unwrap())));
}

#[test]
fn a_damaged_record_is_refused_with_the_cause() {
    for length in (0..200).filter(|length| *length != Record::SIZE) {
        let mut bytes = stored();
        bytes.resize(length, 0);
        let message = Record::from_bytes(&bytes).unwrap_err().to_string();
        assert_eq!(message, format!("invalid password record: expected 77 bytes, got {length}"));
    }
    assert_eq!(Record::from_bytes(&[2; 90]), Err(Error::InvalidRecord(Flaw::UnknownVersion(2))));
    for cost in [1, 5, 9] {
        let mut bytes = stored();
        bytes[cost] = 1;
        assert_eq!(Record::from_bytes(&bytes), Err(Error::AbsurdCosts));
    }
}

#[test]
fn absurd_costs_are_refused() {
    assert!(Costs::new(1024, 1, 1).is_ok() && Costs::new(4 << 20, 64, 64).is_ok());
    let memory = [0, 64, 1023, (4 << 20) + 1, 64 << 20, u32::MAX].map(|kib| Costs::new(kib, 3, 4));
    let counts = [0, 65, u32::MAX].map(|n| [Costs::new(65536, n, 4), Costs::new(65536, 3, n)]);
    for costs in memory.iter().chain(counts.as_flattened()) {
        assert_eq!(*costs, Err(Error::AbsurdCosts));
    }
}

#[test]
fn records_differ_by_their_key_and_by_their_salt() {
    let record = |key, stretching| Record::new(key, &PARTIES, &stretching).unwrap();
    let (plain, other_key) = (Stretching::new(), pake::PasswordKey::from_bytes(&[1; 32]));
    assert_eq!(record(key(), plain), record(key(), plain));
    assert_ne!(record(other_key, plain), record(key(), plain));
    assert_ne!(record(key(), plain.with_salt(b"ours")), record(key(), plain));
}
