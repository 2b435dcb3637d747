//! Both protocols with the paper's modulus, Gaussian noise and additive mask, for comparison only.
//!
//! **Do not deploy this suite.** Its core-SVP hardness is 95 bits (86 quantum), and its mask lets
//! one run test a password and gain a weak hint about a second.
#![allow(clippy::duplicate_mod, reason = "each interface is compiled again for this `Chosen`")]

#[path = "pak.rs"]
pub mod pak;
#[path = "ppk.rs"]
pub mod ppk;

use crate::suite::Paper as Chosen;
