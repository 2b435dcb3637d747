//! The protocol with two messages: Figure 11 of the paper.

use core::marker::PhantomData;

use lattice_core::internal::protocol::Role;
use lattice_core::internal::secret::{Secret, declassify};
use lattice_core::rand_core::TryCryptoRng;

use super::run::{Author, Run};
use super::vector::MAX_DEGREE;
use super::{PublicKey, STEP, SecretKey, TwoPassSet};
use crate::message::Both;
use crate::{Error, Parties, UnconfirmedKey};

message! {
    /// The initiator's ephemeral key.
    Hello<Z: TwoPassSet>, SIZE = Z::Element
}

message! {
    /// The responder's ephemeral key, and a signal for each coefficient.
    Reply<Z: TwoPassSet>, SIZE = Both<Z::Element, Z::Signal>
}

/// Two-pass ZZDSD, with implicit authentication and weak forward secrecy. **Do not deploy it.**
///
/// A generator that repeats or leaks can expose the long-term key, not only the session's.
#[derive(Debug)]
pub struct TwoPass<Z: TwoPassSet>(PhantomData<Z>);

impl<Z: TwoPassSet> TwoPass<Z> {
    /// Begins a run with the owner of `peer`.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails, or an identity or the context reaches 4 GiB.
    #[cfg(feature = "getrandom")]
    pub fn start(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
    ) -> Result<(Initiator<Z>, Hello<Z>), Error> {
        Self::start_with_rng(own, peer, parties, &mut lattice_core::internal::secret::SysRng)
    }

    /// Begins a run with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails, or an identity or the context reaches 4 GiB.
    pub fn start_with_rng(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Initiator<Z>, Hello<Z>), Error> {
        let (set, keys) = (Z::PARAMETERS, [own.public_key().as_bytes(), peer.as_bytes()]);
        let (mut hello, mut blinded) = (Hello::empty(), Secret::<[i32; MAX_DEGREE]>::zeroed());
        let run = STEP.run(|| {
            let mut run = Run::new(set, parties, keys, &mut rng)?;
            let x = hello.0.extend(Hello::<Z>::SIZE);
            run.commit(own.raw_seed(), Author::Initiator, x, &mut blinded[..set.ring.degree()]);
            Ok(Secret::new(run))
        })?;
        Ok((Initiator { run, blinded, hello: hello.clone(), peer: peer.clone() }, hello))
    }

    /// Answers a hello that should come from the owner of `peer`.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the operating system's generator fails, or an identity or the
    /// context reaches 4 GiB. An impostor is not an error yet.
    #[cfg(feature = "getrandom")]
    pub fn respond(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        hello: &[u8],
    ) -> Result<(UnconfirmedKey, Reply<Z>), Error> {
        Self::respond_with_rng(
            own,
            peer,
            parties,
            hello,
            &mut lattice_core::internal::secret::SysRng,
        )
    }

    /// Answers with the given generator.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the generator fails, or an identity or the context reaches 4 GiB.
    pub fn respond_with_rng(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        hello: &[u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(UnconfirmedKey, Reply<Z>), Error> {
        let (set, keys) = (Z::PARAMETERS, [peer.as_bytes(), own.public_key().as_bytes()]);
        set.check(hello, 0).map_err(Error::Malformed)?;
        let mut reply = Reply::empty();
        let (x, signal) = reply.0.extend(Reply::<Z>::SIZE).split_at_mut(size_of::<Z::Element>());
        let key = STEP.run(|| {
            let mut run = Run::new(set, parties, keys, &mut rng)?;
            let (mut blinded, mut error, mut shared) = (set.zeros(), set.zeros(), set.zeros());
            run.commit(own.raw_seed(), Author::Responder { hello }, x, &mut blinded);
            run.sample_wide(&mut error);
            run.combine(
                Author::Initiator,
                [peer.as_bytes(), hello],
                [&blinded, &error],
                &mut shared,
            );
            set.ring.cha(&shared, signal);
            // The signal is sent in the clear.
            declassify(signal);
            Ok(run.conclude(Role::Responder, [hello, x, signal], &shared))
        })?;
        Ok((key, reply))
    }
}

/// An initiator that awaits the reply. It serves once, cannot be cloned or stored, and is wiped on
/// drop.
pub struct Initiator<Z: TwoPassSet> {
    run: Secret<Run>,
    blinded: Secret<[i32; MAX_DEGREE]>,
    hello: Hello<Z>,
    peer: PublicKey<Z>,
}

impl<Z: TwoPassSet> Initiator<Z> {
    /// Reads the reply, and gives the key.
    ///
    /// # Errors
    ///
    /// If the reply is malformed. An impostor is not an error yet.
    pub fn finish(mut self, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        let (set, Self { run, blinded, hello, peer }) = (Z::PARAMETERS, &mut self);
        let (hello, blinded) = (hello.as_bytes(), &blinded[..set.ring.degree()]);
        let [x, signal] = set.check(reply, size_of::<Z::Signal>()).map_err(Error::Malformed)?;
        Ok(STEP.run(|| {
            let (mut error, mut shared) = (set.zeros(), set.zeros());
            run.sample_wide(&mut error);
            let author = Author::Responder { hello };
            run.combine(author, [peer.as_bytes(), x], [blinded, &error], &mut shared);
            run.conclude(Role::Initiator, [hello, x, signal], &shared)
        }))
    }
}

lattice_core::internal::secret_type!(Initiator<Z: TwoPassSet>);
