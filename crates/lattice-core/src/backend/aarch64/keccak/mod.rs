//! Keccak-f\[1600\] in general registers, in vector registers, and in both at once.
//!
//! Three states at once keep the integer pipes busy beside the vector ones. Where SHA-3 instructions
//! are ample, the third state would only hold the other two back.

mod pair;
mod rounds;
mod single;

use pair::{AllSha3, FewSha3, NoSha3};
use rounds::{States, permute};
use single::Single;

use super::cpu::Neon;
use crate::backend::keccak::{Kernels, State, State4};
use crate::backend::portable::keccak as portable;

impl Kernels for Neon {
    fn permute(self, state: &mut State) {
        match self.ample_sha3() {
            // The `keccak` crate uses the SHA-3 instructions throughout.
            Some(_) => portable::permute(state),
            None => permute::<0, _>(Single, [state]),
        }
    }

    fn permute_pair(self, first: &mut State, second: &mut State) {
        match (self.ample_sha3(), self.sha3()) {
            (Some(cpu), _) => permute::<0, _>(AllSha3(cpu), [first, second]),
            (None, Some(cpu)) => permute::<0, _>(FewSha3(cpu), [first, second]),
            (None, None) => permute::<0, _>(NoSha3, [first, second]),
        }
    }

    fn squeeze4(self, states: &mut State4, rate: usize, mut outputs: [&mut [u8]; 4]) {
        while !outputs[0].is_empty() {
            self.permute4(states);
            for (which, output) in outputs.iter_mut().enumerate() {
                let block = output.split_off_mut(..rate.min(output.len())).unwrap_or_default();
                portable::write_words(states.iter().map(|words| words[which]), block);
            }
        }
    }
}

impl Neon {
    #[cfg(feature = "matrix")]
    pub(super) fn permute_all(self, states: &mut [State]) {
        let at_once = if self.ample_sha3().is_some() { 2 } else { 3 };
        for group in states.chunks_mut(at_once) {
            match group {
                [first, second, third] => self.permute3([first, second, third]),
                [first, second] => self.permute_pair(first, second),
                _ => self.permute(&mut group[0]),
            }
        }
    }

    fn permute3(self, states: impl States) {
        match self.sha3() {
            Some(cpu) => permute::<0, _>((FewSha3(cpu), Single), states),
            None => permute::<0, _>((NoSha3, Single), states),
        }
    }

    fn permute4(self, states: &mut State4) {
        if let Some(cpu) = self.ample_sha3() {
            permute::<0, _>(AllSha3(cpu), &mut *states);
            permute::<2, _>(AllSha3(cpu), states);
        } else {
            self.permute3(&mut *states);
            permute::<3, _>(Single, states);
        }
    }
}
