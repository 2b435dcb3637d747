//! Reconciliation in the 32-bit ring, for each set of `frodo-rlwe` whose modulus is above 2^16. The
//! unit tests enumerate the smaller ones.

use std::array::from_fn;

use lattice_core::internal::ring32::{Modulus, Rule};
use rlwe::parameters::Set;

use crate::{on_both_backends, pack};

/// Coefficients in one call.
const BATCH: usize = 2048;
const BYTES: usize = BATCH / 8;

type Element = [u32; BATCH];

pub(crate) fn check() {
    each_residue::<rlwe::Bcns512>(doubling::<rlwe::Bcns512>);
    each_residue::<rlwe::Bcns1024>(doubling::<rlwe::Bcns1024>);
    each_residue::<rlwe::Lpr512>(encryption::<rlwe::Lpr512>);
    each_residue::<rlwe::Lpr1024>(encryption::<rlwe::Lpr1024>);
    each_residue::<rlwe::Dxl512>(signal::<rlwe::Dxl512>);
    each_residue::<rlwe::Dxl1024>(signal::<rlwe::Dxl1024>);
    each_residue::<rlwe::Bcns>(doubling::<rlwe::Bcns>);
}

fn each_residue<S: Set>(check: fn(&Element)) {
    let (q, rule) = (S::PARAMETERS.modulus, S::PARAMETERS.reconciliation);
    for start in (0..q).step_by(BATCH) {
        // The last batch overlaps the one before it.
        let start = start.min(q - BATCH as u32);
        check(&from_fn(|i| start + i as u32));
    }
    println!("{}: {rule:?} on every residue modulo {q}", S::NAME);
}

/// The definitions compare multiples of a residue with multiples of q, which needs 36 bits.
const fn q<S: Set>() -> i64 {
    S::PARAMETERS.modulus as i64
}

#[inline(always)]
fn bits(element: &Element, bit: impl Fn(i64) -> bool) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    pack::<1>(&from_fn::<_, BATCH, _>(|i| bit(element[i].into()).into()), &mut bytes);
    bytes
}

fn check_sending<S: Set>(element: &Element, random: &[u8], hint: &[u8], key: &[u8; BYTES]) {
    let (rule, modulus) = (S::PARAMETERS.reconciliation, Modulus::new(S::PARAMETERS.modulus));
    let (mut sent, mut drawn) = (vec![0; hint.len()], [0; BYTES]);
    on_both_backends(S::NAME, || {
        rule.send(modulus, element, random, &mut sent, &mut drawn);
        sent == hint && drawn == *key
    });
}

fn check_receiving<S: Set>(element: &Element, hint: &[u8], key: &[u8; BYTES]) {
    let (rule, modulus) = (S::PARAMETERS.reconciliation, Modulus::new(S::PARAMETERS.modulus));
    let mut drawn = [0; BYTES];
    on_both_backends(S::NAME, || {
        rule.receive(modulus, element, hint, &mut drawn);
        drawn == *key
    });
}

/// `x` modulo `m`, for `x` from `-m` to `2m`.
#[inline(always)]
fn wrap(x: i64, m: i64) -> i64 {
    x + m * (i64::from(x < 0) - i64::from(x >= m))
}

fn all(bit: i64) -> [u8; BYTES] {
    [0xFF * bit as u8; BYTES]
}

/// Peikert, "Lattice cryptography for the Internet" (2014), section 3.
fn doubling<S: Set>(element: &Element) {
    assert_eq!(S::PARAMETERS.reconciliation, Rule::PeikertDoubling);
    let q = q::<S>();
    for [b0, b1] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        // Which quarter of [0, 2q) holds the doubled value.
        let is_from = |quarter: i64, v: i64| 2 * wrap(2 * v + b0 - b1, 2 * q) >= quarter * q;
        let hint = bits(element, |v| is_from(1, v) ^ is_from(2, v) ^ is_from(3, v));
        let key = bits(element, |v| is_from(1, v) && !is_from(3, v));
        check_sending::<S>(element, [all(b0), all(b1)].as_flattened(), &hint, &key);
    }
    for hint in [0, 1] {
        let key = bits(element, |w| wrap(8 * w + (2 * hint + 1) * q, 8 * q) >= 4 * q);
        check_receiving::<S>(element, &all(hint), &key);
    }
}

#[inline(always)]
fn centred(x: i64, q: i64) -> i64 {
    wrap(x + q / 2, q) - q / 2
}

/// Ding, Xie and Lin (2012), section 2.
fn signal<S: Set>(element: &Element) {
    assert_eq!(S::PARAMETERS.reconciliation, Rule::DingSignal);
    let q = q::<S>();
    let keys = [0, 1].map(|w| bits(element, |v| centred(v + w * (q / 2), q) % 2 != 0));
    for bit in [0, 1] {
        let signal = bits(element, |v| (centred(v, q) - bit).abs() > q / 4);
        let key = from_fn(|i| keys[0][i] & !signal[i] | keys[1][i] & signal[i]);
        check_sending::<S>(element, &all(bit), &signal, &key);
        check_receiving::<S>(element, &all(bit), &keys[bit as usize]);
    }
}

/// Lyubashevsky, Peikert and Regev (2010). A hint is any residue, so the receiver gets only three:
/// each gives every difference.
fn encryption<S: Set>(element: &Element) {
    assert_eq!(S::PARAMETERS.reconciliation, Rule::Encryption);
    let (q, modulus) = (q::<S>(), Modulus::new(S::PARAMETERS.modulus));
    let packed = |hint: Element| {
        let mut bytes = vec![0; modulus.packed_len(BATCH)];
        modulus.pack(&hint, &mut bytes);
        bytes
    };
    for bit in [0, 1] {
        let hint = packed(element.map(|v| wrap(i64::from(v) + bit * (q / 2), q) as u32));
        check_sending::<S>(element, &all(bit), &hint, &all(bit));
    }
    for hint in [0, q / 2, q - 1] {
        let key = bits(element, |v| centred(hint - v, q).abs() > q / 4);
        check_receiving::<S>(element, &packed([hint as u32; BATCH]), &key);
    }
}
