//! Encrypted PKCS#8.

use std::io::Write;
use std::process::{Command, Stdio};

use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockModeEncrypt, KeyIvInit};
use frodo::pkcs8::der::Decode;
use frodo::pkcs8::pkcs5::pbes2::Parameters;
use frodo::pkcs8::{EncryptedPrivateKeyInfoRef, PrivateKeyInfoRef};
use pbkdf2::pbkdf2_hmac;
use testkit::{FailingRng, Replay, sha256_hex};

use super::*;

const LABEL: &str = "ENCRYPTED PRIVATE KEY";

/// The fixed key under one iteration of PBKDF2, which makes each attempt quick.
fn cheap_file(passphrase: &str) -> Vec<u8> {
    let scheme = Parameters::generate_pbkdf2_sha256_aes256cbc(1, b"salt", [0; 16]).unwrap();
    let plain = files().0;
    let info = PrivateKeyInfoRef::from_der(&plain).unwrap();
    info.encrypt_with_params(scheme, passphrase).unwrap().as_bytes().to_vec()
}

/// The digest is of what OpenSSL 3.0's `kdf` and `enc` commands make of the same key, salt and IV.
#[test]
fn the_stored_form_is_scrypt_and_aes_256_cbc() {
    let (key, random) = (fixed_key::<Set>(), [[0x11; 16], [0x22; 16]]);
    let rng = &mut Replay(random.as_flattened());
    let pem = key.to_encrypted_pem_with_rng("clé", LineEnding::LF, rng).unwrap();
    let (label, der) = pkcs8::der::pem::decode_vec(pem.as_bytes()).unwrap();
    let encrypted = &der[der.len() - 31_328..];
    let digest = "b087e9da59a930c18c048bf947ff6da0db710a86cf89480781fcf3c3728af9b9";
    assert_eq!(sha256_hex(encrypted), digest);
    assert_eq!((label, &der), (LABEL, &envelope(&scrypt(1 << 15, 7, 5), encrypted)));

    let loaded = Private::from_encrypted_pem(&pem, "clé").unwrap();
    assert_eq!(loaded.to_expanded_bytes().as_bytes(), key.to_expanded_bytes().as_bytes());
}

/// OpenSSL knows no FrodoKEM without a provider, so it gets an X25519 key under our file's scheme.
#[test]
#[ignore = "needs the openssl command"]
fn openssl_opens_a_file_with_our_costs() {
    let ours = fixed_key::<Set>().to_encrypted_der("right").unwrap();
    let scheme = ours.decode_msg::<EncryptedPrivateKeyInfoRef>().unwrap().encryption_algorithm;
    let plain = private_key_info("1.3.101.110", &octets(&[&[0x48; 32]]));
    let encrypted = octets(&[&scheme.encrypt("right", &plain).unwrap()]);
    let file = sequence(&[&scheme.to_der().unwrap(), &encrypted]);

    let mut openssl = Command::new("openssl")
        .args(["pkcs8", "-inform", "DER", "-passin", "pass:right"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    openssl.stdin.take().unwrap().write_all(&file).unwrap();
    let opened = String::from_utf8(openssl.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(opened, block("PRIVATE KEY", &plain));
}

fn scrypt(n: u64, r: u32, p: u32) -> Vec<u8> {
    let costs = [n, r.into(), p.into()].map(|cost| cost.to_der().unwrap()).concat();
    algorithm("1.3.6.1.4.1.11591.4.11", &sequence(&[&octets(&[&[0x11; 16]]), &costs]))
}

/// With MD5, which is refused after the costs are checked and before any work is done.
fn pbkdf2(iterations: u64) -> Vec<u8> {
    let md5 = algorithm("1.2.840.113549.2.6", &[]);
    let parameters = sequence(&[&octets(&[b"salt"]), &iterations.to_der().unwrap(), &md5]);
    algorithm("1.2.840.113549.1.5.12", &parameters)
}

fn envelope(derivation: &[u8], encrypted: &[u8]) -> Vec<u8> {
    let cipher = algorithm("2.16.840.1.101.3.4.1.42", &octets(&[&[0x22; 16]]));
    let scheme = algorithm("1.2.840.113549.1.5.13", &sequence(&[derivation, &cipher]));
    sequence(&[&scheme, &octets(&[encrypted])])
}

#[test]
fn each_reader_opens_a_file_and_no_wrong_passphrase_does() {
    let (key, der) = (fixed_key::<Set>(), cheap_file("right"));
    let (public, pem) = (key.encapsulation_key(), block(LABEL, &der));
    assert_eq!(Private::from_encrypted_der(&der, "right").unwrap().encapsulation_key(), public);
    assert_eq!(Private::from_encrypted_pem(&pem, "right").unwrap().encapsulation_key(), public);

    // Several of these give valid padding.
    for guess in 0..1024 {
        let refusal = Private::from_encrypted_der(&der, guess.to_string());
        assert_eq!(refusal.err(), Some(KeyFileError::WrongPassphrase));
    }
}

#[test]
fn costs_past_the_limits_are_refused() {
    let read = |derivation: Vec<u8>| {
        Private::from_encrypted_der(&envelope(&derivation, &[0; 16]), "any").unwrap_err()
    };
    for derivation in [
        scrypt(1 << 20, 9, 1),
        scrypt(1 << 17, 8, 17),
        scrypt(2, 257, 256),
        scrypt(1 << 63, 65_535, 65_535),
        scrypt(2, 1, (1 << 16) + 1),
        pbkdf2(10_000_001),
        pbkdf2(1 << 32),
    ] {
        assert_eq!(read(derivation), KeyFileError::TooCostly);
    }
    // N must be a power of two, so the last three are just within the limits, and cost nothing.
    for derivation in [
        pbkdf2(10_000_000),
        scrypt(0, 8, 1),
        scrypt(2, 0, 1),
        scrypt(2, 8, 0),
        scrypt((1 << 20) - 1, 8, 1),
        scrypt((1 << 17) - 1, 8, 16),
        scrypt(3, 256, 256),
    ] {
        assert!(matches!(read(derivation), KeyFileError::UnsupportedEncryption { .. }));
    }
}

/// Bouncy Castle chooses a salt as long as the hash.
#[test]
fn long_salts_and_each_hash_load() {
    type Prf = fn(&[u8], &[u8], u32, &mut [u8]);
    let file = |arc: u8, prf: Prf, salt: &[u8]| {
        let mut key = [0; 32];
        prf(b"right", salt, 2, &mut key);
        let cipher = cbc::Encryptor::<aes::Aes256>::new(&key.into(), &[0x22; 16].into());
        let hash = algorithm(&format!("1.2.840.113549.2.{arc}"), &[0x05, 0]);
        let parameters = sequence(&[&octets(&[salt]), &[0x02, 1, 2], &hash]);
        let encrypted = cipher.encrypt_padded_vec::<Pkcs7>(&files().0);
        envelope(&algorithm("1.2.840.113549.1.5.12", &parameters), &encrypted)
    };
    let expected = fixed_key::<Set>().encapsulation_key().fingerprint();
    for der in [
        file(10, pbkdf2_hmac::<sha2::Sha384>, &[1; 48]),
        file(11, pbkdf2_hmac::<sha2::Sha512>, &[1; 256]),
        file(13, pbkdf2_hmac::<sha2::Sha512_256>, &[1; 32]),
    ] {
        let key = Private::from_encrypted_der(&der, "right").unwrap();
        assert_eq!(key.encapsulation_key().fingerprint(), expected);
    }
    let too_long = file(11, pbkdf2_hmac::<sha2::Sha512>, &[1; 257]);
    assert!(message(Private::from_encrypted_der(&too_long, "right")).contains("unusual param"));
}

#[test]
fn a_final_line_break_is_dropped_in_reading_and_refused_in_writing() {
    for typed in ["right\n", "right\r\n"] {
        assert!(Private::from_encrypted_der(&cheap_file("right"), typed).is_ok());
        assert!(Private::from_encrypted_der(&cheap_file(typed), typed).is_ok());
    }
    for typed in ["right\n", "\n", "\r\n"] {
        let refusal = fixed_key::<Set>().to_encrypted_pem(typed, LineEnding::LF);
        assert_eq!(refusal.err(), Some(KeyFileError::PassphraseEndsInLineBreak));
    }
}

#[test]
fn a_key_store_is_named() {
    let content = algorithm("1.2.840.113549.1.7.1", &value(0xA0, &[&octets(&[&[0; 300]])]));
    let store = sequence(&[&[0x02, 1, 3], &content]);
    for refusal in [
        message(Private::from_pkcs8_der(&store)),
        message(Private::from_pem(&store)),
        message(Private::from_encrypted_der(&store, "any")),
        message(Private::from_encrypted_pem(&store, "any")),
    ] {
        assert!(refusal.contains("a PKCS#12 key store"), "{refusal}");
    }
}

#[test]
fn gcm_is_refused_by_name() {
    let gcm = algorithm("2.16.840.1.101.3.4.1.46", &sequence(&[&octets(&[&[0; 12]])]));
    let scheme = algorithm("1.2.840.113549.1.5.13", &sequence(&[&scrypt(2, 1, 1), &gcm]));
    let file = sequence(&[&scheme, &octets(&[&[0; 16]])]);
    assert!(message(Private::from_encrypted_der(&file, "any")).contains("with AES-GCM ("));
}

/// OpenSSL 3.0 knows no FrodoKEM, so `openssl pkcs8 -topk8` wrote these from an X25519 key. To
/// name that algorithm, the reader must have decrypted the file.
#[test]
fn openssl_files_are_decrypted_or_refused_by_name() {
    let x25519 = "the key is for algorithm 1.3.101.110,";
    for (options, digits, outcome) in [
        (
            "",
            "MIGbMFcGCSqGSIb3DQEFDTBKMCkGCSqGSIb3DQEFDDAcBAgZDpSZmxepQAICCAAw \
            DAYIKoZIhvcNAgkFADAdBglghkgBZQMEASoEEOcyQknqOV5EKWlsl68Tmo4EQJ4w \
            3pNZoaPtOd+WFexAtnFBcnWFpXX5Q68XYIUYhPzTJyj1pVwmiCTclG+q3k33sg+V \
            O9iEvZlPUTinexPsnKI=",
            x25519,
        ),
        (
            "-scrypt",
            "MIGTME8GCSqGSIb3DQEFDTBCMCEGCSsGAQQB2kcECzAUBAgOdMDSSNEUhwICQAAC \
            AQgCAQEwHQYJYIZIAWUDBAEqBBBtyDfxdF1tjBOX5CXLl9B2BEDbqb+lrTTc6KRc \
            llrPjanCZBMowe+k2qeMQhg/E0ZhohelJLX13iIEdcN+Wwgi2Nj4dNFMWlXcB4XL \
            2DEQxl1V",
            x25519,
        ),
        (
            "-v2 aes-128-cbc -v2prf hmacWithSHA512",
            "MIGbMFcGCSqGSIb3DQEFDTBKMCkGCSqGSIb3DQEFDDAcBAjihbg009AIFAICCAAw \
            DAYIKoZIhvcNAgsFADAdBglghkgBZQMEAQIEEFwL5GE2tYyB5LAO40AkfHEEQBrS \
            iLBAxb+YVeditWgEtsoG0vB6MIjuPzrHeEEwmAOJr2BPIlpnj5z16hN9TBd9fHkA \
            DHsKPJuhPkMKxh2lKK8=",
            x25519,
        ),
        (
            "-v2 aes-256-cbc -v2prf hmacWithSHA1",
            "MIGNMEkGCSqGSIb3DQEFDTA8MBsGCSqGSIb3DQEFDDAOBAihcXjEJGPh0gICCAAw \
            HQYJYIZIAWUDBAEqBBCsPLVDeYGBZGRnb0ZVWVKXBEDWWd3enPkW8KXN/vuUa1Nx \
            VteYOJgVh6IvIyGoKIHKITLQQcHNTmY3nkDi/ybdq9TCCn7vxki96XrpiNqSMJ6f",
            x25519,
        ),
        (
            "-v2 des3",
            "MIGKME4GCSqGSIb3DQEFDTBBMCkGCSqGSIb3DQEFDDAcBAguEAoNu8JkYQICCAAw \
            DAYIKoZIhvcNAgkFADAUBggqhkiG9w0DBwQIeVrut5pHszgEOLMnLVCFUQ18/Bvi \
            vD8L5ntlhWMJ+W8UUrp24uhvygOjqyV5fVunQxH4KrjxP4vro/2pq+ty9+eO",
            "encrypted with 3DES (",
        ),
        (
            "-v1 PBE-SHA1-3DES",
            "MFgwHAYKKoZIhvcNAQwBAzAOBAjYi0lyiUPv5gICCAAEOKmw+yBdl/13IwQDsL+2 \
            RZYtL+dNWiAyt2fXILIWeOg4PTtazsEpU1r4dlxnF8QTjfYDyWCJQ3+8",
            "encrypted with PKCS#12's scheme on 3DES",
        ),
    ] {
        let pem = format!("-----BEGIN {LABEL}-----\n{digits}\n-----END {LABEL}-----\n");
        let refusal = message(Private::from_encrypted_pem(pem, "hunter2"));
        assert!(refusal.contains(outcome), "{options}: {refusal}");
    }
}

#[test]
fn a_mistake_is_refused_with_its_cause() {
    let (key, plain, der) = (fixed_key::<Set>(), files().0, cheap_file("right"));
    let mut damaged = der.clone();
    damaged[20_000] ^= 1;
    let read = |der| message(Private::from_encrypted_der(der, "right"));
    for (refusal, cause) in [
        (message(Private::from_pkcs8_der(&der)), "from the `passphrase` feature"),
        (message(Private::from_pkcs8_pem(block(LABEL, &der))), "`from_encrypted_pem`"),
        (message(Public::from_public_key_der(&der)), "found an encrypted private key"),
        (read(&plain), "found a key that is not encrypted"),
        (read(&der[..der.len() - 1]), "is cut off"),
        (read(&damaged), "its secret does not belong to its public key"),
        (message(key.to_encrypted_der("")), "the passphrase is empty"),
        (message(key.to_encrypted_pem("", LineEnding::LF)), "the passphrase is empty"),
        (message(key.to_encrypted_der_with_rng("any", &mut FailingRng)), "generator failed"),
    ] {
        assert!(refusal.contains(cause), "{refusal:?} should say {cause:?}");
    }
}
