//! Frodo's sets, and the matrix and hash kernels under them.

use std::hint::black_box;

use benches::kem_rows;
use criterion::Criterion;
use frodo::*;
use lattice_core::internal::hash::{Shake, Shake4, Xof};
use lattice_core::internal::matrix::{self, PublicMatrix, Tall, Wide};
use lattice_core::secret::Wiped;

pub(crate) fn rows(criterion: &mut Criterion) {
    macro_rules! sets {
        ($($set:ty),+) => { $(kem_rows::<$set>(criterion);)+ };
    }
    sets!(FrodoKem640Aes, FrodoKem976Aes, FrodoKem1344Aes);
    sets!(FrodoKem640Shake, FrodoKem976Shake, FrodoKem1344Shake);
    sets!(EFrodoKem640Aes, EFrodoKem976Aes, EFrodoKem1344Aes);
    sets!(EFrodoKem640Shake, EFrodoKem976Shake, EFrodoKem1344Shake);
    sets!(kex::Challenge, kex::Classical, kex::Recommended, kex::Paranoid);
    matrix_rows(criterion);
    keccak_rows(criterion);
}

fn matrix_rows(criterion: &mut Criterion) {
    const N: usize = 640;
    let secret = Wiped::<Wide<N>>::zeroed();
    let (mut wide, mut tall) = (Wiped::<Wide<N>>::zeroed(), Wiped::<Tall<N>>::zeroed());
    let (seed, stored, mut packed) = ([1; 16], vec![1; N * N], [0; 15 * N]);
    let mut group = criterion.benchmark_group("matrix-640");
    for (source, a) in [
        ("AES", PublicMatrix::Aes(&seed)),
        ("SHAKE", PublicMatrix::Shake(&seed)),
        ("stored", PublicMatrix::Stored(&stored)),
    ] {
        group.bench_function(format!("A times S, {source}"), |b| {
            b.iter(|| a.times_transposed(&secret, black_box(&mut tall)));
        });
        group.bench_function(format!("S times A, {source}"), |b| {
            b.iter(|| a.left_multiply(&secret, black_box(&mut wide)));
        });
    }
    let (noise, entries) = (FrodoKem640Aes::LEVEL.noise, wide.as_flattened_mut());
    group.bench_function("sample", |b| b.iter(|| matrix::sample(noise, black_box(entries))));
    group.bench_function("pack", |b| b.iter(|| matrix::pack(15, entries, black_box(&mut packed))));
    group.bench_function("unpack", |b| b.iter(|| matrix::unpack(15, &packed, black_box(entries))));
}

/// A hundred blocks from each sponge.
fn keccak_rows(criterion: &mut Criterion) {
    let xof = Xof::Shake128;
    let mut buffers = [(); 4].map(|()| vec![0; 100 * xof.rate()]);
    let mut group = criterion.benchmark_group("keccak");
    group.bench_function("one sponge", |b| b.iter(|| xof.hash(&[], &mut buffers[0])));
    group.bench_function("two sponges", |b| {
        let [output, input, ..] = &mut buffers;
        b.iter(|| Shake::new(xof).squeeze_beside(output, &mut Shake::new(xof), input));
    });
    group.bench_function("four sponges", |b| {
        b.iter(|| Shake4::new(xof).squeeze(buffers.each_mut().map(Vec::as_mut_slice)));
    });
}
