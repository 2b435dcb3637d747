//! The two parties' states, and the steps that fill and consume them.

use core::borrow::Borrow;
use core::marker::PhantomData;

use lattice_core::hash::Labelled;
use lattice_core::protocol::{Role, SignatureOperations, check_length};
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::{
    Deferred, Nested, Random, Scrubber, StackUse, Wiped, declassify, spend,
};
use lattice_core::{Ciphertext, EncapsulationKey, EphemeralSecret};

use super::proof::{Claim, Exchange};
use super::{Credentials, Hello, Proof, SESSION_ID_SIZE, SUITE, Session};
use crate::error::draw;
use crate::message::front;
use crate::signature::{MlDsa65, SignatureScheme, VerifyingKey};
use crate::{Error, Held, Kem, NewHope};

/// Clears after work that only hashes. The KEM clears its own.
const HASHING: Scrubber = StackUse { host: 4, device: 2, debug: 64 }.scrubber();

/// Runs a step that signs or verifies, and clears the stack that it used.
#[inline(always)]
fn scrubbed<S: SignatureScheme, T>(step: impl FnOnce() -> T) -> T {
    const { S::Scheme::STACK.scrubber() }.run(step)
}

placeable! {
    /// An initiator that awaits the reply. It serves once, cannot be cloned or stored, and is wiped
    /// on drop.
    Initiator<K: Kem = NewHope, S: SignatureScheme = MlDsa65>(InitiatorFields {
        ephemeral: Nested<EphemeralSecret<K>>,
        transcript: Deferred<Labelled>,
        /// For the signature, so that finishing needs no generator.
        coins: Wiped<[u8; 32]>,
        scheme: PhantomData<S>,
    })
}

impl<K: Kem, S: SignatureScheme> Initiator<K, S> {
    /// Checks the reply, and gives the session and the last message.
    ///
    /// `trust` gets the identity that the peer claims, which nothing has checked yet. It returns
    /// that identity's key, owned or borrowed, or `None` to refuse. Return a key only for a peer
    /// that you meant to reach: any other that you know could have answered in its place.
    ///
    /// # Errors
    ///
    /// If the reply is malformed, `trust` refuses, or the signature or the tag does not verify.
    pub fn finish<V: Borrow<VerifyingKey<S>>>(
        mut self,
        own: &Credentials<'_, S>,
        reply: &[u8],
        trust: impl FnOnce(&[u8]) -> Option<V>,
    ) -> Result<(Session, Proof<S>), Error> {
        let mut proof = Proof::empty();
        let session = self.read_reply(own, reply, proof.0.extend(own.proof_size()), trust)?;
        Ok((session, proof))
    }

    /// Finishes a run that began in a place, as [`Self::finish`] does, and wipes the place.
    ///
    /// It writes the last message at the start of `buffer`, and returns that part.
    /// [`Proof::MAX_SIZE`] bytes are enough for any identity.
    ///
    /// # Errors
    ///
    /// As for [`Self::finish`], and if the buffer is too short.
    pub fn finish_in<'b, V: Borrow<VerifyingKey<S>>>(
        initiator: Held<'_, Self>,
        own: &Credentials<'_, S>,
        reply: &[u8],
        buffer: &'b mut [u8],
        trust: impl FnOnce(&[u8]) -> Option<V>,
    ) -> Result<(Session, &'b [u8]), Error> {
        let proof = front(buffer, own.proof_size())?;
        let session = spend(initiator, |initiator| initiator.read_reply(own, reply, proof, trust))?;
        Ok((session, proof))
    }

    pub(super) fn start(
        &mut self,
        context: &[u8],
        hello: &mut [u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        HASHING.run(|| {
            let (session_id, public) = hello.split_first_chunk_mut().expect("a hello is longer");
            draw(rng, session_id)?;
            // The session identifier is sent in the clear.
            declassify(session_id);
            self.0.ephemeral.generate(public, rng).map_err(Error::in_run)?;
            draw(rng, &mut self.0.coins)?;
            let transcript = transcript::<K, S>(context, hello)?;
            self.0.transcript.set(|| transcript);
            Ok(())
        })
    }

    fn read_reply<V: Borrow<VerifyingKey<S>>>(
        &mut self,
        own: &Credentials<'_, S>,
        reply: &[u8],
        proof: &mut [u8],
        trust: impl FnOnce(&[u8]) -> Option<V>,
    ) -> Result<Session, Error> {
        let claim = Claim::read::<S>(reply, K::CIPHERTEXT_SIZE)?;
        let ciphertext =
            Ciphertext::ref_from_bytes(&reply[..K::CIPHERTEXT_SIZE]).map_err(Error::in_run)?;
        let peer = trust(claim.identity).ok_or(Error::UntrustedPeer)?;
        let (state, peer) = (&mut self.0, peer.borrow());
        scrubbed::<S, _>(|| {
            let secret = state.ephemeral.decapsulate(ciphertext);
            // Cleared at once, or the session's padding could carry a piece of the hash state out.
            let exchange = HASHING.run(|| {
                Exchange::new(&mut state.transcript, ciphertext.as_bytes(), secret.as_bytes())
            });
            let session = exchange.check(Role::Responder, &claim, peer)?;
            exchange.prove(Role::Initiator, own, &state.coins, proof);
            Ok(session)
        })
    }
}

lattice_core::secret_type!(Initiator<K: Kem, S: SignatureScheme>);

placeable! {
    /// A responder that awaits the initiator's proof. It serves once, cannot be cloned or stored,
    /// and is wiped on drop.
    Responder<S: SignatureScheme = MlDsa65>(ResponderFields {
        exchange: Deferred<Exchange>,
        scheme: PhantomData<S>,
    })
}

impl<S: SignatureScheme> Responder<S> {
    /// Checks the last message, and gives the session.
    ///
    /// `trust` gets the identity that the peer claims, which nothing has checked yet. It returns
    /// that identity's key, owned or borrowed, or `None` to refuse.
    ///
    /// # Errors
    ///
    /// If the proof is malformed, `trust` refuses, or the signature or the tag does not verify.
    pub fn finish<V: Borrow<VerifyingKey<S>>>(
        self,
        proof: &[u8],
        trust: impl FnOnce(&[u8]) -> Option<V>,
    ) -> Result<Session, Error> {
        self.read_proof(proof, trust)
    }

    /// Finishes a run that was answered in a place, as [`Self::finish`] does, and wipes the place.
    ///
    /// # Errors
    ///
    /// As for [`Self::finish`].
    pub fn finish_in<V: Borrow<VerifyingKey<S>>>(
        responder: Held<'_, Self>,
        proof: &[u8],
        trust: impl FnOnce(&[u8]) -> Option<V>,
    ) -> Result<Session, Error> {
        responder.read_proof(proof, trust)
    }

    pub(super) fn respond<K: Kem>(
        &mut self,
        own: &Credentials<'_, S>,
        context: &[u8],
        hello: &[u8],
        reply: &mut [u8],
        rng: &mut impl TryCryptoRng,
    ) -> Result<(), Error> {
        check_length(hello, Hello::<K>::SIZE).map_err(Error::Malformed)?;
        let (ciphertext, proof) = reply.split_at_mut(K::CIPHERTEXT_SIZE);
        scrubbed::<S, _>(|| {
            let public = EncapsulationKey::<K>::ref_from_bytes(&hello[SESSION_ID_SIZE..])
                .map_err(Error::in_run)?;
            let mut transcript = transcript::<K, S>(context, hello)?;
            let secret =
                public.encapsulate_into_with_rng(ciphertext, rng).map_err(Error::in_run)?;
            let exchange = Exchange::new(&mut transcript, ciphertext, secret.as_bytes());
            let mut coins = Wiped::zeroed();
            draw(rng, &mut coins)?;
            exchange.prove(Role::Responder, own, &coins, proof);
            self.0.exchange.set(|| exchange);
            Ok(())
        })
    }

    fn read_proof<V: Borrow<VerifyingKey<S>>>(
        &self,
        proof: &[u8],
        trust: impl FnOnce(&[u8]) -> Option<V>,
    ) -> Result<Session, Error> {
        let claim = Claim::read::<S>(proof, 0)?;
        let peer = trust(claim.identity).ok_or(Error::UntrustedPeer)?;
        let peer = peer.borrow();
        scrubbed::<S, _>(|| self.0.exchange.check(Role::Initiator, &claim, peer))
    }
}

lattice_core::secret_type!(Responder<S: SignatureScheme>);

fn transcript<K: Kem, S: SignatureScheme>(context: &[u8], hello: &[u8]) -> Result<Labelled, Error> {
    Error::check_limit(context, Labelled::MAX_PART)?;
    let (session_id, public) = hello.split_at(SESSION_ID_SIZE);
    let mut transcript = Labelled::new(SUITE, "th");
    transcript.part(K::NAME.as_bytes()).part(S::NAME.as_bytes());
    transcript.part(context).part(session_id).part(public);
    Ok(transcript)
}
