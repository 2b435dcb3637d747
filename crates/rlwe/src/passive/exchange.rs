//! The algebra of the exchange, on the public arithmetic of `lattice-core`.
//!
//! ```text
//! receiver:  b = a·s + e
//! sender:    u = a·s' + e',  v = b·s' + e'',  (hint, key) = send(v)
//! receiver:  key = receive(u·s, hint)
//! ```
//!
//! With Ding's reconciliation every error is doubled, and the receiver adds one to u·s as well.
//! Buffers have their set's sizes, and messages were checked when they were read.

use bytemuck::Zeroable;
use lattice_core::Flaw;
use lattice_core::rand_core::CryptoRng;
use lattice_core::ring32::reconcile::Reconciliation;
use lattice_core::ring32::{Poly, Ring, Small, Transformed};

use crate::parameters::Set;

/// What the receiver keeps.
#[derive(Zeroable)]
#[zeroable(bound = "")]
pub struct Secret<R: Ring> {
    s: Transformed<Small<R>>,
    /// The error of u·s. It is drawn with the key, since decapsulation has no generator.
    key_error: Small<R>,
}

/// Writes b, which it computes in the place of `a`.
pub(super) fn offer<S: Set>(
    a: &mut Poly<S::Ring>,
    rng: &mut impl CryptoRng,
    secret: &mut Secret<S::Ring>,
    packed_b: &mut [u8],
) -> Result<(), Flaw> {
    draw_secret::<S>(rng, &mut secret.s);
    let b = noisy_product::<S>(a, &secret.s, rng);
    if S::Reconciliation::NEEDS_EVEN_ERRORS {
        secret.key_error.set_noise(S::PARAMETERS.noise, rng);
    }
    b.pack(packed_b)
}

/// Writes u, the hint and the raw key. It computes u and then v in the place of `a`.
pub(super) fn accept<S: Set>(
    a: &mut Poly<S::Ring>,
    rng: &mut impl CryptoRng,
    packed_b: &[u8],
    ciphertext: &mut [u8],
    key: &mut [u8],
) -> Result<(), Flaw> {
    let (packed_u, hint) = ciphertext.split_at_mut(Poly::<S::Ring>::PACKED_SIZE);
    let mut s = Transformed::zero();
    draw_secret::<S>(rng, &mut s);
    let u = noisy_product::<S>(a, &s, rng);
    u.pack(packed_u)?;

    let b = u;
    b.unpack(packed_b)?;
    let v = noisy_product::<S>(b, &s, rng);
    S::Reconciliation::send(v, rng, hint, key)
}

/// Recovers the raw key.
pub(super) fn finish<S: Set>(
    secret: &Secret<S::Ring>,
    ciphertext: &[u8],
    key: &mut [u8],
) -> Result<(), Flaw> {
    let (packed_u, hint) = ciphertext.split_at(Poly::<S::Ring>::PACKED_SIZE);
    let mut near_v = Poly::zero();
    near_v.unpack(packed_u)?;
    near_v *= &secret.s;
    if S::Reconciliation::NEEDS_EVEN_ERRORS {
        add_error::<S>(&mut near_v, &secret.key_error);
    }
    S::Reconciliation::receive(&near_v, hint, key)
}

fn draw_secret<S: Set>(rng: &mut impl CryptoRng, transformed: &mut Transformed<Small<S::Ring>>) {
    let mut s = Small::zero();
    s.set_noise(S::PARAMETERS.noise, rng);
    transformed.set_forward(&s);
}

/// Replaces `element` with its product with `s`, plus a fresh error.
fn noisy_product<'a, S: Set>(
    element: &'a mut Poly<S::Ring>,
    s: &Transformed<Small<S::Ring>>,
    rng: &mut impl CryptoRng,
) -> &'a mut Poly<S::Ring> {
    *element *= s;
    let mut error = Small::zero();
    error.set_noise(S::PARAMETERS.noise, rng);
    add_error::<S>(element, &error);
    element
}

fn add_error<S: Set>(element: &mut Poly<S::Ring>, error: &Small<S::Ring>) {
    *element += error;
    if S::Reconciliation::NEEDS_EVEN_ERRORS {
        *element += error;
    }
}
