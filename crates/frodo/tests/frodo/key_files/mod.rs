//! SubjectPublicKeyInfo and PKCS#8, in DER and PEM.

mod certificates;
mod other_libraries;
mod passphrases;
mod pem;

use frodo::pkcs8::der::pem::encode_string;
use frodo::pkcs8::der::{AnyRef, Encode};
use frodo::pkcs8::spki::AssociatedAlgorithmIdentifier;
use frodo::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
};
use frodo::*;
use testkit::from_hex;

use crate::{fixed_key, message};

type Set = FrodoKem976Aes;
type Private = DecapsulationKey<Set>;
type Public = EncapsulationKey<Set>;

fn block(label: &str, der: &[u8]) -> String {
    encode_string(label, LineEnding::LF, der).unwrap()
}

/// A DER value with the given tag, around the given parts.
fn value(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    let length = match u16::try_from(contents.len()).unwrap().to_be_bytes() {
        [0, short @ ..128] => vec![short],
        [0, low] => vec![0x81, low],
        [high, low] => vec![0x82, high, low],
    };
    [vec![tag], length, contents].concat()
}

fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    value(0x30, parts)
}

fn octets(parts: &[&[u8]]) -> Vec<u8> {
    value(0x04, parts)
}

fn algorithm(oid: &str, parameters: &[u8]) -> Vec<u8> {
    let oid = pkcs8::ObjectIdentifier::new_unwrap(oid);
    sequence(&[&value(0x06, &[oid.as_bytes()]), parameters])
}

fn private_key_info(oid: &str, field: &[u8]) -> Vec<u8> {
    sequence(&[&[0x02, 1, 0], &algorithm(oid, &[]), &octets(&[field])])
}

fn public_key_info(oid: &str, key: &[u8]) -> Vec<u8> {
    sequence(&[&algorithm(oid, &[]), &value(0x03, &[&[0], key])])
}

/// A private and a public key file in DER.
fn files() -> (Vec<u8>, Vec<u8>) {
    let key = fixed_key::<Set>();
    let public = key.encapsulation_key().to_public_key_der().unwrap();
    (key.to_pkcs8_der().unwrap().as_bytes().to_vec(), public.into_vec())
}

#[test]
fn files_are_a_fixed_header_and_the_raw_key() {
    fn check<K: KeyFileSet + AssociatedAlgorithmIdentifier<Params = AnyRef<'static>>>(arc: u8) {
        let [private, inner, public, bits] = match K::SHARED_SECRET_SIZE {
            24 => ["7a57", "7a4404827a40", "3d21", "3d11"],
            _ => ["a867", "a8540482a850", "5421", "5411"],
        };
        let algorithm = format!("300a060828818c71020207{arc:02x}");
        let key = fixed_key::<K>();

        let header = from_hex(&format!("3082{private}020100{algorithm}0482{inner}"));
        let file = [&header, key.to_expanded_bytes().as_bytes()].concat();
        assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), file);
        let loaded = <DecapsulationKey<K> as DecodePrivateKey>::from_pkcs8_der(&file).unwrap();
        assert_eq!(loaded.to_expanded_bytes().as_bytes(), &file[header.len()..]);

        let header = from_hex(&format!("3082{public}{algorithm}0382{bits}00"));
        let file = [&header, key.encapsulation_key().as_bytes()].concat();
        assert_eq!(key.encapsulation_key().to_public_key_der().unwrap().as_bytes(), file);
        let loaded = <EncapsulationKey<K> as DecodePublicKey>::from_public_key_der(&file).unwrap();
        assert_eq!(&loaded, key.encapsulation_key());

        for identifier in [
            K::ALGORITHM_IDENTIFIER.to_der(),
            EncapsulationKey::<K>::ALGORITHM_IDENTIFIER.to_der(),
            DecapsulationKey::<K>::ALGORITHM_IDENTIFIER.to_der(),
        ] {
            assert_eq!(identifier.unwrap(), from_hex(&algorithm));
        }
    }
    check::<FrodoKem976Shake>(1);
    check::<FrodoKem1344Shake>(2);
    check::<EFrodoKem976Shake>(3);
    check::<EFrodoKem1344Shake>(4);
    check::<FrodoKem976Aes>(5);
    check::<FrodoKem1344Aes>(6);
    check::<EFrodoKem976Aes>(7);
    check::<EFrodoKem1344Aes>(8);
}

#[test]
#[ignore = "needs LATTICE_VECTORS"]
fn bouncy_castle_keys_load_work_and_are_written_back() {
    fn check<K: KeyFileSet>() {
        let name = K::NAME.to_lowercase().replace('-', "");
        let read =
            |part| testkit::vectors::read(&format!("frodo/interop/{name}-{}_{part}", K::OID));
        let key = DecapsulationKey::<K>::from_pkcs8_der(&read("priv.der")).unwrap();
        assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), read("priv.der"));
        let ciphertext = Ciphertext::from_bytes(&read("ciphertext.bin")).unwrap();
        assert_eq!(key.decapsulate(&ciphertext).as_bytes(), read("ss.bin"));

        let (certificate, public) =
            (read("ee.der"), key.encapsulation_key().to_public_key_der().unwrap());
        assert!(
            certificate.windows(public.as_bytes().len()).any(|field| field == public.as_bytes())
        );
        let certified = EncapsulationKey::<K>::from_certificate_der(&certificate).unwrap();
        assert_eq!(&certified, key.encapsulation_key());
    }
    for_each_with_oid!(check);
}

#[test]
fn a_key_of_another_set_is_refused_with_both_names() {
    let (private, mut public) = files();
    let expected = "the key is for FrodoKEM-976-AES, not eFrodoKEM-976-AES";
    assert_eq!(message(DecapsulationKey::<EFrodoKem976Aes>::from_pkcs8_der(&private)), expected);
    assert_eq!(
        message(EncapsulationKey::<EFrodoKem976Aes>::from_public_key_der(&public)),
        expected
    );
    assert!(
        <DecapsulationKey<EFrodoKem976Aes> as DecodePrivateKey>::from_pkcs8_der(&private).is_err()
    );
    public[15] = 99;
    let expected = "the key is for algorithm 1.0.18033.2.2.7.99, not FrodoKEM-976-AES";
    assert_eq!(message(Public::from_public_key_der(&public)), expected);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let (private, public) = files();
    let pem = block("PRIVATE KEY", &private);
    let encrypted = from_hex("3011300b06092a864886f70d01050d04020000");
    let mut damaged = private.clone();
    damaged[20_000] ^= 1;

    for (file, cause) in [
        (String::new(), "found an empty file"),
        ("hello".to_owned(), "found no PEM block"),
        (block("PUBLIC KEY", &public), "expected a private key, found a public key"),
        (block("CERTIFICATE", b"x"), "found a certificate"),
        (block("RSA PRIVATE KEY", b"x"), "found a PEM block of another kind"),
        (block("ENCRYPTED PRIVATE KEY", &encrypted) + &block("CERTIFICATE", b"x"), "is encrypted"),
        (pem.replacen('\n', "\nProc-Type: 4,ENCRYPTED\n\n", 1), "is encrypted"),
        (pem[..20].to_owned(), "is cut off"),
        (pem[..pem.len() / 2].to_owned(), "is cut off"),
        (pem[..pem.len() - 8].to_owned(), "is cut off"),
        (block("PRIVATE KEY", &private[..3000]), "is cut off"),
        (pem.replacen('M', "*", 1), "not valid Base64"),
        (pem.repeat(2), "more than one key"),
        (pem.clone() + &" ".repeat(1 << 20), "the limit is 1 MiB"),
    ] {
        let refusal = message(Private::from_pkcs8_pem(file));
        assert!(refusal.contains(cause), "{refusal:?} should say {cause:?}");
    }
    for (file, cause) in [
        (&encrypted[..], "is encrypted"),
        (&private[..private.len() - 1], "is cut off"),
        (&[&private[..], &[0]].concat(), "not valid DER"),
        (pem.as_bytes(), "not DER"),
        (&public, "found a public key"),
        (&damaged, "its secret does not belong to its public key"),
        (&vec![0x30; (1 << 20) + 1], "the limit is 1 MiB"),
    ] {
        let refusal = message(Private::from_pkcs8_der(file));
        assert!(refusal.contains(cause), "{refusal:?} should say {cause:?}");
    }
}

/// The inherent reader of the same name has another error type, and needs `K: KeyFileSet`.
#[test]
fn code_that_is_generic_over_the_traits_reaches_their_readers() {
    fn read<K: CcaSecure>(der: &[u8]) -> pkcs8::Result<DecapsulationKey<K>>
    where
        DecapsulationKey<K>: DecodePrivateKey,
    {
        DecapsulationKey::<K>::from_pkcs8_der(der)
    }
    let (private, public) = files();
    let key = read::<Set>(&private).unwrap();
    assert_eq!(key.encapsulation_key().to_public_key_der().unwrap().as_bytes(), public);
}
