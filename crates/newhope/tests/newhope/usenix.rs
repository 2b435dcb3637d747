//! The 2016 exchange under both noise ciphers. The authors' known answers cover ChaCha20 alone.

use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::hooks::with_chacha20;
use newhope::rand_core::Rng;
use newhope::{EphemeralSecret, Kem};
use testkit::{NoiseCipher, Replay, seeded_rng};

use crate::usenix_model::{self, Model};

/// The dither seldom changes a hint, so a wrong one takes many exchanges to show.
const EXCHANGES: u64 = 40;

fn matches_the_model<K: Kem>(model: Model) {
    for seed in 0..EXCHANGES {
        let mut random = [[0; 32]; 3];
        seeded_rng(seed).fill_bytes(random.as_flattened_mut());
        let expected = NoiseCipher::ALL.map(|cipher| (cipher, model.exchange(cipher, &random)));
        let matching_cipher = || {
            let rng = &mut Replay(random.as_flattened());
            let (secret, public) = EphemeralSecret::<K>::generate_with_rng(rng).unwrap();
            let (ciphertext, sent) = public.encapsulate_with_rng(rng).unwrap();
            assert_eq!(secret.decapsulate(&ciphertext), sent);
            let found = [public.as_bytes(), ciphertext.as_bytes(), sent.as_bytes()];
            expected.iter().find(|(_, bytes)| *bytes == found).map(|(cipher, _)| *cipher)
        };
        assert_eq!(matching_cipher(), Some(NoiseCipher::of_this_cpu()), "seed {seed}");
        each_backend(|| {
            assert!(matching_cipher().is_some(), "seed {seed}");
            assert_eq!(with_chacha20(matching_cipher), Some(NoiseCipher::ChaCha20), "seed {seed}");
        });
    }
}

#[test]
fn newhope_sends_the_models_bytes() {
    matches_the_model::<newhope::NewHope>(usenix_model::NEWHOPE);
}

#[cfg(feature = "research")]
#[test]
fn jarjar_sends_the_models_bytes() {
    matches_the_model::<newhope::JarJar>(usenix_model::JARJAR);
}
