//! The parsers of the documented arithmetic, against a reader that takes one bit at a time.

use lattice_core::Flaw;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::protocol::check_length;
use lattice_core::matrix::Matrix;
use lattice_core::ring32::reconcile::{DingSignal, Encryption, NewHopeHints, Reconciliation};
use lattice_core::ring32::reconcile::{PeikertDoubling, PeikertRounding};
use lattice_core::ring32::{Negacyclic, Poly, PrimeCyclotomic, Ring};

use crate::input::{Input, written};

/// A string of `count` fields, each below `limit`, with zeros to fill the last byte.
struct Format {
    count: usize,
    limit: u64,
    is_highest_bit_first: bool,
}

impl Format {
    fn width(&self) -> usize {
        self.limit.next_power_of_two().ilog2() as usize
    }

    fn size(&self) -> usize {
        (self.count * self.width()).div_ceil(8)
    }

    /// How far up the bit at `position` of the string lies in its group of `size` bits.
    fn shift(&self, position: usize, size: usize) -> usize {
        if self.is_highest_bit_first { size - 1 - position % size } else { position % size }
    }

    /// A valid encoding with a byte or two changed, and now and then of another length.
    fn message(&self, input: &mut Input<'_>) -> Vec<u8> {
        let (width, mut bytes) = (self.width(), vec![0; self.size()]);
        bytes[self.size() - 1] = input.byte();
        let length =
            self.size().saturating_add_signed(input.pick(&[0, 0, 0, 0, 0, -1, 1, isize::MIN]));
        let (place, change) = (input.size(self.size() - 1), input.byte());
        let fields: Vec<u64> = input.values(self.count, self.limit - 1);
        for position in 0..self.count * width {
            let bit = fields[position / width] >> self.shift(position, width) & 1;
            bytes[position / 8] ^= (bit as u8) << self.shift(position, 8);
        }
        bytes[place] ^= change;
        bytes.resize(length, 0);
        bytes.shrink_to_fit();
        bytes
    }

    fn read(&self, bytes: &[u8]) -> Result<Vec<u64>, Flaw> {
        check_length(bytes, self.size())?;
        let (width, mut fields) = (self.width(), vec![0; self.count]);
        let bit = |position: usize| u64::from(bytes[position / 8] >> self.shift(position, 8) & 1);
        for position in 0..self.count * width {
            fields[position / width] |= bit(position) << self.shift(position, width);
        }
        if fields.iter().any(|&field| field >= self.limit) {
            return Err(Flaw::CoefficientOutOfRange);
        }
        if (self.count * width..8 * bytes.len()).any(|position| bit(position) == 1) {
            return Err(Flaw::PaddingBits);
        }
        Ok(fields)
    }
}

fn widened<T: Copy + Into<u64>>(fields: &[T]) -> Vec<u64> {
    fields.iter().map(|&field| field.into()).collect()
}

/// Every width, at a size that leaves a part of a vector and a part of a group.
pub fn matrices(input: &mut Input<'_>) {
    macro_rules! widths {
        ($($bits:literal)+) => { [$(matrix::<$bits>),+] };
    }
    input.pick(&widths!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16))(input);
}

fn matrix<const BITS: usize>(input: &mut Input<'_>) {
    let format = Format { count: 7 * 25, limit: 1 << BITS, is_highest_bit_first: true };
    let bytes = format.message(input);
    let expected = format.read(&bytes);
    each_backend(|| {
        let mut matrix = Matrix::<7, 25, BITS>::zero();
        matrix.set_entries(|_, _| 1);
        let (result, entries) = (matrix.unpack(&bytes), widened(matrix.entries().as_flattened()));
        assert_eq!(result.map(|()| &entries), expected.as_ref().map_err(|flaw| *flaw));
        match result {
            Ok(()) => assert_eq!(written(bytes.len(), |again| matrix.pack(again).unwrap()), bytes),
            Err(_) => assert!(entries.iter().all(|&entry| entry == 1)),
        }
    });
}

pub fn polynomials(input: &mut Input<'_>) {
    let rings = [
        polynomial::<Negacyclic<4, 17>>,
        polynomial::<Negacyclic<256, 3329>>,
        polynomial::<Negacyclic<256, 8380417>>,
        polynomial::<Negacyclic<128, { u32::MAX }>>,
        polynomial::<PrimeCyclotomic<60, 2048>>,
        polynomial::<PrimeCyclotomic<190, 32353>>,
    ];
    input.pick(&rings)(input);
}

fn polynomial<R: Ring>(input: &mut Input<'_>) {
    let format = Format { count: R::DEGREE, limit: R::MODULUS.into(), is_highest_bit_first: false };
    let bytes = format.message(input);
    let expected = format.read(&bytes);
    each_backend(|| {
        let mut poly = Poly::<R>::zero();
        poly.set_coefficients(|_| 1);
        let result = poly.unpack(&bytes);
        assert_eq!(result.map(|()| widened(poly.coefficients())), expected);
        match result {
            Ok(()) => assert_eq!(written(bytes.len(), |again| poly.pack(again).unwrap()), bytes),
            Err(_) => assert!(poly == Poly::zero()),
        }
    });
}

pub fn hints(input: &mut Input<'_>) {
    type Odd = PrimeCyclotomic<190, 32353>;
    let rules = [
        hint::<PeikertRounding<Odd>, 2>,
        hint::<PeikertDoubling<Odd>, 2>,
        hint::<DingSignal<Odd>, 2>,
        hint::<Encryption<Odd>, 32353>,
        hint::<NewHopeHints<Negacyclic<512, 12289>>, 4>,
    ];
    input.pick(&rules)(input);
}

/// A hint has a field below `LIMIT` for each coefficient.
fn hint<Rule: Reconciliation, const LIMIT: u64>(input: &mut Input<'_>) {
    let format = Format { count: Rule::Ring::DEGREE, limit: LIMIT, is_highest_bit_first: false };
    let (bytes, mut poly) = (format.message(input), Poly::zero());
    poly.set_uniform(&input.array());
    let expected = format.read(&bytes).map(drop);
    each_backend(|| {
        assert_eq!(Rule::receive(&poly, &bytes, &mut vec![0; Rule::KEY_SIZE]), expected)
    });
}
