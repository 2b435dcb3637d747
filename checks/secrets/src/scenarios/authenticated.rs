//! The calls of the authenticated key exchanges.

use ake::peikert::Credentials;
use ake::signature::{SignatureScheme, SigningKey};
use ake::zzdsd::{self, OnePass, OnePassSet, TwoPass, TwoPassSet};
use ake::{Fsxy, Kem, NewHope, Parties, Peikert, Reusable, UnconfirmedKey, fsxy};
use lattice_core::DecapsulationKey;
use lattice_core::internal::hash::Labelled;

use crate::trail::Trail;

const PARTIES: Parties<'static> = Parties::new(b"initiator", b"responder");

/// Two long-term keys of a type: the first is generated, and the second was stored.
macro_rules! two_keys {
    ($trail:ident, $key:ty, $public:ident) => {{
        let first = $trail.call("generate", |rng| <$key>::generate_with_rng(rng).unwrap());
        let seed: Option<&[u8]> = first.raw_seed().into();
        let seed = Vec::from_iter(seed.unwrap().iter().map(|byte| !byte));
        let second = $trail.call("from_seed", |_| <$key>::from_seed(&seed).unwrap());
        let stored = $trail.call("to_bytes", |_| second.to_bytes());
        let file = $trail.call("to_pem", |_| second.to_pem());
        $trail.call("from_pem", |_| <$key>::from_pem(&file).unwrap());
        let keys = [first, $trail.call("from_bytes", |_| <$key>::from_bytes(&stored).unwrap())];
        keys.iter().for_each(|key| $trail.public(key.$public().as_bytes()));
        keys
    }};
}

fn agree(trail: &mut Trail, [one, other]: [UnconfirmedKey; 2]) {
    let tag = trail.call("tag", |_| other.tag());
    trail.public(tag.as_bytes());
    trail.call("confirm", |_| one.confirm(tag.as_bytes()).unwrap());
}

pub(crate) fn fsxy<S: Reusable, E: Kem>(trail: &mut Trail) {
    let keys = two_keys!(trail, fsxy::SecretKey<S>, public_key);
    for key in &keys {
        // A key holds the hash of its public half.
        let mut digest = [0; 32];
        Labelled::hash("fsxy/v1", "pk", &[key.public_key().as_bytes()], &mut digest);
        trail.public(&digest);
    }
    let seedless = keys.each_ref().map(|key| {
        let expanded = key.decapsulation_key().to_expanded_bytes();
        let key = DecapsulationKey::from_expanded_bytes(&expanded).unwrap();
        trail.call("from a key without a seed", |_| fsxy::SecretKey::from(key))
    });
    trail.call("clone", |_| seedless[0].clone());
    run_fsxy::<S, E>(trail, keys);
    run_fsxy::<S, E>(trail, seedless);
}

fn run_fsxy<S: Reusable, E: Kem>(trail: &mut Trail, [first, second]: [fsxy::SecretKey<S>; 2]) {
    let (initiator, hello) = trail.call("start", |rng| {
        Fsxy::<S, E>::start_with_rng(&first, second.public_key(), &PARTIES, rng).unwrap()
    });
    let (answered, reply) = trail.call("respond", |rng| {
        Fsxy::<S, E>::respond_with_rng(&second, first.public_key(), &PARTIES, hello.as_bytes(), rng)
            .unwrap()
    });
    let finished = trail.call("finish", |_| initiator.finish(&first, reply.as_bytes()).unwrap());
    agree(trail, [answered, finished]);
}

pub(crate) fn peikert<S: SignatureScheme>(trail: &mut Trail) {
    let keys = two_keys!(trail, SigningKey<S>, verifying_key);
    let trusted = keys.each_ref().map(|key| key.verifying_key());
    let [first, second] = keys.each_ref().map(|key| Credentials::new(b"name", key).unwrap());

    let (initiator, hello) =
        trail.call("start", |rng| Peikert::<NewHope, S>::start_with_rng(b"", rng).unwrap());
    let (responder, reply) = trail.call("respond", |rng| {
        Peikert::<NewHope, S>::respond_with_rng(&second, b"", hello.as_bytes(), rng).unwrap()
    });
    let (session, proof) = trail.call("the initiator's finish", |_| {
        initiator.finish(&first, b"name", &trusted[1], reply.as_bytes()).unwrap()
    });
    trail.call("the responder's finish", |_| {
        responder.finish(proof.as_bytes(), |_| Some(&trusted[0])).unwrap()
    });
    trail.call("into_key", |_| session.into_key());
}

fn zzdsd_keys<Z: zzdsd::Set>(trail: &mut Trail) -> [zzdsd::SecretKey<Z>; 2] {
    two_keys!(trail, zzdsd::SecretKey<Z>, public_key)
}

pub(crate) fn two_pass<Z: TwoPassSet>(trail: &mut Trail) {
    let [first, second] = zzdsd_keys::<Z>(trail);
    let (initiator, hello) = trail.call("start", |rng| {
        TwoPass::start_with_rng(&first, second.public_key(), &PARTIES, rng).unwrap()
    });
    trail.public(hello.as_bytes());
    let (answered, reply) = trail.call("respond", |rng| {
        TwoPass::respond_with_rng(&second, first.public_key(), &PARTIES, hello.as_bytes(), rng)
            .unwrap()
    });
    let finished = trail.call("finish", |_| initiator.finish(reply.as_bytes()).unwrap());
    agree(trail, [answered, finished]);
}

pub(crate) fn one_pass<Z: OnePassSet>(trail: &mut Trail) {
    let [first, second] = zzdsd_keys::<Z>(trail);
    let (sent, message) = trail.call("send", |rng| {
        OnePass::send_with_rng(&first, second.public_key(), &PARTIES, rng).unwrap()
    });
    let received = trail.call("receive", |rng| {
        OnePass::receive_with_rng(&second, first.public_key(), &PARTIES, message.as_bytes(), rng)
            .unwrap()
    });
    agree(trail, [sent, received]);
}
