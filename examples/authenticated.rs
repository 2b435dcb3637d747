//! Two parties with long-term keys agree on a session key, without signatures and with them.
//!
//! `cargo run --release --example authenticated`

use ake::peikert::Credentials;
use ake::signature::{SigningKey, VerifyingKey};
use ake::{Error, FsxyNewHope, Parties, PeikertNewHope, fsxy};

const CONTEXT: &[u8] = b"authenticated example";

fn main() -> Result<(), Error> {
    without_signatures()?;
    with_signatures()
}

/// Stands for the network.
fn send<'a>(what: &str, message: &'a impl AsRef<[u8]>) -> &'a [u8] {
    println!("  {what}: {} bytes", message.as_ref().len());
    message.as_ref()
}

fn without_signatures() -> Result<(), Error> {
    println!("FSXY on NewHope");
    let alice: fsxy::SecretKey = fsxy::SecretKey::generate()?;
    let bob = fsxy::SecretKey::generate()?;
    // A private key is stored as bytes. Public keys are swapped once, over a trusted channel.
    let alice = fsxy::SecretKey::from_bytes(&alice.to_bytes())?;
    let alice_public = fsxy::PublicKey::from_bytes(alice.public_key().as_bytes())?;
    let parties = Parties::new(b"alice", b"bob").with_context(CONTEXT);

    let run = |caller| {
        let (initiator, hello) = FsxyNewHope::start(caller, bob.public_key(), &parties)?;
        let (at_bob, reply) =
            FsxyNewHope::respond(&bob, &alice_public, &parties, send("hello", &hello))?;
        let at_caller = initiator.finish(caller, send("reply", &reply))?;
        let (caller_tag, bob_tag) = (at_caller.tag(), at_bob.tag());
        let at_caller = at_caller.confirm(send("responder's tag", &bob_tag))?;
        Ok::<_, Error>((at_caller, at_bob.confirm(send("initiator's tag", &caller_tag))?))
    };

    let (at_alice, at_bob) = run(&alice)?;
    assert_eq!(at_alice, at_bob);
    println!("  Alice and Bob hold the same key.\nMallory calls Bob as Alice");
    let mallory = fsxy::SecretKey::generate()?;
    println!("  Refused: {}.", run(&mallory).expect_err("Mallory lacks Alice's key"));
    Ok(())
}

fn with_signatures() -> Result<(), Error> {
    println!("\nPeikert's protocol on NewHope and ML-DSA-65");
    let (alice_key, bob_key) = (SigningKey::generate()?, SigningKey::generate()?);
    let bob = Credentials::new(b"bob", &bob_key)?;
    let (alice_public, bob_public): (VerifyingKey, _) =
        (alice_key.verifying_key(), bob_key.verifying_key());

    let run = |caller| {
        let (initiator, hello) = PeikertNewHope::start(CONTEXT)?;
        let (responder, reply) = PeikertNewHope::respond(&bob, CONTEXT, send("hello", &hello))?;
        let (at_caller, proof) =
            initiator.finish(&caller, b"bob", &bob_public, send("reply", &reply))?;
        // The responder decides which key, if any, it trusts for the name that the caller gives.
        let only_alice = |name: &[u8]| (name == b"alice").then_some(&alice_public);
        Ok::<_, Error>((at_caller, responder.finish(send("proof", &proof), only_alice)?))
    };

    let (at_alice, at_bob) = run(Credentials::new(b"alice", &alice_key)?)?;
    assert_eq!(at_alice.key(), at_bob.key());
    println!("  Bob shares a key with {}.", at_bob.peer().escape_ascii());
    println!("Mallory calls Bob as Alice");
    let mallory_key = SigningKey::generate()?;
    let refusal = run(Credentials::new(b"alice", &mallory_key)?);
    println!("  Refused: {}.", refusal.expect_err("Mallory lacks Alice's key"));
    Ok(())
}

#[test]
fn the_honest_agree_and_the_impostor_is_refused() {
    main().unwrap();
}
