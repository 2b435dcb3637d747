//! Who takes part in a run, and for what.

use lattice_core::hash::Labelled;

use crate::Error;

/// The identities of the initiator and the responder, and a context. Both sides must give the same
/// bytes. None of them is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parties<'a> {
    initiator: &'a [u8],
    responder: &'a [u8],
    context: &'a [u8],
}

impl<'a> Parties<'a> {
    /// Names the parties, the initiator first on both sides. Names are compared byte for byte.
    pub const fn new(initiator: &'a [u8], responder: &'a [u8]) -> Self {
        Self { initiator, responder, context: &[] }
    }

    /// Ties a run to `context`, such as an application's name or a channel binding.
    #[must_use]
    pub const fn with_context(self, context: &'a [u8]) -> Self {
        Self { context, ..self }
    }

    /// Adds the context and the two identities to a transcript.
    pub(crate) fn bind(&self, transcript: &mut Labelled) -> Result<(), Error> {
        for part in [self.context, self.initiator, self.responder] {
            Error::check_limit(part, Labelled::MAX_PART)?;
            transcript.part(part);
        }
        Ok(())
    }
}

/// The side that a party plays.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Initiator,
    Responder,
}

impl Role {
    pub(crate) fn name(self) -> &'static [u8; 9] {
        match self {
            Self::Initiator => b"initiator",
            Self::Responder => b"responder",
        }
    }
}
