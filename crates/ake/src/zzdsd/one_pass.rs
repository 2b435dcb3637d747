//! The protocol with one message: Figure 12 of the paper. A registered sender can extract the
//! receiver's key.

use core::marker::PhantomData;

use lattice_core::internal::protocol::Role;
use lattice_core::internal::secret::declassify;
use lattice_core::rand_core::TryCryptoRng;

use super::run::{Author, Run};
use super::{OnePassSet, PublicKey, STEP, SecretKey};
use crate::message::Both;
use crate::{Error, Parties, UnconfirmedKey};

message! {
    /// The sender's ephemeral key, and a signal for each coefficient.
    Message<Z: OnePassSet>, SIZE = Both<Z::Element, Z::Signal>
}

/// **A registered sender can extract the receiver's long-term key** from one-pass ZZDSD.
///
/// The sender shifts its ephemeral key, changes one signal and watches whether the session works.
/// Each outcome is a test on one coefficient of the receiver's secret, and the receiver cannot tell
/// such a message from an honest one. A message can also be replayed, and has no forward secrecy.
/// The protocol is here to be measured. **Do not deploy it.**
///
/// The sender is the initiator of [`Parties`].
#[derive(Debug)]
pub struct OnePass<Z: OnePassSet>(PhantomData<Z>);

impl<Z: OnePassSet> OnePass<Z> {
    /// Makes a key, and the message that gives it to the owner of `peer`.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails, or an identity or the context reaches 4 GiB.
    #[cfg(feature = "getrandom")]
    pub fn send(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
    ) -> Result<(UnconfirmedKey, Message<Z>), Error> {
        Self::send_with_rng(own, peer, parties, &mut lattice_core::internal::secret::SysRng)
    }

    /// Sends with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails, or an identity or the context reaches 4 GiB.
    pub fn send_with_rng(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(UnconfirmedKey, Message<Z>), Error> {
        let (set, keys) = (Z::PARAMETERS, [own.public_key().as_bytes(), peer.as_bytes()]);
        let mut message = Message::empty();
        let (x, signal) =
            message.0.extend(Message::<Z>::SIZE).split_at_mut(size_of::<Z::Element>());
        let key = STEP.run(|| {
            let mut run = Run::new(set, parties, keys, &mut rng)?;
            let (mut blinded, mut error) = (set.zeros(), set.zeros());
            let (mut p, mut shared) = (set.zeros(), set.zeros());
            run.commit(own.raw_seed(), Author::Initiator, x, &mut blinded);
            run.sample_wide(&mut error);
            run.read(peer.as_bytes(), &mut p);
            set.noisy_product(&p, [&blinded, &error], &mut shared);
            set.ring.cha(&shared, signal);
            // The signal is sent in the clear.
            declassify(signal);
            Ok(run.conclude(Role::Initiator, [x, &[], signal], &shared))
        })?;
        Ok((key, message))
    }

    /// **Lets the owner of `peer` extract `own`**, if it can see whether each session works.
    ///
    /// Reads a message that should come from that party, and gives the key.
    ///
    /// # Errors
    ///
    /// If the message is malformed, the operating system's generator fails, or an identity or the
    /// context reaches 4 GiB. An impostor is not an error yet.
    #[cfg(feature = "getrandom")]
    pub fn receive(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        message: &[u8],
    ) -> Result<UnconfirmedKey, Error> {
        Self::receive_with_rng(
            own,
            peer,
            parties,
            message,
            &mut lattice_core::internal::secret::SysRng,
        )
    }

    /// **Lets the owner of `peer` extract `own`**, if it can see whether each session works.
    ///
    /// Receives with the given generator.
    ///
    /// # Errors
    ///
    /// If the message is malformed, the generator fails, or an identity or the context reaches
    /// 4 GiB.
    pub fn receive_with_rng(
        own: &SecretKey<Z>,
        peer: &PublicKey<Z>,
        parties: &Parties<'_>,
        message: &[u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<UnconfirmedKey, Error> {
        let (set, keys) = (Z::PARAMETERS, [peer.as_bytes(), own.public_key().as_bytes()]);
        let [x, signal] = set.check(message, size_of::<Z::Signal>()).map_err(Error::Malformed)?;
        STEP.run(|| {
            let mut run = Run::new(set, parties, keys, &mut rng)?;
            let (mut s, mut error, mut shared) = (set.zeros(), set.zeros(), set.zeros());
            set.sample_narrow(&mut set.secret_stream(own.raw_seed()), &mut s);
            run.sample_narrow(&mut error);
            run.combine(Author::Initiator, [peer.as_bytes(), x], [&s, &error], &mut shared);
            Ok(run.conclude(Role::Responder, [x, &[], signal], &shared))
        })
    }
}
