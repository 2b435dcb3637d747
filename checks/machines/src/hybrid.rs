//! The hybrids, whose curves have other arithmetic on a 32-bit machine.

use core::array::from_fn;

use frodo::DecapsulationKey;
use frodo::hybrid::{FrodoKem976AesP384, FrodoKem976AesX25519, FrodoKem1344AesX448, HybridSet};
use hex_literal::hex;

use crate::{Check, Generator};

/// One pair for each curve, with the secret that the `frodo` crate's tests pin on a 64-bit machine.
pub static HYBRIDS: [Check; 3] = [
    check::<FrodoKem976AesX25519>(hex!(
        "8074d1782a204fc6f1d404f1ab69edbf1fb1c39d0de6062694b1470f4f018328"
    )),
    check::<FrodoKem1344AesX448>(hex!(
        "04dc2dec433767a2e64c1a9ac7b0238c21be87f5eb084350cc72ea0eb5b37f58"
    )),
    check::<FrodoKem976AesP384>(hex!(
        "6c2bcbab43d235928639ed1a6deeef56591de9788c71eb7b9b19ee8a3653c838"
    )),
];

const fn check<K: HybridSet>(expected: [u8; 32]) -> Check {
    Check { name: K::NAME, compute: shared_secret::<K>, expected }
}

fn shared_secret<K: HybridSet>() -> Option<[u8; 32]> {
    let key = DecapsulationKey::<K>::from_seed(&from_fn::<_, 32, _>(|index| index as u8)).ok()?;
    let mut counting = 0x40..=0xFF;
    let mut rng = Generator(|bytes: &mut [u8]| bytes.fill_with(|| counting.next().unwrap_or(0)));
    let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(&mut rng).ok()?;
    (key.decapsulate(&ciphertext) == sent).then_some(sent.as_bytes().try_into().ok()?)
}
