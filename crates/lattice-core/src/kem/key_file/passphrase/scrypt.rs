//! scrypt, of RFC 7914. The `scrypt` crate frees its table unwiped, and aborts if it cannot have one.

use alloc::vec::Vec;

use pbkdf2::pbkdf2_hmac;
use salsa20::SalsaCore;
use salsa20::cipher::StreamCipherCore;
use salsa20::cipher::typenum::U4;
use sha2::Sha256;
use zeroize::Zeroizing;

use crate::KeyFileError;

/// The input and the output of Salsa20/8.
type Chunk = [u32; 16];

/// `n` is a power of two, and the caller has bounded all three.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    pub(super) n: usize,
    pub(super) r: usize,
    pub(super) p: usize,
}

/// The memory of a derivation. Any part of it could test a guess at the passphrase quickly.
pub(super) struct Memory {
    costs: Costs,
    chunks: Zeroizing<Vec<Chunk>>,
}

impl Memory {
    pub(super) fn reserve(costs: Costs) -> Result<Self, KeyFileError> {
        // The table, the input, and one block to work in.
        let count = 2 * costs.r * (costs.n + costs.p + 1);
        let mut chunks = Zeroizing::new(Vec::new());
        let bytes = count.saturating_mul(size_of::<Chunk>());
        chunks.try_reserve_exact(count).map_err(|_| KeyFileError::OutOfMemory { bytes })?;
        chunks.resize(count, [0; 16]);
        Ok(Self { costs, chunks })
    }

    pub(super) fn derive(&mut self, passphrase: &[u8], salt: &[u8], key: &mut [u8]) {
        let Costs { r, p, .. } = self.costs;
        let (input, rest) = self.chunks.split_at_mut(2 * r * p);
        let (spare, table) = rest.split_at_mut(2 * r);
        pbkdf2_hmac::<Sha256>(passphrase, salt, 1, bytemuck::cast_slice_mut(input));
        swap_if_big_endian(input);
        input.chunks_exact_mut(2 * r).for_each(|block| ro_mix(block, spare, table));
        swap_if_big_endian(input);
        pbkdf2_hmac::<Sha256>(passphrase, bytemuck::cast_slice(input), 1, key);
    }
}

fn swap_if_big_endian(chunks: &mut [Chunk]) {
    chunks.as_flattened_mut().iter_mut().for_each(|word| *word = word.to_le());
}

fn ro_mix(block: &mut [Chunk], spare: &mut [Chunk], table: &mut [Chunk]) {
    let (size, n) = (block.len(), table.len() / block.len());
    for entry in table.chunks_exact_mut(size) {
        entry.copy_from_slice(block);
        block_mix(entry, block);
    }
    for _ in 0..n {
        let index = block[size - 1][0] as usize & (n - 1);
        for ((spare, ours), theirs) in spare.iter_mut().zip(&*block).zip(&table[index * size..]) {
            *spare = xor(ours, theirs);
        }
        block_mix(spare, block);
    }
}

fn block_mix(input: &[Chunk], output: &mut [Chunk]) {
    let (mut state, half) = (input[input.len() - 1], input.len() / 2);
    for (index, chunk) in input.iter().enumerate() {
        let mut core = SalsaCore::<U4>::from_raw_state(xor(&state, chunk));
        let bytes: &mut [u8; 64] = bytemuck::must_cast_mut(&mut state);
        core.write_keystream_block(bytes.into());
        state = state.map(u32::from_le);
        output[index / 2 + index % 2 * half] = state;
    }
}

fn xor(first: &Chunk, second: &Chunk) -> Chunk {
    core::array::from_fn(|index| first[index] ^ second[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn derived(passphrase: &str, salt: &str, [n, r, p]: [usize; 3]) -> [u8; 32] {
        let mut key = [0; 32];
        let mut memory = Memory::reserve(Costs { n, r, p }).unwrap();
        memory.derive(passphrase.as_bytes(), salt.as_bytes(), &mut key);
        key
    }

    /// The first half of each of the RFC's first two vectors.
    #[test]
    fn it_gives_the_vectors_of_rfc_7914() {
        let first = "77d6576238657b203b19ca42c18a0497f16b4844e3074ae8dfdffa3fede21442";
        assert_eq!(derived("", "", [16, 1, 1])[..], testkit::from_hex(first));
        let second = "fdbabe1c9d3472007856e7190d01e9fe7c6ad7cbc8237830e77376634b373162";
        assert_eq!(derived("password", "NaCl", [1024, 8, 16])[..], testkit::from_hex(second));
    }

    #[test]
    fn memory_that_cannot_be_had_is_an_error() {
        let refusal = Memory::reserve(Costs { n: 1 << (usize::BITS - 8), r: 1, p: 1 }).err();
        assert!(matches!(refusal, Some(KeyFileError::OutOfMemory { .. })));
    }
}
