//! The crate as its users see it, and against plain models of its formats.

mod accumulated;
#[cfg(feature = "research")]
mod bliss;
mod buffers;
#[cfg(feature = "pem")]
mod files;
mod fsxy;
mod interface;
mod model;
mod peikert;
#[cfg(feature = "research")]
mod zzdsd;

use std::ops::Range;

use ake::{Error, Flaw, Parties};

const PARTIES: Parties<'static> = Parties::new(b"alice", b"bob").with_context(b"test");

/// Parties that differ from [`PARTIES`] in one way each.
const OTHER_PARTIES: [Parties<'static>; 5] = [
    Parties::new(b"bob", b"alice").with_context(b"test"),
    Parties::new(b"carol", b"bob").with_context(b"test"),
    Parties::new(b"alice", b"carol").with_context(b"test"),
    Parties::new(b"aliceb", b"ob").with_context(b"test"),
    Parties::new(b"alice", b"bob"),
];

/// Copies of `message` with one bit changed, at both ends of each field and at places between.
fn alterations(message: &[u8], field_sizes: &[usize]) -> Vec<Vec<u8>> {
    assert_eq!(field_sizes.iter().sum::<usize>(), message.len());
    let mut field: Range<usize> = 0..0;
    let mut altered = Vec::new();
    for size in field_sizes {
        field = field.end..field.end + size;
        for place in field.clone().step_by(size.div_ceil(5)).chain([field.end - 1]) {
            let mut copy = message.to_vec();
            copy[place] ^= 1 << (place % 8);
            altered.push(copy);
        }
    }
    altered
}

/// Checks that `read` names the right length when a message is cut or extended.
#[track_caller]
fn refuses_other_lengths(message: &[u8], mut read: impl FnMut(&[u8]) -> Option<Error>) {
    for length in [message.len() - 1, message.len() + 1] {
        let mut resized = message.to_vec();
        resized.resize(length, 0);
        let Some(Error::Malformed(Flaw::Length { expected, actual, .. })) = read(&resized) else {
            panic!("{length} bytes pass for {}", message.len());
        };
        assert_eq!((expected, actual), (message.len(), length));
    }
    assert!(matches!(read(&[]), Some(Error::Malformed(Flaw::Length { actual: 0, .. }))));
}
