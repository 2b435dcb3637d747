//! Links the one operation that `OPERATION` names at build time, or none, so that its size can be read.
//! It is never run.
#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m_rt::entry;
use frodo::{CcaSecure, DecapsulationKey, Held};
use self_test_cortex_m4::generator;
use semihosting::process;

#[entry]
fn main() -> ! {
    link::<frodo::FrodoKem640Aes>();
    link::<frodo::FrodoKem640Shake>();
    link::<newhope::NewHope1024Cca>();
    process::exit(0)
}

#[inline(always)]
fn link<K: CcaSecure>() {
    let wanted = option_env!("OPERATION").and_then(|name| name.strip_prefix(K::NAME));
    let (rng, key) = (&mut generator(1), unknown::<&Held<'_, DecapsulationKey<K>>>);
    match wanted {
        Some(" generate") => {
            keep(DecapsulationKey::<K>::generate_in_with_rng(unknown(), rng));
        }
        Some(" encapsulate") => {
            keep(key().encapsulation_key().encapsulate_into_with_rng(unknown(), rng));
        }
        Some(" load") => keep(DecapsulationKey::<K>::from_bytes_in(unknown(), unknown())),
        Some(" decapsulate") => keep(key().decapsulate(unknown())),
        _ => {}
    }
}

fn unknown<T>() -> T {
    black_box(None).unwrap_or_else(|| process::exit(1))
}

fn keep<T>(result: T) {
    black_box(&result);
}
