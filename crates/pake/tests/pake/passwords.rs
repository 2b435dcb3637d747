//! From text to a key.

use pake::{Costs, Error, Parties, PasswordKey, Record, Stretching};

use crate::{PARTIES, key};

fn cheap() -> Stretching<'static> {
    Stretching::new().with_costs(Costs::new(1024, 1, 1).unwrap())
}

fn derive(password: &str) -> PasswordKey {
    PasswordKey::derive_with(password, &PARTIES, &cheap()).unwrap()
}

fn derive_raw(password: &str) -> PasswordKey {
    PasswordKey::derive_from_bytes(password.as_bytes(), &PARTIES, &cheap()).unwrap()
}

#[test]
fn the_default_costs_give_the_check_value() {
    assert_eq!(PasswordKey::derive("correct horse", &PARTIES), Ok(key()));
}

#[test]
fn composed_and_decomposed_accents_give_one_key() {
    for (composed, decomposed) in [
        ("caf\u{E9}", "cafe\u{301}"),
        ("\u{1EAD}", "a\u{302}\u{323}"),
        ("\u{D55C}", "\u{1112}\u{1161}\u{11AB}"),
    ] {
        assert_eq!(derive(decomposed), derive_raw(composed));
        assert_eq!(derive(composed), derive_raw(composed));
        assert_ne!(derive_raw(decomposed), derive_raw(composed));
    }
}

#[test]
fn spaces_are_mapped_and_nothing_else_is() {
    assert_eq!(derive("a\u{A0}b\u{2001}c\u{3000}"), derive_raw("a b c "));
    for kept in ["Ab", " a  b ", "a\tb\n", "\u{FB01}", "\u{FF21}", "a\u{200B}b"] {
        assert_eq!(derive(kept), derive_raw(kept), "{kept:?}");
    }
}

#[test]
fn an_empty_password_is_refused() {
    assert_eq!(PasswordKey::derive("", &PARTIES), Err(Error::EmptyPassword));
    assert_eq!(PasswordKey::derive_from_bytes(b"", &PARTIES, &cheap()), Err(Error::EmptyPassword));
}

#[test]
fn the_key_depends_on_the_identities_salt_and_costs_but_not_the_context() {
    let with = |parties, stretching| PasswordKey::derive_with("pw", &parties, &stretching).unwrap();
    let costs =
        |memory, passes, lanes| cheap().with_costs(Costs::new(memory, passes, lanes).unwrap());
    assert_eq!(with(PARTIES.with_context(b"other"), cheap()), derive("pw"));
    let keys = [
        derive("pw"),
        with(Parties::new(b"server", b"alice"), cheap()),
        with(Parties::new(b"alices", b"erver"), cheap()),
        with(PARTIES, cheap().with_salt(b"salt")),
        with(PARTIES, costs(1028, 1, 1)),
        with(PARTIES, costs(1024, 2, 1)),
        with(PARTIES, costs(1024, 1, 2)),
        with(PARTIES, costs(1025, 1, 64)),
    ];
    assert!((0..keys.len()).all(|i| !keys[..i].contains(&keys[i])));
}

#[test]
fn a_derived_record_holds_the_derived_key() {
    assert_eq!(
        Record::derive("pw", &PARTIES, &cheap()),
        Record::new(derive("pw"), &PARTIES, &cheap())
    );
}
