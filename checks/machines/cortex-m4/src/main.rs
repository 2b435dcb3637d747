//! FrodoKEM, NewHope and PAK on a Cortex-M4. It has no allocator, so no use of a heap can link.
#![no_std]
#![no_main]

use cortex_m_rt::entry;
use frodo::rand_core::Rng;
use lattice_core::internal::matrix::PublicMatrix;
use lattice_core::internal::matrix::tiled::{self, Aes, Generator};
use lattice_core::matrix::PublicSeed;
use self_test_cortex_m4::generator;
use semihosting::{println, process};

#[entry]
fn main() -> ! {
    assert_eq!(frodo::backend::name(), "dsp");
    (1..=64).for_each(compare_products);
    println!("SMLAD against the portable product: ok");
    let failures = self_test::run(&self_test::SMALL, |line| println!("{line}"));
    process::exit(i32::from(failures != 0))
}

/// Tiles are multiplied with SMLAD and bands without it. Known answers have only small secrets.
fn compare_products(seed: u32) {
    let (mut rng, mut key) = (generator(seed), [0; 16]);
    rng.fill_bytes(&mut key);
    let secret = [(); 8].map(|()| [(); 64].map(|()| rng.next_u32() as u16));
    let [mut by_tiles, mut by_bands] = [[[0; 8]; 64]; 2];
    tiled::rows_times_transposed(&Aes::new(&PublicSeed(key)), 0, &secret, &mut by_tiles);
    PublicMatrix::Aes(&key).times_transposed(&secret, &mut by_bands);
    assert!(by_tiles == by_bands, "the products differ for seed {seed}");
}
