//! Rounding and reconciliation modulo a power of two (Bos et al., CCS 2016, section 3.2). FrodoKEM
//! decodes with the same rounding. These functions have one form for all backends.

use lattice_core::internal::matrix::reconcile::{hint, reconcile, round};

pub(crate) fn check() {
    for dropped in 2..16 {
        let (step, keys) = (1i32 << dropped, 1 << (16 - dropped));
        let rounded = |v: i32| (2 * v + step).div_euclid(2 * step).rem_euclid(keys);
        let half_of = |v: i32| (2 * v).div_euclid(step).rem_euclid(2);
        for value in 0..=u16::MAX {
            let v = i32::from(value);
            // The key is that of the closest run of values with the right hint.
            let closest = |hinted: i32| {
                let middle =
                    (v.div_euclid(step) - 1..).map(|k| k * step + hinted * step / 2 + step / 4);
                middle
                    .take(3)
                    .map(|m| ((2 * v + 1 - 2 * m).abs(), m))
                    .min()
                    .map(|(_, m)| rounded(m))
            };
            let received = |hinted: i32| Some(reconcile(value, hinted as u16, dropped).into());
            let is_right = i32::from(round(value, dropped)) == rounded(v)
                && i32::from(hint(value, dropped)) == half_of(v)
                && (0..2).all(|hinted| received(hinted) == closest(hinted));
            assert!(is_right, "REFUTED: {value} with {dropped} bits dropped");
        }
    }
    println!("Frodo's rounding, hint and reconciliation: every value, dropping 2 to 15 bits");
}
