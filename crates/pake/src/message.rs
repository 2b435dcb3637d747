//! What a party sends.

use core::fmt;

/// `N` public bytes for the peer, who passes them to its next step as a slice.
#[derive(Clone)]
pub struct Message<const N: usize>([u8; N]);

impl<const N: usize> Message<N> {
    /// The length in bytes.
    pub const SIZE: usize = N;
}

/// A [`Message`] of any length, which a step fills in place.
#[allow(unreachable_pub, reason = "it bounds the types of `Suite`, which public items name")]
pub trait Outgoing {
    fn blank() -> Self;
    fn bytes_mut(&mut self) -> &mut [u8];
}

impl<const N: usize> Outgoing for Message<N> {
    #[inline(always)]
    fn blank() -> Self {
        Self([0; N])
    }

    #[inline(always)]
    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

lattice_core::internal::message_type!([const N: usize] Message<N>);

impl<const N: usize> fmt::Debug for Message<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Message({N} bytes)")
    }
}
