//! The public key in a certificate. Bouncy Castle's own are in the test of its keys.

use super::*;

const ED25519: &str = "1.3.101.112";

/// A certificate for a SubjectPublicKeyInfo, with a signature of zeros.
fn certificate(info: &[u8]) -> Vec<u8> {
    let (signer, name) = (algorithm(ED25519, &[]), sequence(&[]));
    let time = value(0x17, &[b"260101000000Z"]);
    let body = sequence(&[&[0x02, 1, 1], &signer, &name, &sequence(&[&time, &time]), &name, info]);
    sequence(&[&body, &signer, &value(0x03, &[&[0; 65]])])
}

#[test]
fn the_key_is_read_from_a_certificate_or_a_chain() {
    let (key, der) = (fixed_key::<Set>(), certificate(&files().1));
    let public = key.encapsulation_key();
    assert_eq!(&Public::from_certificate_der(&der).unwrap(), public);

    let leaf = block("CERTIFICATE", &der);
    let issuer = block("CERTIFICATE", &certificate(&public_key_info(ED25519, &[0; 32])));
    for file in [leaf.clone(), format!("{leaf}{issuer}"), format!("{issuer}{leaf}")] {
        assert_eq!(&Public::from_certificate_pem(&file).unwrap(), public);
    }
    assert_eq!(
        message(EncapsulationKey::<FrodoKem976Shake>::from_certificate_pem(leaf + &issuer)),
        "the key is for FrodoKEM-976-AES, not FrodoKEM-976-SHAKE"
    );
}

#[test]
fn a_mix_up_is_refused_with_its_cause() {
    let public = files().1;
    let der = certificate(&public);
    let pem = block("CERTIFICATE", &der);
    for (refusal, cause) in [
        (
            Public::from_public_key_der(&der),
            "a certificate: read its key with `from_certificate_pem`",
        ),
        (Public::from_public_key_pem(&pem), "from the `certificate` feature"),
        (Public::from_certificate_der(&public), "expected a certificate, found a public key"),
        (Public::from_certificate_pem(block("PUBLIC KEY", &public)), "found a public key"),
        (Public::from_certificate_der(&der[..der.len() - 1]), "is cut off"),
        (Public::from_certificate_pem(&pem[..pem.len() / 2]), "is cut off"),
        (Public::from_certificate_pem(pem.repeat(2)), "more than one key"),
        (Public::from_certificate_pem(block("CERTIFICATE", &public) + &pem), "found a public key"),
    ] {
        let refusal = message(refusal);
        assert!(refusal.contains(cause), "{refusal:?} should say {cause:?}");
    }
}
