//! The client, whose first step differs between PAK and PPK only by name.

use core::marker::PhantomData;

use bytemuck::TransparentWrapper;
use lattice_core::protocol::check_length;
use lattice_core::secret::{Placeable, Random, build_in_place};

use crate::message::Outgoing;
use crate::protocol::{ClientState, Pak, Ppk, Protocol, Variant};
use crate::suite::Suite;
use crate::{Error, Held, Parties, PasswordKey, Place, SessionKey, Tag, UnconfirmedKey};

/// A client of the protocol `V` on the suite `S`, which awaits the reply.
#[derive(TransparentWrapper)]
#[repr(transparent)]
#[transparent(ClientState<S>)]
pub struct Client<V: Variant, S: Suite>(ClientState<S>, PhantomData<V>);

impl<V: Variant, S: Suite> Placeable for Client<V, S> {
    type Contents = ClientState<S>;
}

impl<V: Variant, S: Suite> Client<V, S> {
    crate::calls::start_calls!(S::Hello);

    fn begin(
        &mut self,
        key: &PasswordKey,
        parties: &Parties<'_>,
        rng: &mut dyn Random,
        hello: &mut [u8],
    ) -> Result<(), Error> {
        S::STACK.start.run(|| Protocol::of::<V>().start(key, parties, rng, &mut self.0, hello))
    }
}

impl<S: Suite> Client<Pak, S> {
    /// Checks the server's reply, and gives the key and the tag to send.
    ///
    /// # Errors
    ///
    /// If the reply is malformed, or the server has not proved that it knows the password.
    pub fn finish(self, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        S::STACK.finish.run(|| self.confirm(reply))
    }

    /// [`finish`](Self::finish) for a client in a [`Place`], which it wipes.
    ///
    /// # Errors
    ///
    /// As for `finish`.
    pub fn finish_in(client: Held<'_, Self>, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        S::STACK.finish.run(|| client.confirm(reply))
    }

    fn confirm(&self, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        let pak = Protocol::PAK;
        check_length(reply, pak.body_size() + Tag::SIZE).map_err(Error::Malformed)?;
        let (body, server_tag) = reply.split_at(pak.body_size());
        let mut outcome = UnconfirmedKey::blank();
        pak.finish(&self.0, body, &mut outcome)?;
        // PAK's reply is unmasked, so a false server can know the shared bits. Our tag would then
        // let it search for the password offline.
        let key = outcome.verify(server_tag)?;
        Ok((key, outcome.tag()))
    }
}

impl<S: Suite> Client<Ppk, S> {
    /// Derives the key from the server's reply.
    ///
    /// # Errors
    ///
    /// If the reply is malformed.
    pub fn finish(self, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        self.derive(reply)
    }

    /// [`finish`](Self::finish) for a client in a [`Place`], which it wipes.
    ///
    /// # Errors
    ///
    /// As for `finish`.
    pub fn finish_in(client: Held<'_, Self>, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        client.derive(reply)
    }

    #[inline(always)]
    fn derive(&self, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        build_in_place(UnconfirmedKey::blank, |key| {
            S::STACK.finish.run(|| Protocol::PPK.finish(&self.0, reply, key))
        })
    }
}

lattice_core::secret_type!(Client<V: Variant, S: Suite>);
