//! X25519 of RFC 7748.

#[cfg(feature = "aws-lc-rs")]
use aws_lc_rs::agreement;
use lattice_core::Flaw;

use super::Curve;
#[cfg(feature = "aws-lc-rs")]
use super::aws_lc::Key;

/// The low and high halves of p = 2^255 - 19.
const P: [u128; 2] = [u128::MAX - 18, u128::MAX >> 1];

/// Every u below 2^255 whose point has small order, on the curve or its twist. A clamped scalar takes
/// exactly these to zero.
const SMALL_ORDER: [[u128; 2]; 7] = [
    [0, 0],
    [1, 0],
    [P[0] - 1, P[1]],
    P,
    [P[0] + 1, P[1]],
    // Order 8.
    [0x6ac49ff1fae35616aeb8413b7c7aebe0, 0x00b8495f16056286fdb1329ceb8d09da],
    [0x5bef839c55b1d0b1248c50a3bc959c5f, 0x57119fd0dd4e22d8868e1c58c45c4404],
];

pub struct X25519;

impl Curve for X25519 {
    type Scalar = [u8; 32];
    type Point = [u8; 32];
    type Product = [u8; 32];

    fn check_point(point: &[u8; 32]) -> Result<(), Flaw> {
        let [low, high] = bytemuck::must_cast::<_, [[u8; 16]; 2]>(*point).map(u128::from_le_bytes);
        // X25519 ignores the top bit.
        if SMALL_ORDER.contains(&[low, high & P[1]]) { Err(Flaw::SmallOrderPoint) } else { Ok(()) }
    }

    fn multiply_base(scalar: &[u8; 32], point: &mut [u8; 32]) {
        #[cfg(feature = "aws-lc-rs")]
        Key::new(&agreement::X25519, scalar).multiply_base(point);
        #[cfg(not(feature = "aws-lc-rs"))]
        point.copy_from_slice(
            x25519_dalek::PublicKey::from(&x25519_dalek::StaticSecret::from(*scalar)).as_bytes(),
        );
    }

    fn multiply(scalar: &[u8; 32], point: &[u8; 32], product: &mut [u8; 32]) {
        #[cfg(feature = "aws-lc-rs")]
        Key::new(&agreement::X25519, scalar).multiply(point, product);
        #[cfg(not(feature = "aws-lc-rs"))]
        product.copy_from_slice(&x25519_dalek::x25519(*scalar, *point));
    }
}
