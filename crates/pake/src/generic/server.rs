//! The server. In PAK it awaits a tag, and in PPK it is done when it has answered.

use core::marker::PhantomData;

use bytemuck::TransparentWrapper;
use lattice_core::protocol::KeyAndTags;
use lattice_core::secret::{Placeable, Random, build_in_place};

use crate::message::Outgoing;
use crate::protocol::Protocol;
use crate::suite::Suite;
use crate::{Error, Held, Parties, PasswordKey, Place, SessionKey, UnconfirmedKey};

/// A server of PAK on the suite `S`, which awaits the client's tag.
#[derive(TransparentWrapper)]
#[repr(transparent)]
#[transparent(KeyAndTags)]
pub struct Server<S: Suite>(KeyAndTags, PhantomData<S>);

impl<S: Suite> Placeable for Server<S> {
    type Contents = KeyAndTags;
}

impl<S: Suite> Server<S> {
    crate::calls::server_calls!(key: PasswordKey, S::PakReply);

    fn answer(
        &mut self,
        key: &PasswordKey,
        parties: &Parties<'_>,
        hello: &[u8],
        rng: &mut dyn Random,
        reply: &mut [u8],
    ) -> Result<(), Error> {
        let (pak, outcome) = (Protocol::<S>::PAK, UnconfirmedKey::wrap_mut(&mut self.0));
        let (body, tag) = reply.split_at_mut(pak.body_size());
        S::STACK.respond.run(|| pak.respond(key, parties, hello, rng, body, outcome))?;
        tag.copy_from_slice(outcome.tag().as_bytes());
        Ok(())
    }
}

lattice_core::secret_type!(Server<S: Suite>);

#[inline(always)]
pub(crate) fn respond_in_ppk<S: Suite>(
    key: &PasswordKey,
    parties: &Parties<'_>,
    hello: &[u8],
    rng: &mut dyn Random,
) -> Result<(UnconfirmedKey, S::PpkReply), Error> {
    build_in_place(
        || (UnconfirmedKey::blank(), S::PpkReply::blank()),
        |(outcome, reply)| {
            let body = reply.bytes_mut();
            S::STACK
                .respond
                .run(|| Protocol::<S>::PPK.respond(key, parties, hello, rng, body, outcome))
        },
    )
}
