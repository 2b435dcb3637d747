//! The layouts that other libraries give their key files.

use super::*;

const OID: &str = "1.0.18033.2.2.7.5";

#[test]
fn oqs_provider_appends_the_public_key() {
    let key = fixed_key::<Set>();
    let (expanded, mut public) =
        (key.to_expanded_bytes(), key.encapsulation_key().as_bytes().to_vec());
    let read =
        |tail: &[u8]| Private::from_pkcs8_der(&private_key_info(OID, &octets(&[&expanded, tail])));
    assert_eq!(read(&public).unwrap().to_expanded_bytes().as_bytes(), expanded.as_bytes());
    assert!(message(read(&public[1..])).ends_with("is 31296 bytes, got 46927"));
    *public.last_mut().unwrap() ^= 1;
    assert!(message(read(&public)).ends_with("its secret does not belong to its public key"));
}

#[test]
fn version_2_may_repeat_the_public_key() {
    let key = fixed_key::<Set>();
    let field = octets(&[&octets(&[&key.to_expanded_bytes()])]);
    let read = |public: &[u8]| {
        let public = value(0x81, &[&[0], public]);
        Private::from_pkcs8_der(&sequence(&[&[0x02, 1, 1], &algorithm(OID, &[]), &field, &public]))
    };
    let public = key.encapsulation_key();
    assert_eq!(read(public.as_bytes()).unwrap().encapsulation_key(), public);
    assert!(message(read(&public.as_bytes()[1..])).ends_with("does not belong to its public key"));
}

#[test]
fn ml_kem_forms_are_refused_by_name() {
    let key = fixed_key::<Set>();
    let seed = key.raw_seed().unwrap();
    let both = sequence(&[&octets(&[seed]), &octets(&[&key.to_expanded_bytes()])]);
    for (field, form) in [(value(0x80, &[seed]), "seed"), (both, "both")] {
        assert_eq!(
            message(Private::from_pkcs8_der(&private_key_info(OID, &field))),
            format!(
                "expected FrodoKEM's expanded form, found the `{form}` form, which only ML-KEM defines"
            )
        );
    }
}

/// The identifiers are those of Botan 3.13's `oids.txt`.
#[test]
fn botan_has_its_own_identifiers_and_a_bare_key() {
    fn files<K: CcaSecure>(arcs: &str) -> (Vec<u8>, Vec<u8>) {
        let (key, oid) = (fixed_key::<K>(), format!("1.3.6.1.4.1.25258.1.{arcs}"));
        let public = public_key_info(&oid, key.encapsulation_key().as_bytes());
        (private_key_info(&oid, &key.to_expanded_bytes()), public)
    }
    fn loads<K: KeyFileSet>(arcs: &str) {
        let (key, (private, public)) = (fixed_key::<K>(), files::<K>(arcs));
        let loaded = DecapsulationKey::<K>::from_pkcs8_der(&private).unwrap();
        assert_eq!(
            loaded.to_pkcs8_der().unwrap().as_bytes(),
            key.to_pkcs8_der().unwrap().as_bytes()
        );
        assert_eq!(EncapsulationKey::ref_from_public_key_der(&public), Ok(key.encapsulation_key()));
    }
    fn is_named<K: CcaSecure>(arcs: &str) {
        let expected = format!("the key is for {}, not FrodoKEM-976-AES", K::NAME);
        assert_eq!(message(Private::from_pkcs8_der(&files::<K>(arcs).0)), expected);
    }
    loads::<FrodoKem976Shake>("14.2");
    loads::<FrodoKem1344Shake>("14.3");
    loads::<FrodoKem976Aes>("15.2");
    loads::<FrodoKem1344Aes>("15.3");
    loads::<EFrodoKem976Shake>("16.2");
    loads::<EFrodoKem1344Shake>("16.3");
    loads::<EFrodoKem976Aes>("17.2");
    loads::<EFrodoKem1344Aes>("17.3");
    is_named::<FrodoKem640Shake>("14.1");
    is_named::<FrodoKem640Aes>("15.1");
    is_named::<EFrodoKem640Shake>("16.1");
    is_named::<EFrodoKem640Aes>("17.1");
    is_named::<EFrodoKem976Aes>("17.2");
}
