//! FSXY, Peikert's protocol with each signature scheme, and every ZZDSD set.

use ake::peikert::Credentials;
use ake::signature::{Bliss128, Bliss192, MlDsa65, SignatureScheme, SigningKey, VerifyingKey};
use ake::zzdsd::{OnePass, OnePass81, OnePass160, OnePassSet};
use ake::zzdsd::{TwoPass, TwoPass100, TwoPass210, TwoPassSet};
use ake::{Fsxy, Kem, Peikert, Reusable, UnconfirmedKey, fsxy, zzdsd};
use compatibility::{CONTEXT, PARTIES, Result, SERVER, USER};
use frodo::{EFrodoKem640Aes, FrodoKem640Aes};
use newhope::{NewHope, NewHope1024Cca};

use crate::link::Link;

pub(crate) fn run(link: &mut Link) -> Result {
    fsxy::<NewHope1024Cca, NewHope>(link)?;
    fsxy::<FrodoKem640Aes, EFrodoKem640Aes>(link)?;
    peikert::<NewHope, MlDsa65>(link)?;
    peikert::<EFrodoKem640Aes, MlDsa65>(link)?;
    peikert::<NewHope, Bliss128>(link)?;
    peikert::<NewHope, Bliss192>(link)?;
    two_pass::<TwoPass100>(link)?;
    two_pass::<TwoPass210>(link)?;
    one_pass::<OnePass81>(link)?;
    one_pass::<OnePass160>(link)
}

fn fsxy<S: Reusable, E: Kem>(link: &mut Link) -> Result {
    let own = fsxy::SecretKey::<S>::generate()?;
    let peer = fsxy::PublicKey::from_bytes(&link.swap(own.public_key())?)?;
    link.both_ways(
        &format!("FSXY on {} and {}", S::NAME, E::NAME),
        |link| {
            let (initiator, hello) = Fsxy::<S, E>::start(&own, &peer, &PARTIES)?;
            link.send(hello)?;
            confirm(initiator.finish(&own, &link.receive()?)?, link)
        },
        |link| {
            let (key, reply) = Fsxy::<S, E>::respond(&own, &peer, &PARTIES, &link.receive()?)?;
            link.send(reply)?;
            confirm(key, link)
        },
    )
}

fn peikert<K: Kem, S: SignatureScheme>(link: &mut Link) -> Result {
    let key = SigningKey::<S>::generate()?;
    let peer = VerifyingKey::<S>::from_bytes(&link.swap(key.verifying_key())?)?;
    link.both_ways(
        &format!("Peikert's protocol on {} and {}", K::NAME, S::NAME),
        |link| {
            let (initiator, hello) = Peikert::<K, S>::start(CONTEXT)?;
            link.send(hello)?;
            let (own, reply) = (Credentials::new(USER, &key)?, link.receive()?);
            let (session, proof) =
                initiator.finish(&own, &reply, |name| (name == SERVER).then_some(&peer))?;
            link.send(proof)?;
            Ok(session.key().as_bytes().to_vec())
        },
        |link| {
            let own = Credentials::new(SERVER, &key)?;
            let (responder, reply) = Peikert::<K, S>::respond(&own, CONTEXT, &link.receive()?)?;
            link.send(reply)?;
            let session =
                responder.finish(&link.receive()?, |name| (name == USER).then_some(&peer))?;
            Ok(session.key().as_bytes().to_vec())
        },
    )
}

fn two_pass<Z: TwoPassSet>(link: &mut Link) -> Result {
    let (own, peer) = zzdsd_keys::<Z>(link)?;
    link.both_ways(
        Z::NAME,
        |link| {
            let (initiator, hello) = TwoPass::start(&own, &peer, &PARTIES)?;
            link.send(hello)?;
            confirm(initiator.finish(&link.receive()?)?, link)
        },
        |link| {
            let (key, reply) = TwoPass::respond(&own, &peer, &PARTIES, &link.receive()?)?;
            link.send(reply)?;
            confirm(key, link)
        },
    )
}

fn one_pass<Z: OnePassSet>(link: &mut Link) -> Result {
    let (own, peer) = zzdsd_keys::<Z>(link)?;
    link.both_ways(
        Z::NAME,
        |link| {
            let (key, message) = OnePass::send(&own, &peer, &PARTIES)?;
            link.send(message)?;
            confirm(key, link)
        },
        |link| confirm(OnePass::receive(&own, &peer, &PARTIES, &link.receive()?)?, link),
    )
}

fn zzdsd_keys<Z: zzdsd::Set>(
    link: &mut Link,
) -> Result<(zzdsd::SecretKey<Z>, zzdsd::PublicKey<Z>)> {
    let own = zzdsd::SecretKey::<Z>::generate()?;
    let peer = zzdsd::PublicKey::from_bytes(&link.swap(own.public_key())?)?;
    Ok((own, peer))
}

fn confirm(key: UnconfirmedKey, link: &mut Link) -> Result<Vec<u8>> {
    let tag = link.swap(key.tag())?;
    Ok(key.confirm(&tag)?.as_bytes().to_vec())
}
