//! The long-term keys of the authenticated exchanges.

use ake::peikert::Credentials;
use ake::signature::{Bliss128, MlDsa65, SignatureScheme, SigningKey, VerifyingKey};
use ake::zzdsd::{OnePass, OnePass81};
use ake::{FsxyNewHope, NewHope, Peikert, fsxy, zzdsd};
use testkit::seeded_rng;

use crate::{CONTEXT, PARTIES, Result, SERVER, USER, assert_stored, read};

#[test]
fn fsxy_keys() -> Result {
    let key = fsxy::SecretKey::from_bytes(&read("FSXY", "seed"))?;
    let public = fsxy::PublicKey::from_bytes(&read("FSXY", "public"))?;
    assert_stored("FSXY", "seed", key.raw_seed());
    assert_stored("FSXY", "public", key.public_key());

    let mut rng = seeded_rng(0);
    let other = fsxy::SecretKey::generate_with_rng(&mut rng)?;
    let (initiator, hello) = FsxyNewHope::start_with_rng(&other, &public, &PARTIES, &mut rng)?;
    let (answered, reply) = FsxyNewHope::respond_with_rng(
        &key,
        other.public_key(),
        &PARTIES,
        hello.as_bytes(),
        &mut rng,
    )?;
    assert_eq!(initiator.finish(&other, reply.as_bytes())?, answered);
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
    let key = <fsxy::SecretKey>::from_bytes(&read("FSXY", "key"))?;
    assert_stored("FSXY", "public", key.public_key());
    let key = zzdsd::SecretKey::<OnePass81>::from_bytes(&read("ZZDSD", "key"))?;
    assert_stored("ZZDSD", "public", key.public_key());
    Ok(())
}

#[test]
fn signature_keys() -> Result {
    signs_a_run::<MlDsa65>()?;
    signs_a_run::<Bliss128>()
}
