use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use testkit::{seeded_rng, to_hex};

use super::*;
use crate::backend::hooks::each_backend;
use crate::backend::ring16::{BLOCK, reduce_unsigned};
use crate::hash::Xof;
use crate::ring16::sample::accept;
use crate::ring16::{Ntt, Poly};
use crate::sample::key_streams::{KeyStreams, with_chacha20};

#[test]
fn binomial_noise_is_a_difference_of_weights() {
    fn check<const K: usize>() {
        let mut bytes =
            pack(2 * K, (0..=2 * K).flat_map(|n| [(1 << n) - 1, -1 << n]).cycle().take(512));
        bytes.extend((0..=u16::MAX).flat_map(u16::to_le_bytes));
        bytes.extend(random_bytes(&mut seeded_rng(0), 1 << 14));
        for bytes in bytes.chunks_exact(512 * K / 4) {
            let weights: Vec<_> =
                unpack(K, bytes).iter().map(|x| i64::from(x.count_ones())).collect();
            let expected: Poly<512> = element(|i| weights[2 * i] - weights[2 * i + 1]);
            each_backend(|| {
                let mut noise = Poly::<512>::zero();
                noise.set_binomial::<K>(bytes);
                assert_eq!(noise.0, expected.0);
            });
        }
    }
    check::<4>();
    check::<8>();
    check::<16>();
    check::<24>();
}

#[test]
fn words_are_scaled_exactly_on_both_sides_of_every_step() {
    let step = |value: u128| (value << 64).div_ceil(Q as u128) as u64;
    let steps = (0..Q as u128).map(step).flat_map(|word| [word, word.wrapping_sub(1)]);
    let words: Vec<_> = steps.cycle().take(25 * 1024).collect();
    each_backend(|| {
        for words in words.chunks(1024) {
            let mut poly = Poly::<1024>::zero();
            poly.set_uniform_from_words(&Vec::from_iter(
                words.iter().flat_map(|x| x.to_le_bytes()),
            ));
            assert!(words.iter().map(|&x| ((u128::from(x) * Q as u128) >> 64) as u16).eq(poly.0.0));
        }
    });
}

fn accepted(bytes: &[u8]) -> Vec<i64> {
    unpack(16, bytes).into_iter().filter(|&word| word < 5 * Q).map(|word| word % Q).collect()
}

#[test]
fn rejection_is_right_for_every_word_and_every_pattern_of_eight() {
    // A block has 84 words. Each of the first 256 repeats one pattern.
    let patterns = (0..256 * 84).map(|i| if (i / 84) >> (i % 84 % 8) & 1 == 1 { i } else { 5 * Q });
    let bytes = pack(16, patterns.chain(0..1 << 16).chain(0..84));
    each_backend(|| {
        for bytes in bytes.as_chunks().0 {
            let mut poly = Poly::<512>::zero();
            let count = accept(bytes, &mut poly.0.0);
            reduce_unsigned(&mut poly.0);
            assert_eq!(values(&poly)[..count], accepted(bytes));
        }
    });
}

#[test]
fn uniform_elements_follow_their_streams() {
    let stream = |parts: &[&[u8]], count| {
        let mut bytes = std::vec![0; 4 * count];
        Xof::Shake128.hash(parts, &mut bytes);
        accepted(&bytes)[..count].to_vec()
    };
    // Found by search: its stream number 5 needs a second block.
    let (mut rare, mut block) = ([0; 32], [0; BLOCK]);
    rare[..8].copy_from_slice(&4_052_579u64.to_le_bytes());
    Xof::Shake128.hash(&[&rare, &[5]], &mut block);
    assert!(accepted(&block).len() < 64);
    for seed in (0..20).map(|byte| [byte; 32]).chain([rare]) {
        let in_blocks: Vec<_> = (0..16).flat_map(|index| stream(&[&seed, &[index]], 64)).collect();
        each_backend(|| {
            let mut a = Ntt::<1024>::zero();
            a.set_uniform(&seed);
            assert_eq!(values(&a), stream(&[&seed], 1024));
            a.set_uniform_in_blocks(&seed, None);
            assert_eq!(values(&a), in_blocks);
        });
    }
}

#[test]
fn the_hook_gives_chacha20() {
    // RFC 8439, appendix A.1, vector 1.
    let mut bytes = [0xFF; 16];
    with_chacha20(|| KeyStreams::new(&[0; 32]).fill(0, &mut bytes));
    assert_eq!(to_hex(bytes), "76b8e0ada0f13d90405d6ae55386bd28");
}

#[test]
fn the_stream_is_aes_in_counter_mode_where_the_cpu_has_it() {
    let key = core::array::from_fn(|index| index as u8);
    each_backend(|| {
        let has_aes = crate::backend::aes_stream::has_aes();
        for nonce in [0, 1, 3 << 56] {
            let mut expected = [0; 4096];
            with_chacha20(|| KeyStreams::new(&key).fill(nonce, &mut expected));
            for (block, counter) in expected.chunks_mut(16).zip(0u64..).filter(|_| has_aes) {
                let position = (counter % 8) | (counter / 8) << 32;
                block.copy_from_slice([position, nonce].map(u64::to_le_bytes).as_flattened());
                Aes256::new(&key.into()).encrypt_block(block.try_into().unwrap());
            }
            for length in [32, 4096] {
                let mut bytes = std::vec![0xFF; length];
                KeyStreams::new(&key).fill(nonce, &mut bytes);
                assert_eq!(bytes, expected[..length]);
            }
            let (mut noise, mut model) = (Poly::<1024>::zero(), Poly::<1024>::zero());
            KeyStreams::new(&key).binomial::<1024, 16>(nonce, &mut noise);
            model.set_binomial::<16>(&expected);
            assert_eq!(noise.0, model.0);
            let (mut noise, mut model) = (Poly::<512>::zero(), Poly::<512>::zero());
            KeyStreams::new(&key).binomial::<512, 24>(nonce, &mut noise);
            model.set_binomial::<24>(&expected[..3072]);
            assert_eq!(noise.0, model.0);
        }
    });
}
