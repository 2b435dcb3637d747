//! How two parties who hold nearly equal elements get the same bits from them.

use core::ops::Range;

use super::Modulus;
use super::bits::map_bits;
use super::pack::check_padding;
use super::signal::{cha, mod2, randomised_cha};
#[cfg(feature = "ring16")]
use super::sixteen_bit;
use crate::Flaw;
use crate::backend::ring32::{Masks, select};
use crate::secret::Wiped;

/// Coefficients that encryption packs at a time. They fill whole bytes at any width.
const BATCH: usize = 256;

/// Each type of [`reconcile`](crate::ring32::reconcile), as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    PeikertRounding,
    PeikertDoubling,
    DingSignal,
    Encryption,
    #[cfg(feature = "ring16")]
    NewHopeHints,
}

impl Rule {
    /// Panics, which in a constant fails the build, unless the rule serves this ring.
    pub(crate) const fn checked(self, _n: usize, q: u32) -> Self {
        assert!(q & 1 == 1 && q >= 17, "reconciliation needs an odd modulus of at least 17");
        #[cfg(feature = "ring16")]
        if matches!(self, Self::NewHopeHints) {
            assert!(
                matches!((_n, q), (512 | 1024, 12289)),
                "NewHope's hints need q = 12289 and n = 512 or 1024"
            );
        }
        self
    }

    pub const fn key_len(self, n: usize) -> usize {
        match self {
            #[cfg(feature = "ring16")]
            Self::NewHopeHints => 32,
            _ => n.div_ceil(8),
        }
    }

    /// A random bit for each of the key's, or two strings of them for doubling.
    pub const fn random_len(self, n: usize) -> usize {
        self.key_len(n) * if matches!(self, Self::PeikertDoubling) { 2 } else { 1 }
    }

    pub const fn hint_len(self, modulus: Modulus, n: usize) -> usize {
        match self {
            Self::Encryption => modulus.packed_len(n),
            #[cfg(feature = "ring16")]
            Self::NewHopeHints => n / 4,
            _ => n.div_ceil(8),
        }
    }

    /// Accepts only a hint that [`Self::send`] could write.
    pub fn check_hint(self, modulus: Modulus, n: usize, hint: &[u8]) -> Result<(), Flaw> {
        match self {
            Self::Encryption => batches(modulus, n).try_for_each(|(coefficients, bytes, _)| {
                modulus.unpack(&hint[bytes], &mut [0; BATCH][..coefficients.len()])
            }),
            #[cfg(feature = "ring16")]
            Self::NewHopeHints => Ok(()),
            _ => check_padding(hint, n),
        }
    }

    /// Makes the hint and the key from the sender's element.
    pub fn send(
        self,
        modulus: Modulus,
        element: &[u32],
        random: &[u8],
        hint: &mut [u8],
        key: &mut [u8],
    ) {
        assert_eq!(random.len(), self.random_len(element.len()));
        let q = modulus.get();
        match self {
            Self::PeikertRounding => round(q, element, random, hint, key),
            Self::PeikertDoubling => double_and_round(q, element, random, hint, key),
            Self::DingSignal => {
                randomised_cha(q, element, random, hint);
                mod2(q, element, hint, key);
            }
            Self::Encryption => encrypt(modulus, element, random, hint, key),
            #[cfg(feature = "ring16")]
            Self::NewHopeHints => sixteen_bit::help_rec(element, random, hint, key),
        }
    }

    /// Recovers the key from the receiver's element and a checked hint.
    ///
    /// Under Peikert's rules the sender's value lay in one of two opposite quadrants, and the hint says
    /// which pair. The key bit is set if the receiver's value is nearer to quadrant 2, or 1, than to its
    /// opposite. That is the quadrant widened by q/8 on each side:
    ///
    /// | Hint | Quadrant | The bit is set for y in |
    /// |---|---|---|
    /// | 0 | \[q/2, 3q/4) | \[3q/8, 7q/8) |
    /// | 1 | \[q/4, q/2) | \[q/8, 5q/8) |
    pub fn receive(self, modulus: Modulus, element: &[u32], hint: &[u8], key: &mut [u8]) {
        let q = modulus.get();
        match self {
            Self::PeikertRounding => {
                // Singh and Chopra's code rounds q/8 down before it adds. Its keys are ours, so the
                // bounds are its own: q/4 + E < y < q − E, and E ≤ y ≤ ⌊3q/4⌋ − E, for E = ⌊q/8⌋.
                let (eighth, three_quarters) = (q / 8, ceiling(q, 6) - 1);
                let clear = [q / 4 + eighth + 1, q - eighth];
                recover(element, hint, key, clear, [eighth, three_quarters + 1 - eighth]);
            }
            Self::PeikertDoubling => {
                // An integer is at least kq/8 exactly when it is at least ⌈kq/8⌉.
                let clear = [ceiling(q, 3), ceiling(q, 7)];
                recover(element, hint, key, clear, [ceiling(q, 1), ceiling(q, 5)]);
            }
            Self::DingSignal => mod2(q, element, hint, key),
            Self::Encryption => decrypt(modulus, element, hint, key),
            #[cfg(feature = "ring16")]
            Self::NewHopeHints => sixteen_bit::rec(element, hint, key),
        }
    }
}

/// ⌈eighths · q / 8⌉.
fn ceiling(q: u32, eighths: u64) -> u32 {
    (eighths * u64::from(q)).div_ceil(8) as u32
}

/// The hint and the key, given where quadrants 1, 2 and 3 start. The hint is the parity of the
/// quadrant, and the key is set in quadrants 1 and 2.
#[inline(always)]
fn cross_round(masks: Masks, v: u32, starts: [u32; 3]) -> [u32; 2] {
    let key = masks.within(v, starts[0], starts[2]);
    [key ^ !masks.below(v, starts[1]), key]
}

fn round(q: u32, element: &[u32], random: &[u8], hint: &mut [u8], key: &mut [u8]) {
    // v is in quadrant ⌊4v/q⌋, so quadrant k starts at ⌈kq/4⌉.
    let starts = [2, 4, 6].map(|eighths| ceiling(q, eighths));
    // The quadrants' sizes differ by one. Moving 0 down and this value up, half of the time, evens
    // out each pair that shares a hint.
    let edge = if q % 4 == 1 { starts[0] } else { starts[2] } - 1;
    map_bits(
        element,
        [random],
        [hint, key],
        #[inline(always)]
        move |masks, v, [bit]| {
            let down = masks.below(v, 1) & (q - 1);
            let up = masks.below(v ^ edge, 1) & 1;
            cross_round(masks, v.wrapping_add(bit & (down | up)), starts)
        },
    );
}

/// Rounds D = 2v + b0 − b1 mod 2q. `random` is all the bits b0, then all the bits b1.
fn double_and_round(q: u32, element: &[u32], random: &[u8], hint: &mut [u8], key: &mut [u8]) {
    // D needs 33 bits, so ⌊D/2⌋ is compared instead, with bounds that depend on D's parity.
    // Quadrant k starts at s = ⌈kq/2⌉, and D ≥ s means ⌊D/2⌋ ≥ ⌈s/2⌉ if D is even, or ⌊s/2⌋ if it is odd.
    let starts = [1, 2, 3].map(|k| (k * u64::from(q)).div_ceil(2));
    let if_even = starts.map(|start| start.div_ceil(2) as u32);
    let if_odd = starts.map(|start| (start / 2) as u32);
    let (b0, b1) = random.split_at(random.len() / 2);
    map_bits(
        element,
        [b0, b1],
        [hint, key],
        #[inline(always)]
        move |masks, v, [b0, b1]| {
            let half = masks.subtract(v, b1 & !b0 & 1, q);
            let start = |k: usize| select(b0 ^ b1, if_odd[k], if_even[k]);
            cross_round(masks, half, [start(0), start(1), start(2)])
        },
    );
}

/// Sets a key bit where the coefficient is in the half-open interval that its hint names.
fn recover(element: &[u32], hint: &[u8], key: &mut [u8], if_clear: [u32; 2], if_set: [u32; 2]) {
    map_bits(
        element,
        [hint],
        [key],
        #[inline(always)]
        move |masks, y, [hint]| {
            let bound = |k: usize| select(hint, if_set[k], if_clear[k]);
            [masks.within(y, bound(0), bound(1))]
        },
    );
}

/// Where each batch lies in an element, in its packed form and in a key.
fn batches(
    modulus: Modulus,
    n: usize,
) -> impl Iterator<Item = (Range<usize>, Range<usize>, Range<usize>)> {
    (0..n.div_ceil(BATCH)).map(move |index| {
        let (start, end) = (BATCH * index, n.min(BATCH * (index + 1)));
        (start..end, modulus.packed_len(start)..modulus.packed_len(end), start / 8..end.div_ceil(8))
    })
}

#[inline(never)]
fn encrypt(modulus: Modulus, element: &[u32], random: &[u8], hint: &mut [u8], key: &mut [u8]) {
    let (q, masks, mut sums) = (modulus.get(), Masks::new(), Wiped::<[u32; BATCH]>::zeroed());
    key.copy_from_slice(random);
    if let Some(last) = key.get_mut(element.len() / 8) {
        *last &= (1 << (element.len() % 8)) - 1;
    }
    for (coefficients, bytes, bits) in batches(modulus, element.len()) {
        let (sums, bits) = (&mut sums[..coefficients.len()], &key[bits]);
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = masks.sign(u32::from(bits[index / 8]) << (31 - index % 8)) & (q / 2);
        }
        modulus.add(sums, &element[coefficients]);
        modulus.pack(sums, &mut hint[bytes]);
    }
}

/// A key bit is set where the difference is nearer to q/2 than to zero, which is what Cha tells.
#[inline(never)]
fn decrypt(modulus: Modulus, element: &[u32], hint: &[u8], key: &mut [u8]) {
    let mut differences = Wiped::<[u32; BATCH]>::zeroed();
    for (coefficients, bytes, bits) in batches(modulus, element.len()) {
        let differences = &mut differences[..coefficients.len()];
        modulus.unpack_unchecked(&hint[bytes], differences);
        modulus.subtract(differences, &element[coefficients]);
        cha(modulus.get(), differences, &mut key[bits]);
    }
}
