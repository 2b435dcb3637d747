//! Frodo beside liboqs and the `frodo-kem` crate.

use std::hint::black_box;

use benches::{Table, exchange};
use frodo::*;
use frodo_kem::Algorithm as Rust;
use lattice_core::internal::hooks::portable;
use oqs::kem::Algorithm as Oqs;
use testkit::seeded_rng;

pub(crate) fn rows(table: &mut Table) {
    beside_liboqs::<EFrodoKem640Aes>(table, Oqs::FrodoKem640Aes);
    beside_liboqs::<EFrodoKem976Aes>(table, Oqs::FrodoKem976Aes);
    beside_liboqs::<EFrodoKem1344Aes>(table, Oqs::FrodoKem1344Aes);
    beside_liboqs::<EFrodoKem640Shake>(table, Oqs::FrodoKem640Shake);
    beside_liboqs::<EFrodoKem976Shake>(table, Oqs::FrodoKem976Shake);
    beside_liboqs::<EFrodoKem1344Shake>(table, Oqs::FrodoKem1344Shake);
    beside_liboqs::<kex::Recommended>(table, Oqs::FrodoKem640Aes);

    portable_row::<FrodoKem640Aes>(table, Rust::FrodoKem640Aes);
    portable_row::<FrodoKem976Aes>(table, Rust::FrodoKem976Aes);
    portable_row::<FrodoKem1344Aes>(table, Rust::FrodoKem1344Aes);
    portable_row::<FrodoKem640Shake>(table, Rust::FrodoKem640Shake);
    portable_row::<FrodoKem976Shake>(table, Rust::FrodoKem976Shake);
    portable_row::<FrodoKem1344Shake>(table, Rust::FrodoKem1344Shake);
}

/// What liboqs 0.13 calls FrodoKEM is eFrodoKEM.
fn beside_liboqs<K: Kem>(table: &mut Table, algorithm: Oqs) {
    oqs::init();
    let peer = oqs::kem::Kem::new(algorithm).unwrap();
    let name = format!("oqs {}", algorithm.name());
    let theirs = || {
        let (public, secret) = peer.keypair().unwrap();
        let (ciphertext, _) = peer.encapsulate(&public).unwrap();
        black_box(peer.decapsulate(&secret, &ciphertext).unwrap());
    };
    table.row((&format!("{}, beside liboqs", K::NAME), exchange::<K>()), (&name, theirs));
}

/// The portable backend is what runs with the `avx2` feature off.
fn portable_row<K: Kem>(table: &mut Table, peer: Rust) {
    let (mut ours, mut rng) = (exchange::<K>(), seeded_rng(0));
    let theirs = || {
        let (public, secret) = peer.generate_keypair(&mut rng);
        let (ciphertext, _) = peer.encapsulate_with_rng(&public, &mut rng).unwrap();
        black_box(peer.decapsulate(&secret, &ciphertext).unwrap());
    };
    let work = format!("{}, portable", K::NAME);
    table.row((&work, || portable(&mut ours)), ("frodo-kem", theirs));
}
