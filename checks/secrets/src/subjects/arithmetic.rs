//! The documented arithmetic of `lattice-core`, on secret operands, with a ring for each way to
//! multiply.

use std::hint::black_box;

use lattice_core::matrix::{Matrix, PublicSeed, SeededMatrix};
use lattice_core::rand_core::Rng;
use lattice_core::ring32::reconcile::{Encryption, NewHopeHints, Reconciliation};
use lattice_core::ring32::{Negacyclic, Poly, PrimeCyclotomic, Ring, Small, Transformed};
use lattice_core::sample::{Noise, NoiseError, NoiseStream};

use crate::expected::Expected;
use crate::generator::Generator;
use crate::subject::Subject;

/// Made at compile time, since making a Gaussian divides.
static NOISES: [Result<Noise, NoiseError>; 6] = [
    Noise::binomial(2),
    Noise::binomial(16),
    Noise::binomial(21),
    Noise::uniform(100),
    Noise::table(&[9142, 23462, 30338, 32361, 32725, 32765, 32767]),
    Noise::gaussian(4000),
];

pub(super) fn rings(stack_kib: usize) -> Subject {
    Subject::new(
        "Public rings",
        stack_kib,
        reconcile::<NewHopeHints<Negacyclic<1024, 12289>>>,
        wipe_ring,
    )
    .and(|rng| _ = reconcile::<Encryption<Negacyclic<256, 3329>>>(rng))
    .and(compute_with_ntt::<Negacyclic<8, 17>>)
    .and(compute_with_ntt::<Negacyclic<256, 8380417>>)
    .and(compute_with_ntt::<Negacyclic<512, 12289>>)
    .and(compute::<Negacyclic<256, 3329>>)
    .and(compute::<Negacyclic<64, { u32::MAX }>>)
    .and(compute::<PrimeCyclotomic<336, { 1 << 24 }>>)
}

pub(super) fn matrices(stack_kib: usize) -> Subject {
    Subject::new("Public matrices", stack_kib, multiply_matrices, |rng| {
        let mut matrix = Matrix::<4, 4, 16>::zero();
        matrix.set_entries(|_, _| rng.next_u32() as i32);
        Expected::opaque("Matrix").secret(bytemuck::bytes_of(matrix.entries())).of(matrix);
    })
}

fn compute<R: Ring>(rng: &mut Generator) {
    let [mut x, mut y] = [(); 2].map(|()| Poly::<R>::zero());
    let (mut small, mut small_hat) = (Small::zero(), Transformed::zero());
    x.set_random(rng);
    y.set_coefficients(|_| rng.next_u64() as i64);
    for noise in NOISES.iter().flatten() {
        small.set_noise(noise, rng);
        x += &small;
    }
    small_hat.set_forward(&small);
    x *= &small_hat;
    x -= &small;
    x *= &y;

    let mut x_hat = Transformed::zero();
    x_hat.set_forward(&x);
    x.set_inverse(&x_hat);

    let packed = &mut [0; 1024][..Poly::<R>::PACKED_SIZE];
    x.pack(packed).and_then(|()| y.unpack(packed)).unwrap();
    assert!(x == y);
    black_box(x.centred().fold(0, i32::wrapping_add));
}

fn compute_with_ntt<R: Ring>(rng: &mut Generator) {
    compute::<R>(rng);
    let (mut x, mut x_hat) = (Poly::<R>::zero(), Transformed::zero());
    x.set_random(rng);
    x_hat.set_forward(&x);
    let y_hat = x_hat.clone();
    x_hat *= &y_hat;
    x_hat += &y_hat;
    x_hat -= &y_hat;
    black_box(&x_hat);
}

fn reconcile<C: Reconciliation>(rng: &mut Generator) -> u8 {
    let (mut element, mut hint, mut key) = (Poly::zero(), [0; 1024], [0; 32]);
    let (stream, hint) =
        (&mut NoiseStream::generate_with_rng(rng).unwrap(), &mut hint[..C::HINT_SIZE]);
    element.set_random(stream);
    C::send(&element, stream, hint, &mut key).unwrap();
    C::receive(&element, hint, &mut key).unwrap();
    key[0]
}

fn wipe_ring(rng: &mut Generator) {
    type R = Negacyclic<64, 257>;
    // A public bound and its padding.
    const BOUND: usize = 32;
    let (mut poly, mut small, mut hat) =
        (Poly::<R>::zero(), Small::<R>::zero(), Transformed::zero());
    poly.set_random(rng);
    small.set_coefficients(|_| rng.next_u32() as i8);
    hat.set_forward(&small);
    Expected::opaque("Transformed").other(BOUND).of(hat);
    Expected::opaque("Small")
        .secret(bytemuck::cast_slice(small.coefficients()))
        .other(BOUND)
        .of(small);
    Expected::opaque("Poly").secret(bytemuck::cast_slice(poly.coefficients())).of(poly);
    let stream = NoiseStream::generate_with_rng(rng).unwrap();
    Expected::opaque("NoiseStream").secret(&rng.latest).other(8).of(stream);
}

fn multiply_matrices(rng: &mut Generator) -> u8 {
    let (mut tall, mut wide) = (Matrix::<64, 11, 13>::zero(), Matrix::<3, 64, 13>::zero());
    tall.set_noise(NOISES[4].as_ref().unwrap(), rng);
    wide.set_entries(|_, _| rng.next_u32() as i32);
    let (mut right, mut left, mut product) = (Matrix::zero(), Matrix::zero(), Matrix::zero());
    SeededMatrix::aes(PublicSeed([1; 16])).multiply(&tall, &mut right);
    SeededMatrix::shake(PublicSeed([2; 16])).left_multiply(&wide, &mut left);
    right += &tall;
    left -= &wide;
    product.set_product(&left, &right);

    let (mut hint, mut sent, mut received) = (Matrix::zero(), Matrix::zero(), Matrix::zero());
    product.send::<3>(&mut hint, &mut sent);
    product.receive(&hint, &mut received);
    let mut key = [0; Matrix::<3, 11, 3>::PACKED_SIZE];
    sent.pack(&mut key).and_then(|()| sent.unpack(&key)).unwrap();
    assert!(sent == received);
    key[0]
}
