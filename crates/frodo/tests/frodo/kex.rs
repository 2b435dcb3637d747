//! The 2016 exchange. Its vectors need given noise, so they are unit tests.

use frodo::EphemeralSecret;
use frodo::kex::*;
use lattice_core::backend::hooks::same_on_each_backend;
use lattice_core::ring::with_chacha20;
use shake::ExtendableOutput;
use testkit::{Replay, from_hex, seeded_rng, sha256_hex};

use crate::message;

#[test]
fn both_sides_agree_and_every_backend_sends_the_same_bytes() {
    fn check<K: KexSet>(sizes: [usize; 2]) {
        assert_eq!([K::ENCAPSULATION_KEY_SIZE, K::CIPHERTEXT_SIZE], sizes);
        let exchange = || {
            let rng = &mut seeded_rng(2);
            let (secret, public) = EphemeralSecret::<K>::generate_with_rng(rng).unwrap();
            let (ciphertext, sent) = public.encapsulate_with_rng(rng).unwrap();
            assert_eq!(secret.decapsulate(&ciphertext), sent);
            sha256_hex([public.as_bytes(), ciphertext.as_bytes(), sent.as_bytes()].concat())
        };
        with_chacha20(|| same_on_each_backend(exchange));
    }
    check::<Challenge>([3888, 3880]);
    check::<Classical>([7120, 7112]);
    check::<Recommended>([11296, 11288]);
    check::<Paranoid>([12976, 12968]);
}

#[test]
fn the_secret_is_the_documented_hash_of_both_messages_and_the_raw_key() {
    let hash = |input: &[u8]| {
        let mut digest = [0; 32];
        shake::Shake256::digest_xof(input, &mut digest);
        digest
    };
    let quarters =
        |message: &[u8]| -> Vec<u8> { message.chunks(message.len() / 4).flat_map(hash).collect() };
    // B' = 0 gives a raw key of zeros, whatever the secret and the hint.
    let ciphertext = [vec![0; 11280], from_hex("0123456789abcdef")].concat();
    let (secret, public) = EphemeralSecret::<Recommended>::generate().unwrap();
    let parts: [&[u8]; 7] = [
        b"Frodo-Recommended",
        b"key",
        &quarters(public.as_bytes()),
        b"",
        &quarters(&ciphertext),
        b"",
        &[0; 32],
    ];
    let expected =
        hash(&parts.map(|part| [&(part.len() as u32).to_be_bytes(), part].concat()).concat());
    assert_eq!(secret.decapsulate(&ciphertext[..].try_into().unwrap()).as_bytes(), expected);
}

#[test]
fn a_cached_matrix_gives_ordinary_fresh_key_pairs() {
    let cached = CachedMatrix::<Recommended>::generate_with_rng(&mut Replay(&[7; 16])).unwrap();
    let (secret, public) = cached.key_pair_with_rng(&mut Replay(&[7; 32])).unwrap();
    let plain = EphemeralSecret::<Recommended>::generate_with_rng(&mut Replay(&[7; 48])).unwrap();
    assert_eq!(public, plain.1);
    assert_ne!(public, cached.key_pair().unwrap().1);
    let (ciphertext, sent) = public.encapsulate().unwrap();
    assert_eq!(secret.decapsulate(&ciphertext), sent);
}

#[test]
fn a_generator_that_fails_at_any_draw_is_an_error() {
    let (_, public) = EphemeralSecret::<Challenge>::generate().unwrap();
    for error in [
        message(EphemeralSecret::<Challenge>::generate_with_rng(&mut Replay(&[]))),
        message(EphemeralSecret::<Challenge>::generate_with_rng(&mut Replay(&[0; 16]))),
        message(CachedMatrix::<Challenge>::generate_with_rng(&mut Replay(&[]))),
        message(public.encapsulate_with_rng(&mut Replay(&[]))),
    ] {
        assert_eq!(error, "the random number generator failed");
    }
}
