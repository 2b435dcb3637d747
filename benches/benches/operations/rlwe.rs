//! Each Ring-LWE set, and the 32-bit kernels under them.

use std::hint::black_box;

use benches::kem_rows;
use criterion::Criterion;
use lattice_core::internal::sample::shape_of;
use lattice_core::ring32::{Poly, Small, Transformed};
use lattice_core::sample::{GAUSSIAN_WIDTH_8, NoiseStream};
use rlwe::parameters::Set;
use rlwe::*;

pub(crate) fn rows(criterion: &mut Criterion) {
    let sets = [
        kem_rows::<Cyclotomic337>,
        kem_rows::<Cyclotomic337Gaussian>,
        kem_rows::<Cyclotomic433>,
        kem_rows::<Cyclotomic433Gaussian>,
        kem_rows::<Cyclotomic541>,
        kem_rows::<Cyclotomic541Gaussian>,
        kem_rows::<Cyclotomic631>,
        kem_rows::<Cyclotomic631Gaussian>,
        kem_rows::<Cyclotomic739>,
        kem_rows::<Cyclotomic739Gaussian>,
        kem_rows::<Cyclotomic821>,
        kem_rows::<Cyclotomic821Gaussian>,
        kem_rows::<Bcns>,
        kem_rows::<Bcns512>,
        kem_rows::<Bcns1024>,
        kem_rows::<Dxl512>,
        kem_rows::<Dxl1024>,
        kem_rows::<Lpr512>,
        kem_rows::<Lpr1024>,
        kem_rows::<NewHopeFo>,
    ];
    sets.iter().for_each(|rows| rows(criterion));
    kernel_rows(criterion);
}

fn kernel_rows(criterion: &mut Criterion) {
    let (mut random, mut noise) = ([0; shape_of(&GAUSSIAN_WIDTH_8).random_len(1024)], [0; 1024]);
    NoiseStream::new(&[0; 32]).fill(&mut random);
    criterion.bench_function("ring32/1024 Gaussian samples", |b| {
        b.iter(|| shape_of(&GAUSSIAN_WIDTH_8).sample_from(black_box(&random), &mut noise));
    });
    product_row::<Bcns1024>(criterion, "ring32/product, 1024, own NTT");
    product_row::<Bcns>(criterion, "ring32/product, 1024, two primes");
    product_row::<Cyclotomic821>(criterion, "ring32/product, 820, prime cyclotomic");
}

/// A product with noise that is already transformed.
fn product_row<S: Set>(criterion: &mut Criterion, name: &str) {
    let (mut element, mut noise, mut factor) =
        (Poly::<S::Ring>::zero(), Small::zero(), Transformed::zero());
    noise.set_noise(S::PARAMETERS.noise, &mut NoiseStream::new(&[0; 32]));
    factor.set_forward(&noise);
    criterion.bench_function(name, |b| b.iter(|| element *= black_box(&factor)));
}
