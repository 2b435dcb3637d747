//! The samplers that take at most 32 random bits for a sample.

use frodo::kex::{Challenge, Classical, Paranoid, Recommended};
use frodo::{FrodoKem640Aes, FrodoKem976Aes, FrodoKem1344Aes};
use lattice_core::internal::matrix;
use lattice_core::internal::ring16::{Poly, Q};
use lattice_core::internal::sample::shape_of;
use lattice_core::sample::Noise;

use crate::on_both_backends;

pub(crate) fn check() {
    tables();
    short_binomials();
    long_binomials();
}

fn tables() {
    let kems = [FrodoKem640Aes::LEVEL, FrodoKem976Aes::LEVEL, FrodoKem1344Aes::LEVEL];
    let exchanges = [Challenge::LEVEL, Classical::LEVEL, Recommended::LEVEL, Paranoid::LEVEL];
    for table in kems.iter().chain(&exchanges).map(|level| level.noise) {
        let expected = (0..=u16::MAX).map(|word| {
            let magnitude = table.partition_point(|&entry| entry < word / 2) as i16;
            [magnitude, -magnitude][usize::from(word % 2)] as u16
        });
        on_both_backends("Frodo's noise", || {
            let mut words: Vec<_> = (0..=u16::MAX).map(u16::to_le).collect();
            matrix::sample(table, &mut words);
            expected.clone().eq(words)
        });
    }
    println!("Frodo's noise: every word, with each set's table");
}

fn short_binomials() {
    let random: Vec<u8> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
    for k in 1..=8 {
        let weight = |byte: u8| (u32::from(byte) % (1 << k)).count_ones() as i8;
        let expected: Vec<_> =
            random.chunks(2).map(|pair| weight(pair[0]) - weight(pair[1])).collect();
        on_both_backends("Noise::binomial", || {
            let mut samples = vec![0; expected.len()];
            shape_of(&Noise::binomial(k).unwrap()).sample_from(&random, &mut samples);
            samples == expected
        });
    }
    println!("Noise::binomial: every input, for k up to 8");
}

/// NewHope's noise of 2016, where the CPU has no AES.
fn long_binomials() {
    let mut noise = Poly::<1024>::zero();
    for start in (0..=u16::MAX).step_by(1024) {
        let mut pairs: [_; 1024] = std::array::from_fn(|i| [(start + i as u16).to_le(), 0]);
        let less =
            |weight: u16| pairs.map(|[first, _]| (Q + first.count_ones() as u16 - weight) % Q);
        let expected: Vec<_> = (0..=16).map(less).collect();
        for second in 0..=u16::MAX {
            pairs.iter_mut().for_each(|pair| pair[1] = second.to_le());
            on_both_backends("binomial noise", || {
                noise.set_binomial::<16>(bytemuck::bytes_of(&pairs));
                *noise.values() == expected[second.count_ones() as usize]
            });
        }
    }
    println!("Binomial noise modulo 12289: every input, for k = 16");
}
