//! A lane that holds a formula. Each operation prints the definition of a new one.
//!
//! This is the contract of [`Lanes`] and no more. Where the contract leaves a result open, and the
//! backends do differ, the result is a new unknown. So a proof holds for every backend that keeps it.

use std::fmt::{self, Display};
use std::ops::{Add, BitAnd, BitXor, Mul, Shr, Sub};
use std::sync::atomic::{AtomicU16, Ordering};

use bytemuck::{Pod, Zeroable};

use crate::backend::Lanes;

const SORT: &str = "(_ BitVec 16)";

/// The number of a definition.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Term(u16);

/// Must come first: the kernels take `Term::zeroed()` for the number zero.
pub(crate) fn define_zero() {
    assert_eq!(Term::splat(0).0, 0);
}

impl Term {
    fn define(formula: impl Display) -> Self {
        static COUNT: AtomicU16 = AtomicU16::new(0);
        let term = Self(COUNT.fetch_add(1, Ordering::Relaxed));
        println!("(define-fun {term} () {SORT} {formula})");
        term
    }

    /// An unknown that `prove.py` declares.
    pub(crate) fn input(name: &str) -> Self {
        Self::define(name)
    }

    pub(crate) fn name(self, name: &str) {
        println!("(define-fun {name} () {SORT} {self})");
    }

    /// `self` if `operand` is from `least` to `most`, and else any value at all.
    fn provided(self, operand: Self, least: i16, most: i16) -> Self {
        let (least, most) = (Self::splat(least), Self::splat(most));
        println!("(declare-const not_{self} {SORT})");
        let holds = format!("(and (bvsle {least} {operand}) (bvsle {operand} {most}))");
        Self::define(format!("(ite {holds} {self} not_{self})"))
    }
}

impl Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "t{}", self.0)
    }
}

macro_rules! in_smt {
    ($($operator:ident::$method:ident is $function:literal,)+) => {$(
        impl $operator for Term {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self::define(format!("({} {self} {other})", $function))
            }
        }
    )+};
}

in_smt! {
    Add::add is "bvadd",
    Sub::sub is "bvsub",
    Mul::mul is "bvmul",
    BitAnd::bitand is "bvand",
    BitXor::bitxor is "bvxor",
}

impl Shr<i32> for Term {
    type Output = Self;

    fn shr(self, bits: i32) -> Self {
        assert!((0..16).contains(&bits));
        Self::define(format!("(bvashr {self} (_ bv{bits} 16))"))
    }
}

impl Lanes for Term {
    fn splat(value: i16) -> Self {
        Self::define(format!("#x{value:04x}"))
    }

    fn mul_high(self, other: Self) -> Self {
        let [a, b] = [self, other].map(|factor| format!("((_ sign_extend 16) {factor})"));
        let high = Self::define(format!("((_ extract 31 16) (bvmul {a} {b}))"));
        high.provided(other, i16::MIN + 1, i16::MAX)
    }

    fn sign(self) -> Self {
        self >> 15
    }

    fn round_off_12_bits(self) -> Self {
        ((self + Self::splat(1 << 11)) >> 12).provided(self, 1 - (1 << 14), (1 << 14) - 1)
    }

    fn lift_by(self, m: i16) -> Self {
        let lifted =
            Self::define(format!("(ite (bvslt {self} #x0000) {} {self})", self + Self::splat(m)));
        lifted.provided(self, -m, m - 1)
    }

    fn upper(self, _: Self) -> Self {
        panic!("its form is each backend's own, so products are enumerated instead")
    }

    fn interleave(_: [Self; 2], _: usize) -> [Self; 2] {
        panic!("only the NTT moves values between lanes")
    }
}
