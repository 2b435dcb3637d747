//! What a party sends.

use core::fmt;

pub(crate) const TAG_SIZE: usize = 32;

/// `N` public bytes for the peer, who passes them to its next step as a slice.
#[derive(Clone, PartialEq, Eq)]
pub struct Message<const N: usize>(pub(crate) [u8; N]);

/// A party's proof that it holds the session key.
pub type Tag = Message<TAG_SIZE>;

impl<const N: usize> Message<N> {
    /// The length in bytes.
    pub const SIZE: usize = N;

    /// The bytes to send.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline(always)]
    pub(crate) fn blank() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> AsRef<[u8]> for Message<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> fmt::Debug for Message<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Message({N} bytes)")
    }
}
