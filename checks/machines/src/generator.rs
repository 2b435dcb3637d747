//! Predictable generators. Real firmware wraps its hardware generator in the same way.

use core::convert::Infallible;

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use frodo::rand_core::{TryCryptoRng, TryRng, utils};

/// Answers each request by calling a closure.
pub struct Generator<F>(pub F);

impl<F: FnMut(&mut [u8])> TryRng for Generator<F> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0(bytes);
        Ok(())
    }
}

impl<F: FnMut(&mut [u8])> TryCryptoRng for Generator<F> {}

/// The AES-256 CTR_DRBG of NIST's known-answer procedure.
pub(crate) fn nist(seed: &[u8; 48]) -> Generator<impl FnMut(&mut [u8]) + use<>> {
    let mut state = [0; 48];
    advance(&mut state, &mut []);
    state.iter_mut().zip(seed).for_each(|(byte, seed)| *byte ^= seed);
    Generator(move |output: &mut [u8]| advance(&mut state, output))
}

/// Fills `output`, and then the key and counter in `state`, from the keystream of `state`.
fn advance(state: &mut [u8; 48], output: &mut [u8]) {
    let cipher = Aes256::new(&core::array::from_fn::<u8, 32, _>(|index| state[index]).into());
    let mut counter = u128::from_be_bytes(core::array::from_fn(|index| state[32 + index]));
    for chunk in output.chunks_mut(16).chain(state.chunks_mut(16)) {
        counter = counter.wrapping_add(1);
        let mut block = counter.to_be_bytes().into();
        cipher.encrypt_block(&mut block);
        chunk.copy_from_slice(&block[..chunk.len()]);
    }
}
