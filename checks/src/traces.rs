//! Traces of the kernels that Valgrind cannot run: VAES, AVX-512 and ARM's SHA-3. `scripts/trace.sh`
//! compares them, and says how regions are marked and labelled.
#![allow(unsafe_code)]

mod planted;

use std::hint::black_box;

use lattice_core::backend::hooks::each_backend;
use lattice_core::backend::name;
use lattice_core::hash::{KeyStreams, Shake, Shake4, Xof};
use lattice_core::matrix::{PublicMatrix, Wide};
use lattice_core::ring16::Poly;

/// The least dimension that leaves a part of each unrolled loop over.
const N: usize = 80;

fn main() {
    let needed = if cfg!(target_arch = "aarch64") { "+sha3" } else { "+vaes+avx512+vnni" };
    assert!(name().ends_with(needed), "this check needs a backend with {needed}, not {}", name());
    each_backend(|| {
        if ["vaes", "avx512", "sha3"].iter().any(|part| name().contains(part)) {
            trace(&format!("sponges on {}", name()), sponges);
            trace(&format!("products on {}", name()), products);
            trace(&format!("noise on {}", name()), noise);
        }
    });
    trace("planted branch", |secret| secret[0][..8].iter().for_each(|&s| planted::branch(s as u8)));
    trace("planted index", |secret| planted::index(secret[0][0] as u8));
}

#[inline(never)]
fn trace(label: &str, operation: fn(&Wide<N>)) {
    let (mut stream, mut secret) = (Shake::new(Xof::Shake128), [[0; N]; 8]);
    // The first run detects the CPU.
    operation(&secret);
    for _ in 0..black_box(3) {
        stream.squeeze(bytemuck::bytes_of_mut(&mut secret));
        mark();
        black_box(operation)(&secret);
        mark();
        println!("{label}");
    }
}

fn sponges(secret: &Wide<N>) {
    let (input, mut outputs) = (bytemuck::bytes_of(secret), [[0; 200]; 4]);
    let [mut first, mut second] = [Xof::Shake256; 2].map(Shake::new);
    first.absorb(&input[..32]);
    first.squeeze_beside(&mut outputs[0], &mut second, &input[..300]);
    second.squeeze(&mut outputs[1]);
    black_box(&outputs);

    let mut four = Shake4::new(Xof::Shake256);
    four.restart::<32>(input.first_chunk().expect("a seed"), 0);
    four.squeeze(outputs.each_mut().map(|output| &mut output[..]));
    black_box(&outputs);
}

/// With the SHAKE matrix, these instructions only generate it: the secret meets code that Valgrind runs.
fn products(secret: &Wide<N>) {
    let (a, mut tall, mut wide) = (PublicMatrix::Aes(&[1; 16]), [[0; 8]; N], [[0; N]; 8]);
    a.times_transposed(secret, &mut tall);
    a.left_multiply(secret, &mut wide);
    black_box((&tall, &wide));
}

fn noise(secret: &Wide<N>) {
    let streams = KeyStreams::new(bytemuck::bytes_of(secret).first_chunk().expect("a key"));
    let (mut bytes, mut noise) = ([0; 1040], Poly::<512>::zero());
    streams.fill(0, &mut bytes);
    streams.binomial::<512, 16>(1, &mut noise);
    black_box((&bytes, &noise));
}

#[inline(always)]
fn mark() {
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the instruction is only a hint.
    unsafe {
        std::arch::asm!("yield", options(nostack, preserves_flags));
    }
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it stops for the tracer. Without one it ends the program. Under Bochs its frame
    // goes on this stack.
    unsafe {
        std::arch::asm!("int3", options(preserves_flags));
    }
}
