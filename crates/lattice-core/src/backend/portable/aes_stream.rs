//! AES-256 in counter mode, from the `aes` crate.

use aes::Aes256Enc;
use aes::cipher::{Array, BlockCipherEncrypt, KeyInit};

use crate::hardening::stack::Scrubber;

/// Blocks that are encrypted together.
pub(crate) const BATCH: usize = 8;

/// The length of a stream, which keeps a batch's number within one byte.
pub(crate) const MOST_BLOCKS: usize = 256 * BATCH;

/// Byte 0 is the block's place in its batch, byte 4 the batch's number, and bytes 8 on the nonce.
#[inline(always)]
pub(crate) fn counter(nonce: u64, block: usize) -> [u8; 16] {
    let position = (block % BATCH) as u64 | ((block / BATCH) as u64) << 32;
    bytemuck::must_cast([position.to_le(), nonce.to_le()])
}

/// The crate goes far deeper than a kernel does. With that cleared here, NewHope clears less.
const CIPHER: Scrubber = crate::__scrubber!(11, device: 2);

pub(crate) fn fill(key: &[u8; 32], nonce: u64, blocks: &mut [[u8; 16]]) {
    blocks.iter_mut().enumerate().for_each(|(index, block)| *block = counter(nonce, index));
    let blocks = Array::cast_slice_from_core_mut(blocks);
    CIPHER.run(|| Aes256Enc::new(key.into()).encrypt_blocks(blocks));
}
