//! Who takes part in a run, and for what.

use lattice_core::hash::Labelled;

use crate::Error;

/// The identities of the client and the server, and a context. Both sides must give the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parties<'a> {
    pub(crate) client: &'a [u8],
    pub(crate) server: &'a [u8],
    pub(crate) context: &'a [u8],
}

impl<'a> Parties<'a> {
    /// Names the parties, the client first on both sides. Names are compared byte for byte.
    pub const fn new(client: &'a [u8], server: &'a [u8]) -> Self {
        Self { client, server, context: &[] }
    }

    /// Ties a run to `context`, such as an application's name or a channel binding.
    ///
    /// The context does not enter the [`PasswordKey`](crate::PasswordKey), so it may change from
    /// run to run.
    #[must_use]
    pub const fn with_context(self, context: &'a [u8]) -> Self {
        Self { context, ..self }
    }
}

/// Refuses a caller's input whose length does not fit the hash's four-byte prefix.
pub(crate) fn check_lengths(parts: &[&[u8]]) -> Result<(), Error> {
    let fits = |part: &&[u8]| (..=Labelled::MAX_PART).contains(&part.len());
    if parts.iter().all(fits) { Ok(()) } else { Err(Error::TooLong) }
}
