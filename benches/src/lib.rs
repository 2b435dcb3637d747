//! What the benchmarks share.

mod table;
#[cfg(feature = "wolfssl")]
pub mod wolfssl;

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use lattice_core::{Ciphertext, EncapsulationKey, EphemeralSecret, Kem};
pub use table::Table;
use testkit::seeded_rng;

/// Key generation, encapsulation and decapsulation, with a seeded generator.
pub fn exchange<K: Kem>() -> impl FnMut() {
    let mut rng = seeded_rng(0);
    move || {
        let (secret, public) = EphemeralSecret::<K>::generate_with_rng(&mut rng).unwrap();
        let (ciphertext, sent) = black_box(&public).encapsulate_with_rng(&mut rng).unwrap();
        assert_eq!(secret.decapsulate(black_box(&ciphertext)), sent);
    }
}

/// [`exchange`] with both messages parsed from bytes, for a peer that parses too.
pub fn parsed_exchange<K: Kem>() -> impl FnMut() {
    let mut rng = seeded_rng(0);
    move || {
        let (secret, public) = EphemeralSecret::<K>::generate_with_rng(&mut rng).unwrap();
        let public = EncapsulationKey::<K>::from_bytes(black_box(public.as_bytes())).unwrap();
        let (ciphertext, sent) = public.encapsulate_with_rng(&mut rng).unwrap();
        let ciphertext = Ciphertext::from_bytes(black_box(ciphertext.as_bytes())).unwrap();
        assert_eq!(secret.decapsulate(&ciphertext), sent);
    }
}

/// Criterion rows for the three operations of a set.
pub fn kem_rows<K: Kem>(criterion: &mut Criterion) {
    let mut rng = seeded_rng(0);
    let key_pair = || EphemeralSecret::<K>::generate_with_rng(&mut seeded_rng(1)).unwrap();
    let public = key_pair().1;
    let (ciphertext, _) = public.encapsulate_with_rng(&mut rng).unwrap();
    criterion
        .benchmark_group(K::NAME)
        .bench_function("generate", |b| {
            b.iter(|| EphemeralSecret::<K>::generate_with_rng(&mut rng))
        })
        .bench_function("encapsulate", |b| b.iter(|| public.encapsulate_with_rng(&mut rng)))
        .bench_function("decapsulate", |b| {
            let decapsulate = |secret: EphemeralSecret<K>| secret.decapsulate(&ciphertext);
            b.iter_batched(|| key_pair().0, decapsulate, BatchSize::NumIterations(8));
        });
}
