//! FrodoKEM, NewHope and PAK on a Cortex-M4. It has no allocator, so no use of a heap can link.
#![no_std]
#![no_main]

use cortex_m_rt::entry;
use semihosting::{println, process};

#[entry]
fn main() -> ! {
    let failures = self_test::run(&self_test::SMALL, |line| println!("{line}"));
    process::exit(i32::from(failures != 0))
}
