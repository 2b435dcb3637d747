//! FrodoKEM beside liboqs and the `frodo-kem` crate.

use std::hint::black_box;

use benches::{Table, Target, exchange};
use frodo::*;
use oqs::kem::Algorithm;

pub(crate) fn rows(table: &mut Table) {
    let (aes, shake) = (Target(2.2, 2.7), Target(1.5, 1.75));
    beside_liboqs::<EFrodoKem640Aes>(table, Algorithm::FrodoKem640Aes, aes);
    beside_liboqs::<EFrodoKem976Aes>(table, Algorithm::FrodoKem976Aes, aes);
    beside_liboqs::<EFrodoKem1344Aes>(table, Algorithm::FrodoKem1344Aes, aes);
    beside_liboqs::<EFrodoKem640Shake>(table, Algorithm::FrodoKem640Shake, shake);
    beside_liboqs::<EFrodoKem976Shake>(table, Algorithm::FrodoKem976Shake, shake);
    beside_liboqs::<EFrodoKem1344Shake>(table, Algorithm::FrodoKem1344Shake, shake);
}

/// What liboqs 0.13 calls FrodoKEM is eFrodoKEM.
fn beside_liboqs<K: Kem>(table: &mut Table, algorithm: Algorithm, target: Target) {
    oqs::init();
    let peer = oqs::kem::Kem::new(algorithm).unwrap();
    let theirs = || {
        let (public, secret) = peer.keypair().unwrap();
        let (ciphertext, _) = peer.encapsulate(&public).unwrap();
        black_box(peer.decapsulate(&secret, &ciphertext).unwrap());
    };
    table.row(
        (K::NAME, exchange::<K>()),
        (&format!("oqs {}", algorithm.name()), theirs),
        Some(target),
    );
}
