//! The kernels that draw a key bit from two coefficients modulo 12289. `prove.py` has the same claims
//! for the generic source, and for four coefficients. Here they meet real vector instructions.

use std::array::from_fn;

use lattice_core::internal::ring16::{self, Poly};

use crate::{on_both_backends, pack};

const Q: i32 = ring16::Q as i32;

pub(crate) fn check() {
    let mut poly = Poly::<512>::zero();
    // Coefficients i and i + 256 make bit i. The first runs across the lanes and the second is the same in all.
    for start in (0..Q).step_by(256) {
        let firsts: [i32; 256] = from_fn(|i| (start + i as i32) % Q);
        let distances = from_fn(|c| firsts.map(|v| distance(v, c as i32)));
        for second in 0..Q {
            poly.set_signed(&from_fn(|i| *firsts.get(i).unwrap_or(&second) as i16));
            check_decoding(&poly, &firsts, second);
            check_hints(&poly, &firsts, second);
            check_keys(&poly, &distances, second);
        }
    }
    println!("NewHope's decoding, HelpRec and Rec: every pair of coefficients, dither and hint");
}

fn packed_bits(bit: impl Fn(usize) -> bool) -> [u8; 32] {
    let mut bytes = [0; 32];
    pack::<1>(&from_fn::<_, 256, _>(|i| bit(i).into()), &mut bytes);
    bytes
}

fn check_decoding(poly: &Poly<512>, firsts: &[i32; 256], second: i32) {
    let expected = packed_bits(|i| (firsts[i] - Q / 2).abs() + (second - Q / 2).abs() < Q / 2);
    on_both_backends("decoding", || {
        let mut message = [0; 32];
        poly.decode_message(&mut message);
        message == expected
    });
}

/// From `8 v - q c` to the nearest multiple of `8 q`.
fn distance(v: i32, c: i32) -> i32 {
    let y = (8 * v - Q * c).rem_euclid(8 * Q);
    y.min(8 * Q - y)
}

fn check_hints(poly: &Poly<512>, firsts: &[i32; 256], second: i32) {
    for dither in [0, 1] {
        let (mut hints, mut expected) = ([0; 512], [0; 128]);
        for (i, first) in firsts.iter().enumerate() {
            let x = [8 * first + 4 * dither, 8 * second + 4 * dither];
            let nearest = x.map(|x| (x + Q) / (2 * Q));
            let is_far = (x[0] - 2 * Q * nearest[0]).abs() + (x[1] - 2 * Q * nearest[1]).abs() >= Q;
            let z = if is_far { x.map(|x| x / (2 * Q)) } else { nearest };
            hints[i] = (z[0] - z[1]).rem_euclid(4) as u8;
            hints[i + 256] = (2 * z[1] + i32::from(is_far)).rem_euclid(4) as u8;
        }
        pack::<2>(&hints, &mut expected);
        on_both_backends("HelpRec", || {
            let (mut sent, mut own_key, mut key) = ([0; 128], [0; 32], [0; 32]);
            poly.help_rec_with_key(&[0xFF * dither as u8; 32], &mut sent, &mut own_key);
            poly.rec(&sent, &mut key);
            sent == expected && own_key == key
        });
    }
}

/// `distances[c]` holds the distance of each first coefficient.
fn check_keys(poly: &Poly<512>, distances: &[[i32; 256]; 10], second: i32) {
    for (hint, last) in (0..16u8).map(|both| (both / 4, both % 4)) {
        let (firsts, second) =
            (&distances[usize::from(2 * hint + last)], distance(second, last.into()));
        let expected = packed_bits(|i| firsts[i] + second < 4 * Q);
        let hints = [[0x55 * hint; 64], [0x55 * last; 64]];
        on_both_backends("Rec", || {
            let mut key = [0; 32];
            poly.rec(hints.as_flattened(), &mut key);
            key == expected
        });
    }
}
