//! P-384, with big-endian scalars and SEC 1's uncompressed points. The product is an x-coordinate.

#[cfg(feature = "aws-lc-rs")]
use aws_lc_rs::agreement;
use lattice_core::Flaw;
use lattice_core::secret::Mask;
use p384::elliptic_curve::PrimeField;
use p384::elliptic_curve::point::AffineCoordinates;
use p384::{AffinePoint, Scalar};

use super::Curve;
#[cfg(feature = "aws-lc-rs")]
use super::aws_lc::Key;

const UNCOMPRESSED: u8 = 4;

pub struct P384;

impl Curve for P384 {
    type Scalar = [u8; 48];
    type Point = [u8; 97];
    type Product = [u8; 48];

    fn check_scalar(scalar: &[u8; 48]) -> Result<(), Flaw> {
        let is_zero = Mask::from_bit(scalar_or_zero(scalar).is_zero().unwrap_u8().into());
        // A scalar that is refused is never used.
        if is_zero.reveal() { Err(Flaw::ScalarOutOfRange) } else { Ok(()) }
    }

    fn check_point(point: &[u8; 97]) -> Result<(), Flaw> {
        parse(point).map(drop).ok_or(Flaw::NotOnCurve)
    }

    fn multiply_base(scalar: &[u8; 48], point: &mut [u8; 97]) {
        #[cfg(feature = "aws-lc-rs")]
        Key::new(&agreement::ECDH_P384, scalar).multiply_base(point);
        #[cfg(not(feature = "aws-lc-rs"))]
        {
            let multiple = super::comb_384::multiply_generator(scalar).to_affine();
            point[0] = UNCOMPRESSED;
            point[1..49].copy_from_slice(&multiple.x());
            point[49..].copy_from_slice(&multiple.y());
        }
    }

    fn multiply(scalar: &[u8; 48], point: &[u8; 97], product: &mut [u8; 48]) {
        #[cfg(feature = "aws-lc-rs")]
        Key::new(&agreement::ECDH_P384, scalar).multiply(point, product);
        #[cfg(not(feature = "aws-lc-rs"))]
        {
            let point =
                p384::ProjectivePoint::from(parse(point).expect("the key types check each point"));
            *product = (point * scalar_or_zero(scalar)).to_affine().x().into();
        }
    }

    #[cfg(feature = "aws-lc-rs")]
    fn multiply_both(
        scalar: &[u8; 48],
        theirs: &[u8; 97],
        ours: &mut [u8; 97],
        product: &mut [u8; 48],
    ) {
        let key = Key::new(&agreement::ECDH_P384, scalar);
        key.multiply_base(ours);
        key.multiply(theirs, product);
    }
}

/// Zero stands for a number that is not below the group's order.
fn scalar_or_zero(bytes: &[u8; 48]) -> Scalar {
    Scalar::from_repr((*bytes).into()).unwrap_or(Scalar::ZERO)
}

fn parse([form, coordinates @ ..]: &[u8; 97]) -> Option<AffinePoint> {
    let [x, y]: &[[u8; 48]; 2] = bytemuck::must_cast_ref(coordinates);
    AffinePoint::from_coordinates(x.into(), y.into())
        .into_option()
        .filter(|_| *form == UNCOMPRESSED)
}
