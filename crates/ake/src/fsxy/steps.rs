//! The three steps of a run.

use core::marker::PhantomData;

use lattice_core::internal::hash::{Labelled, absorb_long};
use lattice_core::internal::protocol::{Role, check_length};
use lattice_core::internal::scheme::ephemeral_secret;
use lattice_core::internal::secret::{Random, Scrubber, Secret};
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::Wiped;
use lattice_core::{Ciphertext, EncapsulationKey, EphemeralSecret, SharedSecret};

use super::{Hello, PublicKey, Reply, SUITE, SecretKey};
use crate::derived_rng::DerivedRng;
use crate::error::draw;
use crate::transcript::bind;
use crate::{Error, Kem, NewHope, NewHope1024Cca, Parties, Reusable, UnconfirmedKey};

/// Clears a step's own frames and those of its hashing. The KEMs clear theirs.
const STEP: Scrubber = lattice_core::internal::scrubber!(8, device: 3);

/// An initiator that awaits the reply. It serves once, cannot be cloned or stored, and is wiped on
/// drop.
///
/// ```compile_fail,E0382
/// fn twice(initiator: ake::fsxy::Initiator, key: &ake::fsxy::SecretKey, reply: &[u8]) {
///     let _ = initiator.finish(key, reply);
///     let _ = initiator.finish(key, reply);
/// }
/// ```
pub struct Initiator<S: Reusable = NewHope1024Cca, E: Kem = NewHope> {
    ephemeral: EphemeralSecret<E>,
    transcript: Secret<Labelled>,
    long_term: PhantomData<S>,
}

impl<S: Reusable, E: Kem> Initiator<S, E> {
    /// Reads the reply, and gives the key. `own` is the key that began the run.
    ///
    /// # Errors
    ///
    /// If the reply is malformed. An impostor is not an error yet.
    pub fn finish(mut self, own: &SecretKey<S>, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        let (to_initiator, to_ephemeral) = split::<S>(reply, Reply::<S, E>::SIZE)?;
        let to_ephemeral = Ciphertext::ref_from_bytes(to_ephemeral).map_err(Error::in_run)?;
        let second = own.decapsulation_key().decapsulate(to_initiator);
        let third = self.ephemeral.decapsulate(to_ephemeral);
        let secrets = [second.as_bytes(), third.as_bytes()];
        Ok(STEP.run(|| conclude(Role::Initiator, &mut self.transcript, reply, secrets)))
    }

    pub(super) fn start(
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
        hello: &mut [u8],
        rng: &mut dyn Random,
    ) -> Result<Self, Error> {
        let (to_responder, public) = hello.split_at_mut(S::CIPHERTEXT_SIZE);
        let mut transcript =
            STEP.run(|| transcript::<S, E>(parties, own.public_key(), peer).map(Secret::new))?;
        let first = STEP.run(|| encapsulate("m1", own, peer, rng, to_responder))?;
        let ephemeral = ephemeral_secret(public, rng).map_err(Error::in_run)?;
        STEP.run(|| {
            absorb_long(&mut transcript, hello);
            transcript.part(first.as_bytes());
        });
        Ok(Self { ephemeral, transcript, long_term: PhantomData })
    }
}

lattice_core::internal::secret_type!(Initiator<S: Reusable, E: Kem>);

pub(super) fn respond<S: Reusable, E: Kem>(
    own: &SecretKey<S>,
    peer: &PublicKey<S>,
    parties: &Parties<'_>,
    hello: &[u8],
    reply: &mut [u8],
    rng: &mut impl TryCryptoRng,
) -> Result<UnconfirmedKey, Error> {
    STEP.run(|| {
        let (to_responder, ephemeral) = split::<S>(hello, Hello::<S, E>::SIZE)?;
        let ephemeral = EncapsulationKey::<E>::ref_from_bytes(ephemeral).map_err(Error::in_run)?;
        let mut transcript = transcript::<S, E>(parties, peer, own.public_key())?;
        absorb_long(&mut transcript, hello);
        transcript.part(own.decapsulation_key().decapsulate(to_responder).as_bytes());

        let (to_initiator, to_ephemeral) = reply.split_at_mut(S::CIPHERTEXT_SIZE);
        let second = encapsulate("m2", own, peer, rng, to_initiator)?;
        let third =
            ephemeral.encapsulate_into_with_rng(to_ephemeral, rng).map_err(Error::in_run)?;
        let secrets = [second.as_bytes(), third.as_bytes()];
        Ok(conclude(Role::Responder, &mut transcript, reply, secrets))
    })
}

fn transcript<S: Reusable, E: Kem>(
    parties: &Parties<'_>,
    initiator: &PublicKey<S>,
    responder: &PublicKey<S>,
) -> Result<Labelled, Error> {
    let mut transcript = Labelled::new(SUITE, "key");
    bind(parties, transcript.part(S::NAME.as_bytes()).part(E::NAME.as_bytes()))?;
    transcript.part(&initiator.digest).part(&responder.digest);
    Ok(transcript)
}

/// Encapsulates with coins that depend on the sender's long-term key, so that the session key stays
/// secret even if both generators are known.
fn encapsulate<S: Reusable>(
    label: &str,
    own: &SecretKey<S>,
    peer: &PublicKey<S>,
    rng: &mut dyn Random,
    ciphertext: &mut [u8],
) -> Result<SharedSecret<S>, Error> {
    let mut random = Wiped::zeroed();
    draw(rng, &mut random)?;
    // With the peer's digest here, a generator that repeats still gives each peer its own coins.
    let mut coins = DerivedRng::new(SUITE, label, &[&*random, own.coin_secret(), &peer.digest]);
    peer.encapsulation_key()
        .encapsulate_into_with_rng(ciphertext, &mut coins)
        .map_err(Error::in_run)
}

/// Reads the ciphertext that starts either message, and returns the rest too.
fn split<S: Kem>(message: &[u8], size: usize) -> Result<(&Ciphertext<S>, &[u8]), Error> {
    check_length(message, size).map_err(Error::Malformed)?;
    let (ciphertext, rest) = message.split_at(S::CIPHERTEXT_SIZE);
    Ok((Ciphertext::ref_from_bytes(ciphertext).map_err(Error::in_run)?, rest))
}

fn conclude(
    role: Role,
    transcript: &mut Labelled,
    reply: &[u8],
    [second, third]: [&[u8]; 2],
) -> UnconfirmedKey {
    let mut key = UnconfirmedKey::blank();
    absorb_long(transcript, reply);
    key.derive(role, transcript.part(second).part(third));
    key
}
