//! The 2016 exchange. Its vectors need given noise, so they are unit tests.

use frodo::kex::*;
use frodo::{EncapsulationKey, EphemeralSecret};
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::hooks::with_chacha20;
use testkit::{NoiseCipher, Replay};

use crate::kex_model::{self, Model};
use crate::message;

/// Checks an honest exchange, and Bob's answer to B = 0. There V is E'' alone, whose signs show in
/// the hint; in an honest exchange E'' seldom changes a bit.
fn matches_the_model<K: KexSet>(model: Model, sizes: [usize; 2]) {
    assert_eq!([K::ENCAPSULATION_KEY_SIZE, K::CIPHERTEXT_SIZE], sizes);
    let random: Vec<u8> = (0..80).collect();
    let (alices, bobs) = random.split_at(48);
    let zero_key = vec![0; sizes[0]];

    let modelled = |cipher| {
        let public = model.offer(cipher, alices);
        let answers = [&public, &zero_key].map(|public| model.accept(cipher, public, bobs));
        (public, answers)
    };
    let answer = |public: &EncapsulationKey<K>| public.encapsulate_with_rng(&mut Replay(bobs));
    let real = || {
        let (secret, public) = EphemeralSecret::generate_with_rng(&mut Replay(alices)).unwrap();
        let answers = [answer(&public), answer(&zero_key[..].try_into().unwrap())];
        let answers = answers.map(Result::unwrap);
        assert_eq!(secret.decapsulate(&answers[0].0), answers[0].1);
        let answers = answers.map(|(sent, key)| [sent.as_bytes(), key.as_bytes()].map(Vec::from));
        (public.as_bytes().to_vec(), answers)
    };

    let expected = NoiseCipher::ALL.map(modelled);
    let cipher_behind = |run| expected.iter().position(|x| *x == run).map(|i| NoiseCipher::ALL[i]);
    assert_eq!(cipher_behind(real()), Some(NoiseCipher::of_this_cpu()), "{}", K::NAME);
    each_backend(|| {
        assert_ne!(cipher_behind(real()), None, "{}", K::NAME);
        assert_eq!(cipher_behind(with_chacha20(real)), Some(NoiseCipher::ChaCha20), "{}", K::NAME);
    });
}

#[test]
fn each_set_sends_the_models_bytes_under_both_noise_ciphers() {
    matches_the_model::<Challenge>(kex_model::CHALLENGE, [3888, 3880]);
    matches_the_model::<Classical>(kex_model::CLASSICAL, [7120, 7112]);
    matches_the_model::<Recommended>(kex_model::RECOMMENDED, [11296, 11288]);
    matches_the_model::<Paranoid>(kex_model::PARANOID, [12976, 12968]);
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
