//! The library's own source files for the ring modulo 12289, and stand-ins for the little that they import.
#![allow(dead_code, unused_imports, reason = "the files hold more than is proved")]

mod kernels;
mod ring16;
#[path = "../../../../../crates/lattice-core/src/backend/unroll.rs"]
mod unroll;

pub(crate) use kernels::run;
pub(crate) use ring16::lanes::Lanes;

trait Backend: Sized {
    type Lanes: Lanes;

    fn vectorised<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}
