//! How the implicitly authenticated protocols begin and end their transcripts.

use lattice_core::internal::hash::Labelled;
use lattice_core::internal::protocol;

use crate::{Error, Parties};

/// Adds the context and the two identities to a transcript.
pub(crate) fn bind(parties: &Parties<'_>, transcript: &mut Labelled) -> Result<(), Error> {
    for part in protocol::parts(parties) {
        Error::check_limit(part, Labelled::MAX_PART)?;
        transcript.part(part);
    }
    Ok(())
}

lattice_core::internal::unconfirmed_key! {
    /// A key that only the intended peer can share, though nothing has shown yet that it does.
    ///
    /// To find out, each side sends its [`tag`](Self::tag) and gives the other's to
    /// [`confirm`](Self::confirm). Until then, expect no forward secrecy against an active attacker.
    /// Wiped on drop; compared in constant time.
    Error = Error, order = KeyFirst
}
