//! What a run yields before the peer has proved itself.

use crate::Error;

lattice_core::internal::unconfirmed_key! {
    /// A key that equals the peer's only if the passwords matched, which nothing has shown yet.
    ///
    /// To find out, each side sends its [`tag`](Self::tag) and gives the other's to
    /// [`confirm`](Self::confirm). Until then, count the run as a failed guess, and expect no forward
    /// secrecy against an active attacker. Wiped on drop; compared in constant time.
    Error = Error, order = KeyLast
}
