//! Traces of the kernels that Valgrind cannot run: VAES, AVX-512 and ARM's SHA-3. `checks/tools/trace.sh`
//! compares them, and says how regions are marked and labelled.
#![allow(unsafe_code)]

mod planted;

use std::hint::black_box;
use std::sync::LazyLock;

use lattice_core::backend::name;
use lattice_core::internal::hash::{Rider, Shake, Shake4, Xof, first_blocks};
use lattice_core::internal::hooks::{each_backend, portable};
use lattice_core::internal::matrix::{PublicMatrix, Tall, Wide};
use lattice_core::internal::ring16::Poly;
use lattice_core::internal::sample::KeyStreams;
use lattice_core::ring32::{self, Negacyclic};

/// The least dimension that leaves a part of each unrolled loop over.
const N: usize = 80;
/// The least whose rows have a short block of SHAKE128 after a whole one, and half a 512-bit strip.
const LONGER: usize = 112;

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
    if name().ends_with("vnni") {
        trace_and_check("products with a SHAKE or a stored matrix at 512 bits", wide_products);
        trace_and_check("a ring product with lazy reduction", ring_product::<1_073_479_681>);
        trace_and_check("a ring product at 512 bits", ring_product::<2_147_389_441>);
    }
    trace("planted branch", |secret| secret[0][..8].iter().for_each(|&s| planted::branch(s as u8)));
    trace("planted index", |secret| planted::index(secret[0][0] as u8));
}

#[inline(never)]
fn trace<T>(label: &str, operation: fn(&Wide<N>) -> T) {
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

/// No known answer reaches these kernels on a machine that lacks their instructions.
fn trace_and_check<T: PartialEq>(label: &str, operation: fn(&Wide<N>) -> T) {
    trace(label, operation);
    let mut secret = [[0; N]; 8];
    Shake::new(Xof::Shake256).squeeze(bytemuck::bytes_of_mut(&mut secret));
    assert!(operation(&secret) == portable(|| operation(&secret)), "{label}: a wrong result");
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

    let (mut blocks, mut rider) = ([[0; 128]; 8], Rider::new(&input[..200]));
    first_blocks::<33, 128>(input.first_chunk().expect("a seed"), 0, &mut blocks, Some(&mut rider));
    black_box(&blocks);
}

/// Below 512 bits, these instructions only generate the SHAKE matrix: the secret meets code that
/// Valgrind runs.
fn products(secret: &Wide<N>) {
    let (a, mut tall, mut wide) = (PublicMatrix::Aes(&[1; 16]), [[0; 8]; N], [[0; N]; 8]);
    a.times_transposed(secret, &mut tall);
    a.left_multiply(secret, &mut wide);
    black_box((&tall, &wide));
}

fn wide_products(secret: &Wide<N>) -> [(Tall<LONGER>, Wide<LONGER>); 2] {
    static STORED: LazyLock<Vec<u16>> =
        LazyLock::new(|| (0..LONGER * LONGER).map(|index| (index * index) as u16).collect());
    let secret = secret.each_ref().map(|row| std::array::from_fn(|index| row[index % N]));
    [PublicMatrix::Shake(&[1; 16]), PublicMatrix::Stored(&STORED)].map(|a| {
        let (mut tall, mut wide) = ([[0; 8]; LONGER], [[0; LONGER]; 8]);
        a.times_transposed(&secret, &mut tall);
        a.left_multiply(&secret, &mut wide);
        (tall, wide)
    })
}

fn ring_product<const Q: u32>(secret: &Wide<N>) -> ring32::Poly<Negacyclic<512, Q>> {
    let mut element = ring32::Poly::zero();
    element.set_coefficients(|index| i64::from(secret.as_flattened()[index]) << 15);
    element *= &element.clone();
    element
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
