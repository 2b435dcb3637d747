//! The two parties' states, and the steps that fill and consume them.

use core::borrow::Borrow;
use core::marker::PhantomData;

use crate::signature::SignatureOperations;
use lattice_core::internal::hash::Labelled;
use lattice_core::internal::protocol::{Role, check_length};
use lattice_core::internal::scheme::ephemeral_secret;
use lattice_core::internal::secret::{Random, Scrubber, Secret, declassify};
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::Wiped;
use lattice_core::{Ciphertext, EncapsulationKey, EphemeralSecret};

use super::proof::{Claim, Exchange};
use super::{Credentials, Hello, Proof, SESSION_ID_SIZE, SUITE, Session};
use crate::error::{draw, draw_seed};
use crate::signature::{MlDsa65, SignatureScheme, VerifyingKey};
use crate::{Error, Kem, NewHope};

/// An initiator that awaits the reply. It serves once, cannot be cloned or stored, and is wiped on
/// drop.
pub struct Initiator<K: Kem = NewHope, S: SignatureScheme = MlDsa65> {
    ephemeral: EphemeralSecret<K>,
    transcript: Secret<Labelled>,
    /// For the signature, so that finishing needs no generator.
    coins: Secret<[u8; 32]>,
    scheme: PhantomData<S>,
}

impl<K: Kem, S: SignatureScheme> Initiator<K, S> {
    /// Checks that the reply comes from `peer`, whose key is `peer_key`. It gives the session, and the
    /// last message.
    ///
    /// # Errors
    ///
    /// If the reply is malformed or gives another name, or its signature or tag does not verify.
    pub fn finish(
        mut self,
        own: &Credentials<'_, S>,
        peer: &[u8],
        peer_key: &VerifyingKey<S>,
        reply: &[u8],
    ) -> Result<(Session, Proof<S>), Error> {
        let claim = Claim::read::<S>(reply, K::CIPHERTEXT_SIZE)?;
        let ciphertext = &reply[..K::CIPHERTEXT_SIZE];
        let checked = Ciphertext::ref_from_bytes(ciphertext).map_err(Error::in_run)?;
        if claim.identity != peer {
            return Err(Error::UntrustedPeer);
        }
        let (secret, mut proof) = (self.ephemeral.decapsulate(checked), Proof::empty());
        let key = S::Scheme::STACK.run(|| {
            let exchange = Exchange::new(&mut self.transcript, ciphertext, secret.as_bytes());
            let key = exchange.check(Role::Responder, &claim, peer_key)?;
            exchange.prove(Role::Initiator, own, &self.coins, proof.0.extend(own.proof_size()));
            Some(key)
        });
        Ok((Session::new(key.ok_or(Error::AuthenticationFailed)?, peer), proof))
    }

    pub(super) fn start(
        context: &[u8],
        hello: &mut [u8],
        rng: &mut dyn Random,
    ) -> Result<Self, Error> {
        let (session_id, public) = hello.split_first_chunk_mut().expect("a hello is longer");
        Scrubber::SHALLOW.run(|| draw(rng, session_id))?;
        // The session identifier is sent in the clear.
        declassify(session_id);
        let ephemeral = ephemeral_secret(public, rng).map_err(Error::in_run)?;
        let coins = draw_seed(rng)?;
        let transcript =
            Scrubber::SHALLOW.run(|| transcript::<K, S>(context, hello).map(Secret::new))?;
        Ok(Self { ephemeral, transcript, coins, scheme: PhantomData })
    }
}

lattice_core::internal::secret_type!(Initiator<K: Kem, S: SignatureScheme>);

/// A responder that awaits the initiator's proof. It serves once, cannot be cloned or stored, and is
/// wiped on drop.
pub struct Responder<S: SignatureScheme = MlDsa65> {
    exchange: Secret<Exchange>,
    scheme: PhantomData<S>,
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
        let claim = Claim::read::<S>(proof, 0)?;
        let peer_key = trust(claim.identity).ok_or(Error::UntrustedPeer)?;
        let peer_key = peer_key.borrow();
        let key = S::Scheme::STACK.run(|| self.exchange.check(Role::Initiator, &claim, peer_key));
        Ok(Session::new(key.ok_or(Error::AuthenticationFailed)?, claim.identity))
    }

    pub(super) fn respond<K: Kem>(
        own: &Credentials<'_, S>,
        context: &[u8],
        hello: &[u8],
        reply: &mut [u8],
        rng: &mut impl TryCryptoRng,
    ) -> Result<Self, Error> {
        check_length(hello, Hello::<K>::SIZE).map_err(Error::Malformed)?;
        let (ciphertext, proof) = reply.split_at_mut(K::CIPHERTEXT_SIZE);
        S::Scheme::STACK.run(|| {
            let public = EncapsulationKey::<K>::ref_from_bytes(&hello[SESSION_ID_SIZE..])
                .map_err(Error::in_run)?;
            let mut transcript = transcript::<K, S>(context, hello)?;
            let secret =
                public.encapsulate_into_with_rng(ciphertext, rng).map_err(Error::in_run)?;
            let exchange = Exchange::new(&mut transcript, ciphertext, secret.as_bytes());
            let mut coins = Wiped::zeroed();
            draw(rng, &mut coins)?;
            exchange.prove(Role::Responder, own, &coins, proof);
            Ok(Self { exchange: Secret::new(exchange), scheme: PhantomData })
        })
    }
}

lattice_core::internal::secret_type!(Responder<S: SignatureScheme>);

fn transcript<K: Kem, S: SignatureScheme>(context: &[u8], hello: &[u8]) -> Result<Labelled, Error> {
    Error::check_limit(context, Labelled::MAX_PART)?;
    let (session_id, public) = hello.split_at(SESSION_ID_SIZE);
    let mut transcript = Labelled::new(SUITE, "th");
    transcript.part(K::NAME.as_bytes()).part(S::NAME.as_bytes());
    transcript.part(context).part(session_id).part(public);
    Ok(transcript)
}
