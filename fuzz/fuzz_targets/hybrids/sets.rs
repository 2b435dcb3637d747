//! Public keys and ciphertexts, each of which is FrodoKEM's followed by a point.

use std::sync::LazyLock;

use frodo::hybrid::{FrodoKem976AesP384, FrodoKem976AesX25519, FrodoKem1344AesX448, HybridSet};
use frodo::{Ciphertext, DecapsulationKey, EncapsulationKey};
use frodo_fuzz::{Channel, Outcome, explained};

pub trait Subject: HybridSet {
    /// Made once, because that costs as much as an exchange.
    fn key() -> &'static DecapsulationKey<Self>;

    /// The prime of the curve's field, written as a point is.
    fn prime() -> Vec<u8>;

    /// Whether the curve's own crate can make a secret from `point`, which has the right length.
    fn is_usable(point: &[u8]) -> bool;
}

macro_rules! subject {
    ($set:ty, $prime:expr, |$point:ident| $is_usable:expr) => {
        impl Subject for $set {
            fn key() -> &'static DecapsulationKey<Self> {
                static KEY: LazyLock<DecapsulationKey<$set>> =
                    LazyLock::new(|| DecapsulationKey::from_seed(&[7; 32]).unwrap());
                &KEY
            }

            fn prime() -> Vec<u8> {
                $prime
            }

            fn is_usable($point: &[u8]) -> bool {
                $is_usable
            }
        }
    };
}

subject!(FrodoKem976AesX25519, [&[0xED][..], &[0xFF; 30], &[0x7F]].concat(), |point| {
    x25519_dalek::x25519([7; 32], point.try_into().unwrap()) != [0; 32]
});
subject!(FrodoKem1344AesX448, [&[0xFF; 28][..], &[0xFE], &[0xFF; 27]].concat(), |point| {
    x448::x448_unchecked([7; 56], point.try_into().unwrap()) != [0; 56]
});
subject!(
    FrodoKem976AesP384,
    {
        let prime = [&[0xFF; 31][..], &[0xFE], &[0xFF; 4], &[0; 8], &[0xFF; 4]].concat();
        [&[4][..], &prime, &prime].concat()
    },
    |point| p384::PublicKey::from_sec1_bytes(point).is_ok()
);

/// One more than a little-endian number.
fn successor(mut number: Vec<u8>) -> Vec<u8> {
    let carries = number.iter().take_while(|&&byte| byte == 0xFF).count();
    number[..carries].fill(0);
    number[carries] += 1;
    number
}

/// A key or a ciphertext loads exactly if its point is usable. Most points of small order lie at or
/// beside zero or the prime, so the edits also start there.
pub fn points<K: Subject>(channel: &mut Channel<'_>) -> Outcome {
    let (public, size) = (K::key().encapsulation_key().as_bytes(), K::prime().len());
    let starts =
        [&public[public.len() - size..], &vec![0; size], &K::prime(), &successor(K::prime())];
    let point = channel.carry(0, 1, frodo_fuzz::choose(&starts, channel.seed()));
    let is_usable = point.len() == size && K::is_usable(&point);

    // FrodoKEM takes any bytes of the right length.
    let behind_zeros = |whole: usize| [&vec![0; whole - size][..], &point].concat();
    let key = EncapsulationKey::<K>::from_bytes(&behind_zeros(K::ENCAPSULATION_KEY_SIZE));
    let ciphertext = Ciphertext::<K>::from_bytes(&behind_zeros(K::CIPHERTEXT_SIZE));
    assert_eq!([explained(key).is_some(), explained(ciphertext).is_some()], [is_usable; 2]);
    Some(point)
}

/// Any change changes the secret, even one to a bit that the curve ignores.
pub fn exchange<K: Subject>(channel: &mut Channel<'_>) -> Outcome {
    let ours = K::key().encapsulation_key();
    let public = explained(EncapsulationKey::from_bytes(&channel.carry(0, 2, ours.as_bytes())))?;
    assert_eq!(public.fingerprint() == ours.fingerprint(), channel.is_intact());
    let (ciphertext, sent): (Ciphertext<K>, _) =
        public.encapsulate_with_rng(&mut channel.rng()).unwrap();
    let ciphertext = channel.carry(1, 2, ciphertext.as_bytes());
    let received = K::key().decapsulate(explained(Ciphertext::ref_from_bytes(&ciphertext))?);
    assert_eq!(received == sent, channel.is_intact());
    Some(ciphertext)
}

/// A stored key is any 32 bytes, and prepared keys work as plain ones do.
pub fn stored<K: Subject>(channel: &mut Channel<'_>) -> Outcome {
    let bytes = channel.carry(0, 1, &K::key().to_expanded_bytes());
    let key = explained(DecapsulationKey::<K>::from_expanded_bytes(&bytes));
    assert_eq!(key.is_some(), bytes.len() == 32);
    let key = key?;
    assert_eq!(key.encapsulation_key() == K::key().encapsulation_key(), channel.is_intact());
    let public = key.encapsulation_key().prepare();
    let (ciphertext, sent) = public.encapsulate_with_rng(&mut channel.rng()).unwrap();
    assert!(key.prepare().decapsulate(&ciphertext) == sent && key.decapsulate(&ciphertext) == sent);
    Some(bytes)
}
