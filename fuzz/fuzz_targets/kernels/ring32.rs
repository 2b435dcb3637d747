//! Rings in 32-bit and 64-bit words, at any modulus and length that their kernels allow.

use lattice_core::internal::hooks::same_on_each_backend;
use lattice_core::internal::ring32::{Modulus, Reducer, RootTable, Rule, cha};
use lattice_core::internal::ring64::{RejectionGaussian, Sigma, inner_product};
use lattice_core::internal::sample::{Shape, shape_of};
use lattice_core::ring32::{Negacyclic, Poly, PrimeCyclotomic, Ring, Small};
use lattice_core::sample::{GAUSSIAN_WIDTH_8, Noise, NoiseStream};

use crate::input::{Input, written};

/// The least prime that serves, the paper's PAKE's, and one just below 2^31.
static TABLES: [RootTable<1024>; 3] =
    [RootTable::new(12289), RootTable::new(1_073_479_681), RootTable::new(2_147_389_441)];

/// An odd modulus of 5 to 32 bits.
fn modulus(input: &mut Input<'_>) -> Modulus {
    let floor = 16 << input.size(27);
    Modulus::new((floor + input.values::<u32>(1, u64::from(floor) - 1)[0]) | 1)
}

fn element(input: &mut Input<'_>, modulus: Modulus, n: usize) -> Vec<u32> {
    input.values(n, u64::from(modulus.get()) - 1)
}

fn noise(input: &mut Input<'_>, n: usize) -> Vec<i8> {
    input.bytes(n).into_iter().map(u8::cast_signed).collect()
}

/// What `kernel` makes of a copy of `start`.
fn after(start: &[u32], kernel: impl FnOnce(&mut [u32])) -> Vec<u32> {
    let mut element = start.to_vec();
    kernel(&mut element);
    element
}

pub fn transforms(input: &mut Input<'_>) {
    let (ntt, n) = (input.pick(&TABLES.each_ref()).transform(), 2 << input.size(9));
    let [element, factor] = [(); 2].map(|()| input.values(n, 2 * u64::from(ntt.prime()) - 1));
    let [_, product] = same_on_each_backend(|| {
        let factor = after(&factor, |factor| ntt.prepare(factor));
        let product = after(&element, |element| ntt.multiply(element, &factor));
        [factor, product]
    });
    assert!(product.iter().all(|&x| x < ntt.prime()));
}

/// A ring for each way to multiply.
pub fn products(input: &mut Input<'_>) {
    let rings = [
        products_in::<Negacyclic<16, 97>>,
        products_in::<Negacyclic<256, 8380417>>,
        products_in::<Negacyclic<512, 12289>>,
        products_in::<Negacyclic<256, 3329>>,
        products_in::<Negacyclic<128, { u32::MAX }>>,
        products_in::<PrimeCyclotomic<60, 2048>>,
        products_in::<PrimeCyclotomic<820, 49261>>,
        products_in::<PrimeCyclotomic<190, { 1 << 31 }>>,
    ];
    input.pick(&rings)(input);
}

/// A small operand takes other primes and digits than the same values in a `Poly`, so each is the
/// other's judge.
fn products_in<R: Ring>(input: &mut Input<'_>) {
    let (words, noise) =
        (element(input, Modulus::new(R::MODULUS), R::DEGREE), noise(input, R::DEGREE));
    let (mut x, mut y, mut small) = (Poly::<R>::zero(), Poly::zero(), Small::zero());
    x.set_coefficients(|power| words[power].into());
    y.set_coefficients(|power| noise[power].into());
    small.set_coefficients(|power| noise[power]);
    let product = same_on_each_backend(|| {
        let (mut by_poly, mut by_small) = (x.clone(), x.clone());
        by_poly *= &y;
        by_small *= &small;
        assert!(by_poly == by_small);
        by_poly.coefficients().to_vec()
    });
    assert!(product.iter().all(|&x| x < R::MODULUS));
}

pub fn sums(input: &mut Input<'_>) {
    let (q, n, scale) = (modulus(input), input.size(100), input.pick(&[-1, 1, 2]));
    let (a, b, noise) = (element(input, q, n), element(input, q, n), noise(input, n));
    same_on_each_backend(|| {
        [
            after(&a, |a| q.add(a, &b)),
            after(&a, |a| q.subtract(a, &b)),
            after(&a, |a| Reducer::new(q.get()).add_multiple(a, scale, &noise)),
        ]
    });
}

pub fn packing(input: &mut Input<'_>) {
    let (q, n) = (modulus(input), input.size(100));
    let (element, any) = (element(input, q, n), input.bytes(q.packed_len(n)));
    same_on_each_backend(|| {
        let packed = written(any.len(), |bytes| q.pack(&element, bytes));
        assert_eq!(written(n, |unpacked| q.unpack(&packed, unpacked).unwrap()), element);
        let mut unpacked = vec![0; n];
        (packed, q.unpack(&any, &mut unpacked).err(), unpacked)
    });
}

pub fn reconciliation(input: &mut Input<'_>) {
    use Rule::{DingSignal, Encryption, PeikertDoubling, PeikertRounding};
    let method = input.pick(&[PeikertRounding, PeikertDoubling, DingSignal, Encryption]);
    let (q, n) = (modulus(input), input.size(300));
    let (sender, receiver) = (element(input, q, n), element(input, q, n));
    let (random, bits) = (input.bytes(method.random_len(n)), n.div_ceil(8));
    same_on_each_backend(|| {
        let mut hint = vec![0; method.hint_len(q, n)];
        let sent = written(bits, |key| method.send(q, &sender, &random, &mut hint, key));
        let received = written(bits, |key| method.receive(q, &receiver, &hint, key));
        [hint, sent, received, written(bits, |signal| cha(q.get(), &sender, signal))]
    });
}

pub fn uniform(input: &mut Input<'_>) {
    let (q, n) = (modulus(input), input.size(300));
    let (words, seed) = (input.bytes(8 * n), input.array());
    same_on_each_backend(|| {
        [
            written(n, |element| q.uniform_from_words(&words, element)),
            written(n, |element| q.expand_public(&seed, element)),
        ]
    });
}

/// Each word is a row of the table with some low bits changed, since a random one would be told
/// from every row by its top limb.
pub fn gaussian(input: &mut Input<'_>) {
    let made = Noise::gaussian(1000 + input.number(3600) as u32).unwrap();
    let noise = input.pick(&[&GAUSSIAN_WIDTH_8, &made]);
    let Shape::Gaussian(table) = shape_of(noise) else { unreachable!() };
    let n = input.size(70);
    let (rows, kept) = (input.values(n, table.rows().len() as u64 - 1), input.bytes(n));
    let mut words = input.bytes(shape_of(noise).random_len(n));
    for ((word, row), kept) in words.as_chunks_mut().0.iter_mut().zip::<Vec<usize>>(rows).zip(kept)
    {
        let change = u128::from_le_bytes(*word) >> 1 >> (kept % 128);
        *word = (table.rows()[row] ^ change | u128::from(kept >> 7) << 127).to_le_bytes();
    }
    same_on_each_backend(|| written(n, |samples| shape_of(noise).sample_from(&words, samples)));
}

/// All that the 64-bit module does in vectors.
pub fn ring64(input: &mut Input<'_>) {
    static SAMPLER: RejectionGaussian = RejectionGaussian::new(Sigma::from_thousandths(215_000));
    let (n, key) = (input.size(100), input.array());
    let [left, right]: [Vec<i32>; 2] = [(); 2]
        .map(|()| input.values(n, u32::MAX.into()).into_iter().map(u32::cast_signed).collect());
    same_on_each_backend(|| {
        let noise = written(n, |noise| SAMPLER.sample(&mut NoiseStream::new(&key), noise));
        (noise, inner_product(&left, &right))
    });
}
