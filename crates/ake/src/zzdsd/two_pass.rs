//! The protocol with two messages: Figure 11 of the paper.

use core::marker::PhantomData;

use lattice_core::protocol::Role;
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::{
    Deferred, Random, Wiped, blank, build_in, build_in_place, declassify, spend,
};

use super::run::{Author, Run};
use super::vector::MAX_DEGREE;
use super::{PublicKey, STEP, SecretKey, TwoPassSet};
use crate::message::Both;
use crate::{Error, Held, Parties, Place, UnconfirmedKey};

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
        Self::start_with_rng(own, peer, parties, &mut lattice_core::secret::SysRng)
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
        build_in_place(
            || (blank::<Initiator<Z>>(), Hello::empty()),
            |(initiator, hello)| {
                initiator.start(own, peer, parties, hello.0.extend(Hello::<Z>::SIZE), &mut rng)
            },
        )
    }

    /// Begins a run in a [`Place`], and writes the hello to a buffer of [`Hello::SIZE`] bytes.
    ///
    /// # Errors
    ///
    /// As for [`Self::start`], and if the buffer's length is wrong.
    #[cfg(feature = "getrandom")]
    pub fn start_in<'a>(
        place: impl Place<'a, Initiator<Z>>,
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        hello: &mut [u8],
    ) -> Result<Held<'a, Initiator<Z>>, Error> {
        Self::start_in_with_rng(place, own, peer, parties, hello, &mut lattice_core::secret::SysRng)
    }

    /// Begins a run in a [`Place`], with the given generator.
    ///
    /// # Errors
    ///
    /// As for [`Self::start_with_rng`], and if the buffer's length is wrong.
    pub fn start_in_with_rng<'a>(
        place: impl Place<'a, Initiator<Z>>,
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        hello: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Initiator<Z>>, Error> {
        Error::check_buffer(hello, Hello::<Z>::SIZE)?;
        build_in(place, |initiator| initiator.start(own, peer, parties, hello, &mut rng))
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
        Self::respond_with_rng(own, peer, parties, hello, &mut lattice_core::secret::SysRng)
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
        build_in_place(
            || (UnconfirmedKey::blank(), Reply::empty()),
            |(key, reply)| {
                let reply = reply.0.extend(Reply::<Z>::SIZE);
                respond(own, peer, parties, hello, reply, key, &mut rng)
            },
        )
    }

    /// Answers a hello, and writes the reply to a buffer of [`Reply::SIZE`] bytes.
    ///
    /// # Errors
    ///
    /// As for [`Self::respond`], and if the buffer's length is wrong.
    #[cfg(feature = "getrandom")]
    pub fn respond_into(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        hello: &[u8],
        reply: &mut [u8],
    ) -> Result<UnconfirmedKey, Error> {
        let rng = &mut lattice_core::secret::SysRng;
        Self::respond_into_with_rng(own, peer, parties, hello, reply, rng)
    }

    /// Answers into a buffer, with the given generator.
    ///
    /// # Errors
    ///
    /// As for [`Self::respond_with_rng`], and if the buffer's length is wrong.
    pub fn respond_into_with_rng(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        hello: &[u8],
        reply: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<UnconfirmedKey, Error> {
        Error::check_buffer(reply, Reply::<Z>::SIZE)?;
        build_in_place(UnconfirmedKey::blank, |key| {
            respond(own, peer, parties, hello, reply, key, &mut rng)
        })
    }
}

fn respond<Z: TwoPassSet>(
    own: &SecretKey<Z>,
    peer: &PublicKey<Z>,
    parties: &Parties<'_>,
    hello: &[u8],
    reply: &mut [u8],
    key: &mut UnconfirmedKey,
    rng: &mut dyn Random,
) -> Result<(), Error> {
    let (set, keys) = (Z::PARAMETERS, [peer.as_bytes(), own.public_key().as_bytes()]);
    set.check(hello, 0).map_err(Error::Malformed)?;
    STEP.run(|| {
        let mut run = Run::new(set, parties, keys, rng)?;
        let (x, signal) = reply.split_at_mut(size_of::<Z::Element>());
        let (mut blinded, mut error, mut shared) = (set.zeros(), set.zeros(), set.zeros());
        run.commit(own.seed(), Author::Responder { hello }, x, &mut blinded);
        run.sample_wide(&mut error);
        run.combine(Author::Initiator, [peer.as_bytes(), hello], [&blinded, &error], &mut shared);
        set.ring.cha(&shared, signal);
        // The signal is sent in the clear.
        declassify(signal);
        run.conclude(Role::Responder, [hello, x, signal], &shared, key);
        Ok(())
    })
}

placeable! {
    /// An initiator that awaits the reply. It serves once, cannot be cloned or stored, and is wiped
    /// on drop.
    Initiator<Z: TwoPassSet>(Fields {
        run: Deferred<Run>,
        blinded: Wiped<[i32; MAX_DEGREE]>,
        x: Z::Element,
        peer: Z::Element,
    })
}

impl<Z: TwoPassSet> Initiator<Z> {
    /// Reads the reply, and gives the key.
    ///
    /// # Errors
    ///
    /// If the reply is malformed. An impostor is not an error yet.
    pub fn finish(mut self, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        self.read_reply(reply)
    }

    /// Finishes a run that began in a place, and wipes the place.
    ///
    /// # Errors
    ///
    /// As for [`Self::finish`].
    pub fn finish_in(initiator: Held<'_, Self>, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        spend(initiator, |initiator| initiator.read_reply(reply))
    }

    fn start(
        &mut self,
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        hello: &mut [u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        let (set, keys) = (Z::PARAMETERS, [own.public_key().as_bytes(), peer.as_bytes()]);
        let state = &mut self.0;
        STEP.run(|| {
            let mut run = Run::new(set, parties, keys, rng)?;
            let blinded = &mut state.blinded[..set.ring.degree()];
            run.commit(own.seed(), Author::Initiator, hello, blinded);
            state.run.set(|| run);
            state.x.as_mut().copy_from_slice(hello);
            state.peer.as_mut().copy_from_slice(peer.as_bytes());
            Ok(())
        })
    }

    fn read_reply(&mut self, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        let (set, Fields { run, blinded, x: hello, peer }) = (Z::PARAMETERS, &mut self.0);
        let (hello, blinded) = (hello.as_ref(), &blinded[..set.ring.degree()]);
        let [x, signal] = set.check(reply, size_of::<Z::Signal>()).map_err(Error::Malformed)?;
        build_in_place(UnconfirmedKey::blank, |key| {
            STEP.run(|| {
                let (mut error, mut shared) = (set.zeros(), set.zeros());
                run.sample_wide(&mut error);
                let author = Author::Responder { hello };
                run.combine(author, [peer.as_ref(), x], [blinded, &error], &mut shared);
                run.conclude(Role::Initiator, [hello, x, signal], &shared, key);
                Ok(())
            })
        })
    }
}

lattice_core::secret_type!(Initiator<Z: TwoPassSet>);
