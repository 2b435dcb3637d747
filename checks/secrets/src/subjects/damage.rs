//! Damages a message without a heap.

/// Holds the longest message or key that is damaged.
pub(super) type Room = [u8; 48 << 10];

/// Copies `message` with one bit cleared at or after `from`, which keeps a coefficient in range.
pub(super) fn damaged<'a>(message: &[u8], from: usize, room: &'a mut Room) -> &'a [u8] {
    let copy = &mut room[..message.len()];
    copy.copy_from_slice(message);
    let byte = copy[from..].iter_mut().find(|byte| **byte != 0).expect("a bit is set");
    *byte &= *byte - 1;
    copy
}

pub(super) const fn room() -> Room {
    [0; size_of::<Room>()]
}
