//! The fingerprints of public keys.

use frodo::*;
use sha3::{Digest, Sha3_256};

use crate::{fixed_key, message};

#[test]
fn a_fingerprint_is_a_hash_of_the_sets_name_and_the_key() {
    fn check<K: CcaSecure>() {
        let key = fixed_key::<K>();
        let public = key.encapsulation_key();
        let input = [&[K::NAME.len() as u8], K::NAME.as_bytes(), public.as_bytes()].concat();
        assert_eq!(public.fingerprint().as_bytes(), &Sha3_256::digest(input)[..20]);
    }
    for_each!(check: FrodoKem640Aes EFrodoKem640Aes);
    check::<hybrid::FrodoKem976AesX25519>();
}

#[test]
fn a_fingerprint_reads_back_as_people_type_it() {
    let fingerprint = fixed_key::<hybrid::FrodoKem976AesX25519>().encapsulation_key().fingerprint();
    let shown = fingerprint.to_string();
    assert_eq!(shown, "4705 b659 4c35 5736 7575 d830 5167 ba2b 7d77 7733");
    let typed =
        [shown.to_uppercase(), shown.replace(' ', ""), shown.replace(' ', "\u{a0}") + "\r\n"];
    for text in typed {
        assert_eq!(text.parse(), Ok(fingerprint));
    }
    for text in ["", &shown[1..], &format!("{shown}0"), &format!("g{}", &shown[1..])] {
        assert_eq!(message(text.parse::<Fingerprint>()), "a fingerprint is 40 hexadecimal digits");
    }
}
