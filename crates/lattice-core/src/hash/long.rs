//! Long public messages, hashed four parts at a time.

use super::{Labelled, SHAKE_SUFFIX, Xof};
use crate::backend::keccak::{self, State4};

const RATE: usize = Xof::Shake256.rate();

/// Binds a public `message` into `hash` for about a third of the cost of absorbing it.
///
/// It adds two parts: 32 bytes of SHAKE256 of each of the message's first four runs of
/// ⌊length/4⌋ bytes, joined, and then the up to three bytes that are left.
pub fn absorb_long(hash: &mut Labelled, message: &[u8]) {
    let run = message.len() / 4;
    let (mut states, mut digests): (State4, _) = ([[0; 4]; 25], [[0; 32]; 4]);
    let mut start = 0;
    while start <= run {
        for lane in 0..4 {
            absorb_block(&mut states, lane, &message[lane * run..][start..run]);
        }
        keccak::squeeze4(&mut states, RATE, digests.each_mut().map(|digest| &mut digest[..]));
        start += RATE;
    }
    hash.part(digests.as_flattened()).part(&message[4 * run..]);
}

/// Adds the first block of `rest` to one sponge, with SHAKE's padding if it is the last.
#[inline(always)]
fn absorb_block(states: &mut State4, lane: usize, rest: &[u8]) {
    let mut padded = [0; RATE];
    let block = rest.first_chunk().unwrap_or_else(|| {
        padded[..rest.len()].copy_from_slice(rest);
        padded[rest.len()] = SHAKE_SUFFIX;
        padded[RATE - 1] |= 0x80;
        &padded
    });
    for (words, bytes) in states.iter_mut().zip(block.as_chunks().0) {
        words[lane] ^= u64::from_le_bytes(*bytes);
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::backend::hooks::each_backend;

    #[test]
    fn the_parts_are_the_digests_of_the_quarters_and_the_rest() {
        let bytes: Vec<u8> = (0..1200u32).map(|i| (i * i / 7) as u8).collect();
        each_backend(|| {
            for length in (0..8).chain(536..552).chain(1084..1096) {
                let (message, run) = (&bytes[..length], length / 4);
                let mut digests = [[0; 32]; 4];
                for (j, digest) in digests.iter_mut().enumerate() {
                    Xof::Shake256.hash(&[&message[j * run..][..run]], digest);
                }
                let (mut expected, mut found) = ([0; 32], [0; 32]);
                let parts = [digests.as_flattened(), &message[4 * run..]];
                Labelled::hash("suite", "label", &parts, &mut expected);
                let mut hash = Labelled::new("suite", "label");
                absorb_long(&mut hash, message);
                hash.squeeze(&mut found);
                assert_eq!(found, expected, "{length} bytes");
            }
        });
    }
}
