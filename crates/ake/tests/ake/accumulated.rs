//! Digests of many whole runs, equal on every backend.
//!
//! No outside vectors exist. These come from this crate, and pin the formats that the models check.

use ake::signature::MlDsa65;
use ake::{NewHope, NewHope1024Cca};
use frodo::hybrid::FrodoKem976AesX25519;
use frodo::{EFrodoKem640Aes, FrodoKem640Aes};
use lattice_core::internal::hooks::same_on_each_backend;
use lattice_core::internal::hooks::with_chacha20;
use rlwe::NewHopeFo;
use testkit::sha256_hex;

use crate::{fsxy, peikert};

/// The first 128 bits of SHA-256 over the runs with seeds below `count`.
pub(crate) fn digest(count: u64, run: fn(u64) -> Vec<u8>) -> String {
    let runs = || with_chacha20(|| (0..count).flat_map(run).collect::<Vec<_>>());
    same_on_each_backend(|| sha256_hex(runs())[..32].to_owned())
}

#[test]
fn fsxy() {
    let found = [
        digest(50, fsxy::run::<NewHope1024Cca, NewHope>),
        digest(50, fsxy::run::<NewHopeFo, NewHope>),
        digest(2, fsxy::run::<FrodoKem640Aes, EFrodoKem640Aes>),
    ];
    assert_eq!(
        found,
        [
            "8a087c1090d401c8d1a6dd95d2e40862",
            "0af9439a0f7e675ea9e21330c1cadacb",
            "f68d86513be94e520021c175be5ad8dc"
        ]
    );
}

/// The digest comes from version 0.1, whose peers must still be served.
#[test]
fn fsxy_on_the_hybrid() {
    let found = digest(2, fsxy::run::<FrodoKem976AesX25519, FrodoKem976AesX25519>);
    assert_eq!(found, "65c07bcc591e3a3e2a1bed6790c840f6");
}

#[test]
fn peikert() {
    assert_eq!(digest(10, peikert::run::<NewHope, MlDsa65>), "588442dfb18939d7339097bfc16c6308");
}
