//! Where packed matrices go, a piece at a time: into a message, or into a comparison with one.

use lattice_core::secret::Mask;

/// Takes a message piece by piece, and hands its bytes out for hashing as early as it knows them.
pub(super) trait Output {
    fn push(&mut self, piece: &[u8]);

    /// Has the next piece go to byte `position`. Fill every gap before taking bytes to hash.
    fn seek(&mut self, position: usize);

    /// The known bytes that no earlier call has returned.
    fn take_unhashed(&mut self) -> &[u8];
}

/// Writes a message.
pub(super) struct Writer<'a> {
    message: &'a mut [u8],
    position: usize,
    hashed: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(message: &'a mut [u8]) -> Self {
        Self { message, position: 0, hashed: 0 }
    }
}

impl Output for Writer<'_> {
    fn push(&mut self, piece: &[u8]) {
        self.message[self.position..][..piece.len()].copy_from_slice(piece);
        self.position += piece.len();
    }

    fn seek(&mut self, position: usize) {
        self.position = position;
    }

    fn take_unhashed(&mut self) -> &[u8] {
        let start = core::mem::replace(&mut self.hashed, self.position);
        &self.message[start..self.position]
    }
}

/// Compares the pieces with a received message, in constant time. It is the received bytes that are
/// hashed, whether or not they match.
pub(super) struct Comparison<'a> {
    received: &'a [u8],
    position: usize,
    compared: usize,
    unhashed: &'a [u8],
    is_equal_so_far: Mask,
}

impl<'a> Comparison<'a> {
    pub(super) fn with(received: &'a [u8]) -> Self {
        let is_equal_so_far = Mask::from_bit(1);
        Self { received, position: 0, compared: 0, unhashed: received, is_equal_so_far }
    }

    /// Whether the pieces made up the whole message.
    pub(super) fn is_equal(&self) -> Mask {
        self.is_equal_so_far & Mask::is_zero((self.compared ^ self.received.len()) as u64)
    }
}

impl Output for Comparison<'_> {
    fn push(&mut self, piece: &[u8]) {
        let received = &self.received[self.position..][..piece.len()];
        self.is_equal_so_far = self.is_equal_so_far & Mask::equal(piece, received);
        self.position += piece.len();
        self.compared += piece.len();
    }

    fn seek(&mut self, position: usize) {
        self.position = position;
    }

    fn take_unhashed(&mut self) -> &[u8] {
        core::mem::take(&mut self.unhashed)
    }
}
