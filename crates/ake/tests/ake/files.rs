//! The long-term keys as PEM files.

use ake::signature::{SigningKey, VerifyingKey};
use ake::{DecapsulationKey, EncapsulationKey, KeyFileError, NewHope1024Cca, Reusable, fsxy};
use frodo::hybrid::FrodoKem976AesX25519;
use frodo::{FrodoKem976Aes, FrodoKem976Shake};
use testkit::seeded_rng;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(read: Result<T, KeyFileError>, cause: &str) {
    let refusal = read.unwrap_err().to_string();
    assert!(refusal.contains(cause), "{refusal:?} should say {cause:?}");
}

/// Changes one digit near the end of the key.
fn damaged(file: &str) -> Vec<u8> {
    let (mut bytes, place) = (file.as_bytes().to_vec(), file.find("\n-----END").unwrap() - 8);
    let digit = bytes[..place].iter_mut().rfind(|byte| byte.is_ascii_alphanumeric()).unwrap();
    *digit = if *digit == b'A' { b'B' } else { b'A' };
    bytes
}

/// Tests the files of a private key and of its public key, whose PEM labels start with `$prefix`.
macro_rules! file_tests {
    ($name:ident: $private:ty, $public:ty, $public_of:ident, $prefix:literal) => {
        mod $name {
            use super::*;

            fn key() -> $private {
                <$private>::generate_with_rng(&mut seeded_rng(0)).unwrap()
            }

            #[test]
            fn both_keys_come_back_from_their_files() {
                let key = key();
                let (private, public) = (key.to_pem(), key.$public_of().to_pem());
                assert!(private.starts_with(concat!("-----BEGIN ", $prefix, "PRIVATE KEY-----\n")));
                assert!(public.ends_with(concat!("-----END ", $prefix, "PUBLIC KEY-----\n")));
                let both = format!("Our keys:\n{}{public}", *private);
                assert_eq!(<$private>::from_pem(&both).unwrap().$public_of(), key.$public_of());
                assert_eq!(
                    <$public>::from_pem(&both).unwrap().as_bytes(),
                    key.$public_of().as_bytes()
                );
            }

            #[test]
            fn a_bad_file_gets_an_error_that_names_the_cause() {
                let key = key();
                let (private, public) = (key.to_pem(), key.$public_of().to_pem());
                assert_refused(<$private>::from_pem(&public), "found a public key");
                assert_refused(<$public>::from_pem(&private), "found a private key");
                assert_refused(<$public>::from_pem(&public[..public.len() / 2]), "cut off");
                assert_refused(<$private>::from_pem(private.repeat(2)), "more than one key");
                let cause = if $prefix.is_empty() { "fingerprint" } else { "damaged" };
                assert_refused(<$public>::from_pem(damaged(&public)), cause);
                assert!(matches!(
                    <$private>::from_pem(damaged(&private)),
                    Err(KeyFileError::Key(_))
                ));
            }

            #[cfg(feature = "passphrase")]
            #[test]
            fn only_its_passphrase_opens_an_encrypted_file() {
                let key = key();
                let write = |passphrase| {
                    let rng = &mut seeded_rng(1);
                    key.to_encrypted_pem_with_rng(passphrase, ake::LineEnding::CRLF, rng)
                };
                let file = write("horse").unwrap();
                let first_line = concat!("-----BEGIN ENCRYPTED ", $prefix, "PRIVATE KEY-----\r\n");
                assert!(file.starts_with(first_line));
                let read = |passphrase| <$private>::from_encrypted_pem(&file, passphrase);
                assert_eq!(read("horse").unwrap().$public_of(), key.$public_of());
                assert_eq!(read("mule").err(), Some(KeyFileError::WrongPassphrase));
                assert_eq!(<$private>::from_pem(&file).err(), Some(KeyFileError::Encrypted));
                assert_eq!(write("").err(), Some(KeyFileError::EmptyPassphrase));
            }
        }
    };
}

file_tests!(fsxy_in_the_labelled_form: fsxy::SecretKey, fsxy::PublicKey, public_key, "FRODO ");
file_tests!(
    fsxy_in_pkcs8: fsxy::SecretKey<FrodoKem976Aes>, fsxy::PublicKey<FrodoKem976Aes>, public_key, ""
);
file_tests!(ml_dsa: SigningKey, VerifyingKey, verifying_key, "FRODO ");
#[cfg(feature = "research")]
file_tests!(
    bliss: SigningKey<ake::signature::Bliss128>, VerifyingKey<ake::signature::Bliss128>,
    verifying_key, "FRODO "
);
#[cfg(feature = "research")]
file_tests!(
    zzdsd: ake::zzdsd::SecretKey<ake::zzdsd::OnePass81>,
    ake::zzdsd::PublicKey<ake::zzdsd::OnePass81>, public_key, "FRODO "
);

fn kem_key<S: Reusable>(seed: u64) -> DecapsulationKey<S> {
    DecapsulationKey::generate_with_rng(&mut seeded_rng(seed)).unwrap()
}

#[test]
fn fsxys_files_are_those_of_its_kem() {
    fn compare<S: Reusable>() {
        let bare = kem_key::<S>(0);
        let key = fsxy::SecretKey::from(bare.clone());
        assert!(key.to_pem() == bare.to_pem());
        assert_eq!(key.public_key().to_pem(), bare.encapsulation_key().to_pem());
    }
    compare::<NewHope1024Cca>();
    compare::<FrodoKem976Aes>();
    compare::<FrodoKem976AesX25519>();
}

#[test]
fn keys_from_pkcs8_files_complete_fsxy() {
    type Set = FrodoKem976Aes;
    type Exchange = ake::Fsxy<Set, frodo::EFrodoKem976Aes>;
    let [(alice, alice_public), (bob, bob_public)] = [0, 1].map(|seed| {
        let key = kem_key::<Set>(seed);
        let private = DecapsulationKey::<Set>::from_pem(key.to_pem()).unwrap();
        let public = EncapsulationKey::from_pem(key.encapsulation_key().to_pem());
        assert_eq!(private.raw_seed(), None);
        (fsxy::SecretKey::from(private), fsxy::PublicKey::from(&public.unwrap()))
    });
    let (parties, rng) = (&crate::PARTIES, &mut seeded_rng(2));
    let (initiator, hello) = Exchange::start_with_rng(&alice, &bob_public, parties, rng).unwrap();
    let (at_bob, reply) =
        Exchange::respond_with_rng(&bob, &alice_public, parties, hello.as_bytes(), rng).unwrap();
    assert_eq!(initiator.finish(&alice, reply.as_bytes()).unwrap(), at_bob);
}

#[test]
fn a_file_of_another_set_is_refused_by_name() {
    let (hybrid, frodo) = (kem_key::<FrodoKem976AesX25519>(0), kem_key::<FrodoKem976Aes>(0));
    let cause = "of the set FrodoKEM976-AES-X25519, not ML-DSA-65";
    assert_refused(<SigningKey>::from_pem(hybrid.to_pem()), cause);
    assert_refused(<VerifyingKey>::from_pem(hybrid.encapsulation_key().to_pem()), cause);
    assert_refused(<SigningKey>::from_pem(frodo.to_pem()), "found PKCS#8 or");
    assert_refused(<VerifyingKey>::from_pem(frodo.encapsulation_key().to_pem()), "found PKCS#8 or");
    assert_refused(
        fsxy::SecretKey::<FrodoKem976Shake>::from_pem(frodo.to_pem()),
        "for FrodoKEM-976-AES, not FrodoKEM-976-SHAKE",
    );
}

#[cfg(feature = "research")]
#[test]
fn a_sound_file_of_an_invalid_public_key_is_refused() {
    use ake::signature::{Bliss128, SignatureScheme};
    let file = lattice_core::internal::key_file::public_pem(Bliss128::NAME, &[0xFF; 896]);
    let cause = ake::Flaw::CoefficientOutOfRange.to_string();
    assert_refused(VerifyingKey::<Bliss128>::from_pem(file), &cause);
}
