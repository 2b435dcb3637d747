//! Each hybrid beside its two parts: bare FrodoKEM, and Diffie-Hellman by the curve's own crate.

use std::hint::black_box;

use benches::{Table, exchange};
use frodo::hybrid::*;
use frodo::*;

pub(crate) fn rows(table: &mut Table) {
    row::<FrodoKem976AesX25519, FrodoKem976Aes>(table, x25519);
    row::<FrodoKem976ShakeX25519, FrodoKem976Shake>(table, x25519);
    row::<FrodoKem1344AesX448, FrodoKem1344Aes>(table, x448);
    row::<FrodoKem1344ShakeX448, FrodoKem1344Shake>(table, x448);
    row::<FrodoKem976AesP384, FrodoKem976Aes>(table, p384);
    row::<FrodoKem976ShakeP384, FrodoKem976Shake>(table, p384);
}

fn row<Hybrid: Kem, Bare: Kem>(table: &mut Table, mut curve: fn()) {
    let work = format!("{}, hybrid", Hybrid::NAME);
    if table.wants(&work) {
        let parts: [&mut dyn FnMut(); 3] =
            [&mut exchange::<Hybrid>(), &mut exchange::<Bare>(), &mut curve];
        let [hybrid, bare, curve] = table.best_times(&work, parts);
        table.timed_row((&work, hybrid), ("its two parts, added", bare + curve));
    }
}

/// Both parties of an exchange.
fn diffie_hellman<Secret, Public, Shared>(
    secrets: [Secret; 2],
    public: impl Fn(&Secret) -> Public,
    agree: impl Fn(&Secret, &Public) -> Shared,
) {
    let [alice, bob] = &black_box(secrets);
    black_box([agree(alice, &public(bob)), agree(bob, &public(alice))]);
}

fn x25519() {
    use x25519_dalek::{PublicKey, StaticSecret};
    let secrets = [[1; 32], [2; 32]].map(StaticSecret::from);
    diffie_hellman(secrets, |secret| PublicKey::from(secret), StaticSecret::diffie_hellman);
}

fn x448() {
    let multiply = |scalar: &_, point: &_| x448::x448_unchecked(*scalar, *point);
    let public = |scalar: &_| multiply(scalar, &x448::X448_BASEPOINT_BYTES);
    diffie_hellman([[1; 56], [2; 56]], public, multiply);
}

fn p384() {
    use p384::SecretKey;
    let secrets = [[1; 48], [2; 48]].map(|bytes| SecretKey::from_slice(&bytes).unwrap());
    diffie_hellman(secrets, SecretKey::public_key, |secret, public| {
        p384::ecdh::diffie_hellman(secret.to_nonzero_scalar(), public.as_affine())
    });
}
