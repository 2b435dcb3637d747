//! The field's product on a 32-bit CPU. fiat-crypto's adds 128-bit numbers, whose carries become
//! branches where there is no carry flag, as on RISC-V.

use fiat_crypto::p448_solinas_32::{
    fiat_p448_carry, fiat_p448_loose_field_element as Loose, fiat_p448_tight_field_element as Tight,
};

const LIMB_BITS: u32 = 28;

fn carried(loose: &Loose) -> Tight {
    let mut tight = Tight([0; 16]);
    fiat_p448_carry(&mut tight, loose);
    tight
}

pub(super) fn multiply(product: &mut Tight, a: &Loose, b: &Loose) {
    // Once carried, a limb is at most 2^28, so no sum below reaches 2^63.
    let (a, b, mut sums) = (carried(a).0, carried(b).0, [0_u64; 31]);
    for (place, a) in a.into_iter().enumerate() {
        for (sum, b) in sums[place..].iter_mut().zip(b) {
            *sum += u64::from(a) * u64::from(b);
        }
    }
    // 2^448 is 2^224 + 1.
    for place in (16..31).rev() {
        sums[place - 8] += sums[place];
        sums[place - 16] += sums[place];
    }
    sums[16] = 0;
    (0..16).for_each(|place| carry(&mut sums, place));
    for place in [0, 8] {
        sums[place] += sums[16];
        carry(&mut sums, place);
    }
    *product = carried(&Loose(core::array::from_fn(|place| sums[place] as u32)));
}

pub(super) fn square(square: &mut Tight, a: &Loose) {
    multiply(square, a, a);
}

fn carry(sums: &mut [u64; 31], place: usize) {
    sums[place + 1] += sums[place] >> LIMB_BITS;
    sums[place] &= (1 << LIMB_BITS) - 1;
}

#[test]
fn fiats_own_product_agrees_up_to_its_bounds() {
    use fiat_crypto::p448_solinas_32::{fiat_p448_carry_mul, fiat_p448_to_bytes};

    use crate::rand_core::Rng;

    const MOST: u32 = 3 << LIMB_BITS;
    let mut rng = testkit::seeded_rng(1);
    let mut limb = |kind| [MOST, (1 << LIMB_BITS) - 1, 0, rng.next_u32() % MOST][kind];
    for round in 0..1000 {
        let [a, b] = [round % 4, round / 4 % 4].map(|kind| Loose([kind; 16].map(&mut limb)));
        let outcomes = [multiply, fiat_p448_carry_mul, |out: &mut _, a: &_, _: &_| square(out, a)];
        let bytes = |multiply: fn(&mut Tight, &Loose, &Loose), b| {
            let (mut product, mut bytes) = (Tight([0; 16]), [0; 56]);
            multiply(&mut product, &a, b);
            fiat_p448_to_bytes(&mut bytes, &product);
            bytes
        };
        assert_eq!(bytes(outcomes[0], &b), bytes(outcomes[1], &b));
        assert_eq!(bytes(outcomes[2], &a), bytes(outcomes[1], &a));
    }
}
