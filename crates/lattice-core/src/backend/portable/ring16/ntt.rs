//! The number-theoretic transform, from natural order to natural order.
//!
//! Both directions are the same Cooley-Tukey network with different [`Twiddles`]. It reverses the
//! bits of each index, and then layer `l` pairs the values that lie `2^l` apart. A *butterfly*
//! turns such a pair `(x, y)` into `(x + w y, x - w y)`. For `N` = 8, with `wk` for twiddle `k`:
//!
//! ```text
//! input      a0    a4    a2    a6    a1    a5    a3    a7
//! layer 0    └─w1──┘     └─w1──┘     └─w1──┘     └─w1──┘
//! layer 1    └────w2─────┘           └────w2─────┘
//!                  └────w3─────┘           └────w3─────┘
//! layer 2    └──────────w4───────────┘
//!                  └──────────w5───────────┘
//!                        └──────────w6───────────┘
//!                              └──────────w7───────────┘
//! output     A0    A1    A2    A3    A4    A5    A6    A7     Ai is the value at point i
//! ```
//!
//! A row holds 16 values, so layers 0 to 3 would pair lanes of one vector. [`first_pass`] avoids
//! that by running them while it reverses the bits. It sees the input as matrices of 16 by 16
//! values, and transposes each. The bit that a layer pairs on is then still a bit of the row:
//!
//! ```text
//!                  row           matrix      lane
//! index before     r3 r2 r1 r0   m1 m0       c3 c2 c1 c0      N = 512 has one matrix bit
//! index after      c0 c1 c2 c3   m0 m1       r0 r1 r2 r3
//! paired in layer  9  8  7  6    5  4        3  2  1  0
//! ```
//!
//! The later layers pair whole rows too, so no butterfly ever crosses lanes. They take two more
//! passes over memory: layers 4 to 6 and 7 to 9, or for `N` = 512 layers 4 to 5 and 6 to 8.
//!
//! An unoptimised build does not inline the passes, or their frames would add up to 600 KiB.

use super::field::{FACTOR_BOUND, Factor, REDUCED_BOUND, product_bound, reduce, reduce_once};
use super::lanes::{Lanes, reverse};
use super::twiddles::{CONSTANTS_512, CONSTANTS_1024, Constants, Factors, Twiddles};
use super::{Q, ROW, Row};
use crate::backend::Backend;
use crate::backend::unroll::unroll;

/// Whether a layer first reduces the inputs that it does not multiply.
const fn reduces(layer: usize) -> bool {
    layer % 3 == 2
}

/// The largest magnitude after `layers` layers. It peaks at 2.53 q.
const fn bound_after(layers: usize) -> i32 {
    let Some(layer) = layers.checked_sub(1) else { return Q as i32 - 1 };
    let before = bound_after(layer);
    let kept = if reduces(layer) { REDUCED_BOUND } else { before };
    let after = kept + product_bound(before, FACTOR_BOUND);
    assert!(after <= i16::MAX as i32, "a lane would overflow");
    after
}

// The forward transform ends with two conditional corrections.
const _: () = assert!(bound_after(9) < 2 * Q as i32 && bound_after(10) < 2 * Q as i32);

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    /// From a polynomial to its values at `psi^(2i+1)`.
    Forward,
    Inverse,
    /// The inverse times R, which cancels the 1/R of a Montgomery product at no cost.
    InverseTimesR,
}

pub(in crate::backend) fn transform(
    backend: impl Backend,
    direction: Direction,
    input: &[Row],
    output: &mut [Row],
) {
    match ROW * output.len() {
        512 => transform_with(backend, &CONSTANTS_512, direction, input, output),
        _ => transform_with(backend, &CONSTANTS_1024, direction, input, output),
    }
}

pub(in crate::backend) fn bit_reverse<V: Lanes>(
    backend: impl Backend<Lanes = V>,
    input: &[Row],
    output: &mut [Row],
) {
    on_lanes!(
        backend,
        match ROW * input.len() {
            512 => first_pass::<V, 512>(None, input, output),
            _ => first_pass::<V, 1024>(None, input, output),
        }
    )
}

#[inline(never)]
fn transform_with<V: Lanes, const N: usize>(
    backend: impl Backend<Lanes = V>,
    constants: &Constants<N>,
    direction: Direction,
    input: &[Row],
    output: &mut [Row],
) {
    let (twiddles, scale) = match direction {
        Direction::Forward => (&constants.forward, None),
        Direction::Inverse => (&constants.inverse, Some(&constants.scale)),
        Direction::InverseTimesR => (&constants.inverse, Some(&constants.scale_times_r)),
    };
    on_lanes!(backend, evaluate::<V, N>(twiddles, scale, input, output))
}

#[inline(always)]
fn evaluate<V: Lanes, const N: usize>(
    twiddles: &Twiddles<N>,
    scale: Option<&Factors<N>>,
    input: &[Row],
    output: &mut [Row],
) {
    first_pass::<V, N>(Some(twiddles), input, output);
    let (values, late) = (V::view_mut(&mut output[..N / ROW]), &twiddles.late);
    if N == 512 {
        pass::<V, N, 4, 4>(values, late, |x, _| x);
    } else {
        pass::<V, N, 8, 4>(values, late, |x, _| x);
    }
    match scale {
        Some(scale) => last_pass::<V, N>(
            values,
            late,
            #[inline(always)]
            |x, index| scale.get(index).times(x).lift(),
        ),
        None => last_pass::<V, N>(
            values,
            late,
            #[inline(always)]
            |x, _| reduce_once(x.lift_by(2 * Q)),
        ),
    }
}

/// Reverses the order of the index bits, and with `twiddles` runs the first four layers.
///
/// It works on matrices of 16 by 16 values, whose rows are `N / 16` values apart.
#[cfg_attr(not(unoptimised), inline(always))]
fn first_pass<V: Lanes, const N: usize>(
    twiddles: Option<&Twiddles<N>>,
    input: &[Row],
    output: &mut [Row],
) {
    const { assert!(matches!(V::WIDTH, 1 | 8 | ROW), "the transposition has no other form") };
    assert!(input.len() == N / ROW && output.len() == N / ROW);
    let (matrices, row, stride) = (N / (ROW * ROW), ROW / V::WIDTH, N / 16 / V::WIDTH);
    for matrix in 0..matrices {
        let source = &V::view(input)[matrix * row..][..15 * stride + row];
        let target = &mut output[reverse(matrix, matrices)..][..=15 * matrices];
        let vectors = V::view_mut(target);
        for lane in 0..row {
            // Eight rows at a time, or the registers would overflow.
            let mut x = [V::zeroed(); 16];
            unroll::<2>(
                #[inline(always)]
                |half| {
                    let x = &mut x.as_chunks_mut::<8>().0[half];
                    unroll::<8>(
                        #[inline(always)]
                        |k| x[k] = source[reverse(8 * half + k, 16) * stride + lane],
                    );
                    early_layer::<V, N, 8, 0>(twiddles, lane, x);
                    early_layer::<V, N, 8, 1>(twiddles, lane, x);
                    early_layer::<V, N, 8, 2>(twiddles, lane, x);
                },
            );
            early_layer::<V, N, 16, 3>(twiddles, lane, &mut x);
            unroll::<16>(
                #[inline(always)]
                |k| {
                    // The rounds took the column's bits in the order 2, 1, 0, 3. With two vectors
                    // to a row, the last round only exchanges their places.
                    let (column, lane) = match V::WIDTH {
                        1 => (k, lane),
                        8 => (8 * lane + reverse(k & 7, 8), k / 8),
                        _ => (k & 8 | reverse(k & 7, 8), lane),
                    };
                    vectors[reverse(column, 16) * stride + lane] = x[k];
                },
            );
        }
        if V::WIDTH == 1 {
            transpose::<N>(bytemuck::must_cast_slice_mut(target));
        }
    }
}

/// A layer, then a round of the transposition. Multipliers and shufflers thus work side by side.
#[cfg_attr(not(unoptimised), inline(always))]
fn early_layer<V: Lanes, const N: usize, const RADIX: usize, const LAYER: usize>(
    twiddles: Option<&Twiddles<N>>,
    lane: usize,
    x: &mut [V; RADIX],
) {
    if let Some(Twiddles { repeated, early, .. }) = twiddles {
        // The earlier rounds have moved the bits that choose a twiddle into the lane's number.
        let twiddle = |entry| match V::WIDTH {
            1 => repeated.get(entry * ROW + lane),
            _ => early.get(LAYER * ROW / V::WIDTH),
        };
        layer::<V, RADIX>(x, 1 << LAYER, const { reduces(LAYER) }, &twiddle);
    }
    unroll::<RADIX>(
        #[inline(always)]
        |low| {
            let high = low | 1 << LAYER;
            if low != high {
                [x[low], x[high]] = V::interleave([x[low], x[high]], LAYER);
            }
        },
    );
}

/// For one lane, which has no rounds: swaps each entry `(i, j)` with `(reverse(j), reverse(i))`.
#[inline(never)]
fn transpose<const N: usize>(values: &mut [u16]) {
    let values = &mut values[..15 * (N / 16) + 16];
    let index = |row: usize, column: usize| reverse(row, 16) * (N / 16) + column;
    unroll::<16>(
        #[inline(always)]
        |i| (0..i).for_each(|j| values.swap(index(i, j), index(j, i))),
    );
}

#[inline(always)]
fn last_pass<V: Lanes, const N: usize>(
    values: &mut [V],
    twiddles: &Factors<N>,
    finish: impl Fn(V, usize) -> V,
) {
    if N == 512 {
        pass::<V, N, 8, 6>(values, twiddles, finish);
    } else {
        pass::<V, N, 8, 7>(values, twiddles, finish);
    }
}

/// Runs `log2(RADIX)` layers from `LAYER` on, and stores `finish` of each result and its index in
/// its block.
#[cfg_attr(not(unoptimised), inline(always))]
fn pass<V: Lanes, const N: usize, const RADIX: usize, const LAYER: usize>(
    values: &mut [V],
    twiddles: &Factors<N>,
    finish: impl Fn(V, usize) -> V,
) {
    let stride = const { (1 << LAYER) / V::WIDTH };
    for block in 0..const { N / (RADIX << LAYER) } {
        let block = &mut values[block * RADIX * stride..][..RADIX * stride];
        for offset in 0..stride {
            let mut x = [V::zeroed(); RADIX];
            unroll::<RADIX>(
                #[inline(always)]
                |k| x[k] = block[k * stride + offset],
            );
            butterflies::<V, RADIX, LAYER>(
                &mut x,
                #[inline(always)]
                |entry| twiddles.get(entry * stride + offset),
            );
            unroll::<RADIX>(
                #[inline(always)]
                |k| block[k * stride + offset] = finish(x[k], k * stride + offset),
            );
        }
    }
}

/// `log2(RADIX)` layers in registers. A pair at `distance` takes `twiddle(distance + i)`, where `i`
/// is its index modulo `distance`.
#[inline(always)]
fn butterflies<V: Lanes, const RADIX: usize, const LAYER: usize>(
    x: &mut [V; RADIX],
    twiddle: impl Fn(usize) -> Factor<V>,
) {
    unrolled!(STEP < 3 => if const { 1 << STEP < RADIX } {
        layer::<V, RADIX>(x, 1 << STEP, const { reduces(LAYER + STEP) }, &twiddle);
    });
}

/// Four butterflies go step by step together, so that no multiplication waits for its neighbour.
#[cfg_attr(not(unoptimised), inline(always))]
fn layer<V: Lanes, const RADIX: usize>(
    x: &mut [V; RADIX],
    distance: usize,
    reduces: bool,
    twiddle: &impl Fn(usize) -> Factor<V>,
) {
    macro_rules! each_pair {
        ($first:expr, |$pair:ident, $low:ident, $high:ident, $twiddle:ident| $step:expr) => {
            unroll::<4>(
                #[inline(always)]
                |$pair| {
                    let (index, within) = ($first + $pair, ($first + $pair) & (distance - 1));
                    if index < RADIX / 2 {
                        let ($low, $high) = (2 * index - within, 2 * index - within + distance);
                        let $twiddle = twiddle(distance + within);
                        $step;
                    }
                },
            )
        };
    }
    unroll::<2>(
        #[inline(always)]
        |group| {
            // The steps of `Factor::times`, then the sum and the difference.
            let (first, mut m) = (4 * group, [V::zeroed(); 4]);
            if reduces {
                each_pair!(first, |_i, low, _high, _w| x[low] = reduce(x[low]).in_order());
            }
            each_pair!(first, |i, _low, high, w| m[i] = (x[high] * w.twisted).in_order());
            each_pair!(first, |_i, _low, high, w| x[high] = x[high].upper(w.scaled).in_order());
            each_pair!(first, |i, _low, _high, _w| m[i] = m[i].upper(V::splat(Q)).in_order());
            each_pair!(first, |i, low, high, _w| {
                let product = x[high].upper_difference(m[i]);
                [x[low], x[high]] = [x[low] + product, x[low] - product];
            });
        },
    );
}

#[cfg(test)]
mod tests {
    use super::super::lanes::Scalar;
    use super::*;

    #[test]
    fn each_layer_is_exact_and_within_its_bound_on_the_worst_inputs() {
        for layer in 0..10 {
            let (before, after) = (bound_after(layer) as i16, bound_after(layer + 1));
            // The input that stays largest: the bound, or the worst case of the reduction.
            let kept = |&x: &i16| if reduces(layer) { reduce(Scalar(x)).0.abs() } else { x.abs() };
            let low = (-before..=before).max_by_key(kept).unwrap();
            let mut largest = 0;
            for constant in 0..Q as u32 {
                let Factor { scaled, twisted } = Factor::new(constant);
                let twiddle = Factor { scaled: Scalar(scaled), twisted: Scalar(twisted) };
                for high in (before - 16..=before).flat_map(|high| [high, -high]) {
                    let mut outputs = [Scalar(low), Scalar(high)];
                    super::layer(&mut outputs, 1, reduces(layer), &|_| twiddle);
                    for (Scalar(output), sign) in outputs.into_iter().zip([1, -1]) {
                        let exact = i32::from(low) + sign * constant as i32 * i32::from(high);
                        assert_eq!((exact - i32::from(output)) % i32::from(Q), 0);
                        largest = largest.max(i32::from(output).abs());
                    }
                }
            }
            assert!((after - 100..=after).contains(&largest), "layer {layer}: {largest}");
        }
    }
}
