//! Each NewHope set, and the parts that Table 2 of the 2016 paper times.

use std::hint::black_box;

use benches::kem_rows;
use criterion::Criterion;
use lattice_core::internal::hooks::with_chacha20;
use lattice_core::internal::ring16::{Ntt, Poly};
use lattice_core::internal::sample::KeyStreams;
use newhope::*;
use testkit::seeded_rng;

pub(crate) fn rows(criterion: &mut Criterion) {
    parts(criterion);
    kem_rows::<NewHope>(criterion);
    kem_rows::<JarJar>(criterion);
    kem_rows::<NewHope512Cpa>(criterion);
    kem_rows::<NewHope1024Cpa>(criterion);
    kem_rows::<NewHope512Cca>(criterion);
    kem_rows::<NewHope1024Cca>(criterion);
    prepared(criterion);
}

/// The table's last three rows are `NewHope`'s generate, encapsulate and decapsulate.
fn parts(criterion: &mut Criterion) {
    let (mut a, mut v) = (Ntt::<1024>::zero(), Poly::<1024>::zero());
    let (key, mut seed, mut hints, mut bits) = ([1; 32], [0; 32], [0; 256], [0; 32]);
    let sample = |v: &mut _| KeyStreams::new(black_box(&key)).binomial::<1024, 16>(0, v);
    criterion
        .benchmark_group("NewHope parts")
        .bench_function("generation of a", |b| {
            b.iter(|| {
                // The number of blocks depends on the seed.
                seed[0] = u8::wrapping_add(seed[0], 1);
                black_box(&mut a).set_uniform(&seed);
            })
        })
        .bench_function("NTT", |b| b.iter(|| black_box(&mut a).set_forward(&v)))
        .bench_function("inverse NTT", |b| b.iter(|| black_box(&mut v).set_inverse(&a)))
        .bench_function("noise", |b| b.iter(|| sample(black_box(&mut v))))
        .bench_function("noise from ChaCha20", |b| {
            with_chacha20(|| b.iter(|| sample(black_box(&mut v))))
        })
        .bench_function("HelpRec", |b| b.iter(|| v.help_rec(&key, black_box(&mut hints))))
        .bench_function("Rec", |b| b.iter(|| v.rec(&hints, black_box(&mut bits))));
}

fn prepared(criterion: &mut Criterion) {
    let mut rng = seeded_rng(0);
    let key = DecapsulationKey::<NewHope1024Cca>::generate_with_rng(&mut rng).unwrap().prepare();
    let public = key.encapsulation_key();
    let (ciphertext, _) = public.encapsulate_with_rng(&mut rng).unwrap();
    criterion
        .benchmark_group("NewHope-1024-CCA, prepared")
        .bench_function("encapsulate", |b| b.iter(|| public.encapsulate_with_rng(&mut rng)))
        .bench_function("decapsulate", |b| b.iter(|| key.decapsulate(black_box(&ciphertext))));
}
