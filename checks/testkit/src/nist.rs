//! NIST's known-answer procedure for KEMs.

use std::convert::Infallible;
use std::fmt::Write;

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use rand_core::Rng;

use crate::generators::byte_generator;

/// NIST's test generator: AES-256 CTR_DRBG with no derivation function.
/// Splitting a request changes its output.
#[derive(Clone)]
pub struct Drbg {
    key: [u8; 32],
    counter: u128,
}

impl Drbg {
    /// The generator of record `count` in a response file.
    pub fn for_record(count: usize) -> Self {
        Self::new(&record_seed(count))
    }

    fn new(seed: &[u8; 48]) -> Self {
        let mut drbg = Self { key: [0; 32], counter: 0 };
        drbg.update(seed);
        drbg
    }

    fn keystream(&mut self, output: &mut [u8]) {
        let cipher = Aes256::new(&self.key.into());
        for chunk in output.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }

    fn update(&mut self, input: &[u8; 48]) {
        let mut state = [0; 48];
        self.keystream(&mut state);
        state.iter_mut().zip(input).for_each(|(byte, input)| *byte ^= input);
        self.key.copy_from_slice(&state[..32]);
        self.counter = u128::from_be_bytes(*state.last_chunk().expect("16 of 48 bytes"));
    }
}

byte_generator!(Drbg, Infallible, |this, bytes| {
    this.keystream(bytes);
    this.update(&[0; 48]);
    Ok(())
});

fn record_seed(count: usize) -> [u8; 48] {
    let mut seed = std::array::from_fn(|index| index as u8);
    let mut seeds = Drbg::new(&seed);
    (0..=count).for_each(|_| seeds.fill_bytes(&mut seed));
    seed
}

/// The six lines of record `count`. `exchange` returns `[pk, sk, ct, ss]`.
pub fn record(count: usize, exchange: impl FnOnce(&mut Drbg) -> [Vec<u8>; 4]) -> String {
    let seed = record_seed(count);
    let mut text = format!("count = {count}\nseed = {}\n", hex::encode_upper(seed));
    for (name, value) in ["pk", "sk", "ct", "ss"].iter().zip(exchange(&mut Drbg::new(&seed))) {
        writeln!(text, "{name} = {}", hex::encode_upper(value)).expect("strings grow");
    }
    text
}

/// The whole response file: `# name`, then 100 records.
pub fn response_file(name: &str, exchange: impl Fn(&mut Drbg) -> [Vec<u8>; 4]) -> String {
    (0..100).fold(format!("# {name}\n\n"), |file, count| file + &record(count, &exchange) + "\n")
}
