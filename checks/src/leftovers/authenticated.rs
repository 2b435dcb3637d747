//! The in-place calls of the authenticated key exchanges.

use ake::peikert::{self, Credentials};
use ake::signature::{SignatureScheme, SigningKey};
use ake::zzdsd::{self, OnePass, OnePassSet, TwoPass, TwoPassSet};
use ake::{Fsxy, Held, Kem, NewHope, Parties, Peikert, Reusable, UnconfirmedKey, fsxy};
use lattice_core::Boxed;

use super::Trail;

const PARTIES: Parties<'static> = Parties::new(b"initiator", b"responder");

/// Two long-term keys of a type: the first is generated, and the second restored from a seed.
macro_rules! two_keys {
    ($trail:ident, $key:ty) => {{
        let first =
            $trail.call("generate_in", |rng| <$key>::generate_in_with_rng(Boxed, rng).unwrap());
        let seed = Vec::from_iter(first.seed().iter().map(|byte| !byte));
        [first, $trail.call("from_seed_in", |_| <$key>::from_seed_in(Boxed, &seed).unwrap())]
    }};
}

fn agree(trail: &mut Trail, keys: [UnconfirmedKey; 2]) {
    assert_eq!(keys[0], keys[1]);
    for key in keys {
        trail.returned(key.as_bytes());
        trail.returned(key.tag().as_bytes());
    }
}

pub(crate) fn fsxy<S: Reusable, E: Kem>(trail: &mut Trail) {
    let [first, second] = two_keys!(trail, fsxy::SecretKey<S>);
    let hello = &mut vec![0; fsxy::Hello::<S, E>::SIZE];
    let reply = &mut vec![0; fsxy::Reply::<S, E>::SIZE];
    let initiator = trail.call("start_in", |rng| {
        Fsxy::<S, E>::start_in_with_rng(Boxed, &first, second.public_key(), &PARTIES, hello, rng)
    });
    let answered = trail.call("respond_into", |rng| {
        Fsxy::<S, E>::respond_into_with_rng(
            &second,
            first.public_key(),
            &PARTIES,
            hello,
            reply,
            rng,
        )
    });
    let finished =
        trail.call("finish_in", |_| fsxy::Initiator::finish_in(initiator.unwrap(), &first, reply));
    agree(trail, [answered.unwrap(), finished.unwrap()]);
}

pub(crate) fn peikert<S: SignatureScheme>(trail: &mut Trail) {
    let keys = two_keys!(trail, SigningKey<S>);
    let trusted = keys.each_ref().map(|key| key.verifying_key_in(Boxed));
    let [first, second] = keys.each_ref().map(|key| Credentials::new(b"name", key).unwrap());
    let hello = &mut [0; <peikert::Hello>::SIZE];
    let reply = &mut vec![0; peikert::Reply::<NewHope, S>::MAX_SIZE];
    let proof = &mut vec![0; peikert::Proof::<S>::MAX_SIZE];

    let initiator = trail.call("start_in", |rng| {
        Peikert::<NewHope, S>::start_in_with_rng(Boxed, b"", hello, rng).unwrap()
    });
    let (responder, reply) = trail.call("respond_in", |rng| {
        Peikert::<NewHope, S>::respond_in_with_rng(Boxed, &second, b"", hello, reply, rng).unwrap()
    });
    let (session, proof) = trail.call("the initiator's finish_in", |_| {
        peikert::Initiator::finish_in(initiator, &first, reply, proof, |_| Some(&*trusted[1]))
            .unwrap()
    });
    trail.call("the responder's finish_in", |_| {
        peikert::Responder::finish_in(responder, proof, |_| Some(&*trusted[0])).unwrap()
    });
    trail.returned(session.key().as_bytes());
}

fn zzdsd_keys<Z: zzdsd::Set>(trail: &mut Trail) -> [Held<'static, zzdsd::SecretKey<Z>>; 2] {
    two_keys!(trail, zzdsd::SecretKey<Z>)
}

pub(crate) fn two_pass<Z: TwoPassSet>(trail: &mut Trail) {
    let [first, second] = zzdsd_keys::<Z>(trail);
    let hello = &mut vec![0; zzdsd::Hello::<Z>::SIZE];
    let reply = &mut vec![0; zzdsd::Reply::<Z>::SIZE];
    let initiator = trail.call("start_in", |rng| {
        TwoPass::start_in_with_rng(Boxed, &first, second.public_key(), &PARTIES, hello, rng)
    });
    let answered = trail.call("respond_into", |rng| {
        TwoPass::respond_into_with_rng(&second, first.public_key(), &PARTIES, hello, reply, rng)
    });
    let finished =
        trail.call("finish_in", |_| zzdsd::Initiator::finish_in(initiator.unwrap(), reply));
    agree(trail, [answered.unwrap(), finished.unwrap()]);
}

pub(crate) fn one_pass<Z: OnePassSet>(trail: &mut Trail) {
    let [first, second] = zzdsd_keys::<Z>(trail);
    let message = &mut vec![0; zzdsd::Message::<Z>::SIZE];
    let sent = trail.call("send_into", |rng| {
        OnePass::send_into_with_rng(&first, second.public_key(), &PARTIES, message, rng)
    });
    let received = trail.call("receive", |rng| {
        OnePass::receive_with_rng(&second, first.public_key(), &PARTIES, message, rng)
    });
    agree(trail, [sent.unwrap(), received.unwrap()]);
}
