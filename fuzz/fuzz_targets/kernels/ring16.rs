//! The ring modulo 12289.

use lattice_core::internal::hooks::{each_backend, portable, same_on_each_backend};
use lattice_core::internal::ring16::{Element, Ntt, Poly, Q, packed_size};
use lattice_core::internal::sample::KeyStreams;

use crate::input::{Input, written};

pub fn at_512(input: &mut Input<'_>) {
    at::<512>(input, [reconciliation::<512, 32>, reconciliation::<512, 16>]);
}

pub fn at_1024(input: &mut Input<'_>) {
    at::<1024>(input, [reconciliation::<1024, 32>; 2]);
}

fn at<const N: usize>(input: &mut Input<'_>, [first, second]: [fn(&mut Input<'_>); 2]) {
    let cases = [
        transforms::<N>,
        arithmetic::<N>,
        encodings::<N>,
        rounding::<N>,
        uniform::<N>,
        binomial::<N, 4>,
        binomial::<N, 8>,
        binomial::<N, 16>,
        binomial::<N, 24>,
        first,
        second,
    ];
    input.pick(&cases)(input);
}

fn element<const N: usize, Domain>(input: &mut Input<'_>) -> Element<N, Domain> {
    let values: Vec<i16> = input.values(N, u64::from(Q) - 1);
    let mut element = Element::zero();
    portable(|| element.set_signed(values[..].try_into().unwrap()));
    element
}

/// What `kernel` makes of a copy of `start`, which must be reduced.
fn after<const N: usize, Domain: Clone>(
    start: &Element<N, Domain>,
    kernel: impl FnOnce(&mut Element<N, Domain>),
) -> Vec<u16> {
    let mut element = Box::new(start.clone());
    kernel(&mut element);
    assert!(element.values().iter().all(|&value| value < Q));
    element.values().to_vec()
}

fn transforms<const N: usize>(input: &mut Input<'_>) {
    let (poly, ntt): (Poly<N>, Ntt<N>) = (element(input), element(input));
    let factor = element(input);
    same_on_each_backend(|| {
        [
            after(&ntt, |result| result.set_forward(&poly)),
            after(&poly, |result| result.set_inverse(&ntt)),
            after(&poly, |result| result.set_inverse_of_product(&mut ntt.clone(), &factor)),
            after(&poly, |result| result.set_bit_reversed(&poly)),
        ]
    });
}

fn arithmetic<const N: usize>(input: &mut Input<'_>) {
    let [a, b, c]: [Ntt<N>; 3] = [(); 3].map(|()| element(input));
    same_on_each_backend(|| {
        [
            after(&a, |a| *a += &b),
            after(&a, |a| *a -= &b),
            after(&a, |a| *a *= &b),
            after(&a, |a| a.set_product(&b, &c)),
            after(&a, |a| a.add_product(&b, &c)),
        ]
    });
}

fn encodings<const N: usize>(input: &mut Input<'_>) {
    let poly: Poly<N> = element(input);
    let signed: Vec<i16> = input.words(N).into_iter().map(u16::cast_signed).collect();
    // A valid encoding with one field changed, or any bytes.
    let valid = portable(|| written(packed_size(N), |bytes| poly.pack(bytes)));
    let mut packed = valid.clone();
    packed[input.size(packed_size(N) - 1)] ^= input.byte();
    let (any, bound) = (input.bytes(packed_size(N)), input.byte());
    same_on_each_backend(|| {
        let unpacked = [&packed, &any].map(|bytes| {
            let mut is_reduced = false;
            (after(&poly, |poly| is_reduced = poly.unpack_reducing(bytes).reveal()), is_reduced)
        });
        (
            unpacked,
            after(&Poly::<N>::zero(), |poly| poly.unpack_again(&valid)),
            written(packed_size(N), |bytes| poly.pack(bytes)),
            after(&poly, |poly| poly.set_signed(signed[..].try_into().unwrap())),
            poly.is_within(bound).reveal(),
        )
    });
}

fn rounding<const N: usize>(input: &mut Input<'_>) {
    let poly: Poly<N> = element(input);
    let (compressed, signal, message) = (input.bytes(3 * N / 8), input.bytes(N / 8), input.array());
    same_on_each_backend(|| {
        (
            written(compressed.len(), |bytes| poly.compress(bytes)),
            after(&poly, |poly| poly.decompress(&compressed)),
            after(&poly, |poly| poly.add_message(&message)),
            written(32, |message| poly.decode_message(message.try_into().unwrap())),
            written(N / 8, |signal| poly.cha(signal)),
            written(N / 8, |key| poly.mod2(&signal, key)),
        )
    });
}

fn reconciliation<const N: usize, const BYTES: usize>(input: &mut Input<'_>) {
    let (poly, dither, any_hints): (Poly<N>, _, _) =
        (element(input), input.array::<BYTES>(), input.bytes(N / 4));
    same_on_each_backend(|| {
        let [mut sent, mut received] = [[0; BYTES]; 2];
        let hints = written(N / 4, |hints| poly.help_rec_with_key(&dither, hints, &mut sent));
        poly.rec(&any_hints, &mut received);
        (hints, sent, received)
    });
}

fn uniform<const N: usize>(input: &mut Input<'_>) {
    let (seed, words) = (input.array(), input.bytes(8 * N));
    same_on_each_backend(|| {
        [
            after(&Ntt::<N>::zero(), |ntt| ntt.set_uniform(&seed)),
            after(&Ntt::<N>::zero(), |ntt| ntt.set_uniform_in_blocks(&seed, None)),
            after(&Poly::<N>::zero(), |poly| poly.set_uniform_from_words(&words)),
        ]
    });
}

fn binomial<const N: usize, const K: usize>(input: &mut Input<'_>) {
    let sampled = |bytes: &[u8]| after(&Poly::<N>::zero(), |poly| poly.set_binomial::<K>(bytes));
    let bytes = input.bytes(N * K / 4);
    same_on_each_backend(|| sampled(&bytes));

    // The cipher depends on the backend, so each is held to the portable reading of its own stream.
    let (key, nonce) = (input.array(), u64::from_le_bytes(input.array()));
    each_backend(|| {
        let stream = KeyStreams::new(&key);
        let bytes = written(N * K / 4, |bytes| stream.fill(nonce, bytes));
        let fused = after(&Poly::zero(), |poly| stream.binomial::<N, K>(nonce, poly));
        assert_eq!(fused, portable(|| sampled(&bytes)));
    });
}
