//! Both protocols with the paper's modulus, Gaussian noise and additive mask, for comparison only.
//!
//! **Do not deploy this suite.** Its core-SVP hardness is 95 bits (86 quantum), and its mask lets
//! one run test a password and gain a weak hint about a second.

/// [`crate::pak`] on the paper's suite.
pub mod pak {
    use crate::protocol::{Pak, Protocol};
    use crate::suite::Paper;
    use crate::{Message, Tag, generic};

    /// The client's first message.
    pub type Hello = Message<{ Protocol::<Paper>::PAK.hello_size() }>;
    /// The server's message, which ends in its tag.
    pub type Reply = Message<{ Protocol::<Paper>::PAK.body_size() + Tag::SIZE }>;
    /// A client that awaits the reply.
    pub type Client = generic::Client<Pak, Paper>;
    /// A server that awaits the client's tag.
    pub type Server = generic::Server<Paper>;
}

/// [`crate::ppk`] on the paper's suite.
pub mod ppk {
    use lattice_core::rand_core::TryCryptoRng;

    use crate::protocol::{Ppk, Protocol};
    use crate::suite::Paper;
    use crate::{Error, Message, Parties, PasswordKey, UnconfirmedKey, generic};

    /// The client's first message.
    pub type Hello = Message<{ Protocol::<Paper>::PPK.hello_size() }>;
    /// The server's message.
    pub type Reply = Message<{ Protocol::<Paper>::PPK.body_size() }>;
    /// A client that awaits the reply.
    pub type Client = generic::Client<Ppk, Paper>;

    /// As [`crate::ppk::respond`], with the same errors.
    #[cfg(feature = "getrandom")]
    pub fn respond(
        key: &PasswordKey,
        parties: &Parties<'_>,
        hello: &[u8],
    ) -> Result<(UnconfirmedKey, Reply), Error> {
        respond_with_rng(key, parties, hello, &mut lattice_core::internal::secret::SysRng)
    }

    /// As [`crate::ppk::respond_with_rng`], with the same errors.
    pub fn respond_with_rng(
        key: &PasswordKey,
        parties: &Parties<'_>,
        hello: &[u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(UnconfirmedKey, Reply), Error> {
        generic::respond_in_ppk::<Paper>(key, parties, hello, &mut rng)
    }
}
