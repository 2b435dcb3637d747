//! The long-term keys of the authenticated exchanges.

use ake::peikert::Credentials;
use ake::signature::{Bliss128, MlDsa65, SignatureScheme, SigningKey, VerifyingKey};
use ake::zzdsd::{OnePass, OnePass81};
use ake::{Fsxy, NewHope, NewHope1024Cca, Peikert, Reusable, fsxy, zzdsd};
use frodo::FrodoKem976Aes;
use frodo::hybrid::FrodoKem976AesX25519;
use testkit::seeded_rng;

use crate::{CONTEXT, PARTIES, PASSWORD, Result, SERVER, USER, assert_stored, read};

fn serves_fsxy<S: Reusable>(key: &fsxy::SecretKey<S>, public: &fsxy::PublicKey<S>) -> Result {
    let rng = &mut seeded_rng(0);
    let other = fsxy::SecretKey::generate_with_rng(rng)?;
    let (stored, fresh) = ((key, public), (&other, other.public_key()));
    for ((caller, caller_public), (answerer, answerer_public)) in [(stored, fresh), (fresh, stored)]
    {
        let (initiator, hello) =
            Fsxy::<S, NewHope>::start_with_rng(caller, answerer_public, &PARTIES, rng)?;
        let (answered, reply) = Fsxy::<S, NewHope>::respond_with_rng(
            answerer,
            caller_public,
            &PARTIES,
            hello.as_bytes(),
            rng,
        )?;
        assert_eq!(initiator.finish(caller, reply.as_bytes())?, answered);
    }
    Ok(())
}

#[test]
fn fsxy_keys() -> Result {
    let public = fsxy::PublicKey::<NewHope1024Cca>::from_bytes(&read("FSXY", "public"))?;
    for form in ["seed", "key"] {
        let key = fsxy::SecretKey::from_bytes(&read("FSXY", form))?;
        assert_stored("FSXY", "seed", key.raw_seed().unwrap());
        assert_stored("FSXY", "key", key.to_bytes());
        assert_stored("FSXY", "public", key.public_key());
        serves_fsxy(&key, &public)?;
    }
    Ok(())
}

#[test]
fn a_kems_files_serve_fsxy() -> Result {
    fn check<S: Reusable>(private: &str, public: &str) -> Result {
        let key = fsxy::SecretKey::<S>::from_pem(read(S::NAME, private))?;
        serves_fsxy(&key, &fsxy::PublicKey::from_pem(read(S::NAME, public))?)
    }
    check::<FrodoKem976Aes>("pkcs8.pem", "spki.pem")?;
    check::<FrodoKem976AesX25519>("private.pem", "public.pem")
}

#[test]
fn pem_files() -> Result {
    macro_rules! check {
        ($name:expr, $private:ty, $public:ty) => {
            let key = <$private>::from_pem(read($name, "private.pem"))?;
            assert!(*key.to_bytes() == *<$private>::from_bytes(&read($name, "seed"))?.to_bytes());
            assert_stored($name, "private.pem", key.to_pem());
            let key = <$private>::from_encrypted_pem(read($name, "encrypted.pem"), PASSWORD)?;
            assert_stored($name, "private.pem", key.to_pem());
            let public = <$public>::from_pem(read($name, "public.pem"))?;
            assert_stored($name, "public", &public);
            assert_stored($name, "public.pem", public.to_pem());
        };
    }
    check!("FSXY", fsxy::SecretKey, fsxy::PublicKey);
    check!(MlDsa65::NAME, SigningKey, VerifyingKey);
    check!(Bliss128::NAME, SigningKey<Bliss128>, VerifyingKey<Bliss128>);
    check!("ZZDSD", zzdsd::SecretKey<OnePass81>, zzdsd::PublicKey<OnePass81>);
    Ok(())
}

#[test]
fn zzdsd_keys() -> Result {
    let key = zzdsd::SecretKey::<OnePass81>::from_bytes(&read("ZZDSD", "seed"))?;
    let public = zzdsd::PublicKey::from_bytes(&read("ZZDSD", "public"))?;
    assert_stored("ZZDSD", "seed", key.raw_seed());
    assert_stored("ZZDSD", "public", key.public_key());

    let mut rng = seeded_rng(0);
    let other = zzdsd::SecretKey::generate_with_rng(&mut rng)?;
    let (sent, message) = OnePass::send_with_rng(&other, &public, &PARTIES, &mut rng)?;
    let received = OnePass::receive_with_rng(
        &key,
        other.public_key(),
        &PARTIES,
        message.as_bytes(),
        &mut rng,
    )?;
    assert_eq!(sent, received);
    Ok(())
}

fn signs_a_run<S: SignatureScheme>() -> Result {
    let key = SigningKey::<S>::from_bytes(&read(S::NAME, "seed"))?;
    let public = VerifyingKey::<S>::from_bytes(&read(S::NAME, "public"))?;
    assert_stored(S::NAME, "seed", key.raw_seed());
    assert_stored(S::NAME, "public", key.verifying_key());

    let mut rng = seeded_rng(0);
    let (user, server) = (Credentials::new(USER, &key)?, Credentials::new(SERVER, &key)?);
    let (initiator, hello) = Peikert::<NewHope, S>::start_with_rng(CONTEXT, &mut rng)?;
    let (responder, reply) =
        Peikert::<NewHope, S>::respond_with_rng(&server, CONTEXT, hello.as_bytes(), &mut rng)?;
    let (session, proof) = initiator.finish(&user, SERVER, &public, reply.as_bytes())?;
    assert_eq!(responder.finish(proof.as_bytes(), |_| Some(&public))?.key(), session.key());
    Ok(())
}

#[test]
fn labelled_keys() -> Result {
    let key = <SigningKey>::from_bytes(&read(MlDsa65::NAME, "key"))?;
    let public: VerifyingKey = ciborium::from_reader(&read(MlDsa65::NAME, "labelled.cbor")[..])?;
    assert_stored(MlDsa65::NAME, "seed", key.raw_seed());
    assert_stored(MlDsa65::NAME, "public", public);
    let key = zzdsd::SecretKey::<OnePass81>::from_bytes(&read("ZZDSD", "key"))?;
    assert_stored("ZZDSD", "public", key.public_key());
    Ok(())
}

#[test]
fn signature_keys() -> Result {
    signs_a_run::<MlDsa65>()?;
    signs_a_run::<Bliss128>()
}
