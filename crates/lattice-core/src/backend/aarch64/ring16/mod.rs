//! The ring modulo 12289. The arithmetic is the portable code on eight lanes, so only work that moves
//! data between lanes is overridden.

mod lanes;
mod sample;

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::cpu::Neon;
use super::fields::{self, First};
use crate::backend::portable::ring16 as portable;
use crate::backend::ring16::{BLOCK, Kernels, ROOM, Row};

impl Kernels for Neon {
    fn pack<const BITS: usize>(self, values: &[Row], bytes: &mut [u8]) {
        if !fields::serves(BITS) {
            return portable::pack::pack::<BITS>(values, bytes);
        }
        fields::pack::<BITS>(First::LowestBit, must_cast_slice(values), bytes);
    }

    fn unpack<const BITS: usize>(self, bytes: &[u8], values: &mut [Row]) {
        if !fields::serves(BITS) {
            return portable::pack::unpack::<BITS>(bytes, values);
        }
        fields::unpack::<BITS>(First::LowestBit, bytes, must_cast_slice_mut(values));
    }

    fn binomial<const K: usize>(self, bytes: &[u8], values: &mut [Row]) {
        match K {
            8 | 16 => sample::binomial::<K>(bytes, must_cast_slice_mut(values)),
            _ => portable::sample::binomial::<K>(bytes, values),
        }
    }

    fn accept(self, block: &[u8; BLOCK], room: &mut [u16; ROOM]) -> usize {
        sample::accept(block, room)
    }
}
