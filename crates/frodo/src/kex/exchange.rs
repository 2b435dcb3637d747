//! The protocol of the paper's section 3.1, with the reconciliation of section 3.2.
//!
//! Alice sends `seedA || Pack(B)`, and Bob answers `Pack(B') || hint`. The paper calls the hint C.

use lattice_core::Error;
use lattice_core::internal::hash::{Labelled, absorb_long};
use lattice_core::internal::matrix::{
    self, PublicMatrix, Square, Tall, Wide, add, pack, reconcile, unpack,
};
use lattice_core::internal::sample::KeyStreams;
use lattice_core::internal::secret::{Random, declassify};
use lattice_core::secret::Wiped;

use crate::Level;

pub(super) const SEED_A: usize = 16;
/// Bytes in the hint: one bit for each of the 64 entries.
pub(super) const HINT: usize = 8;

/// The reconciled bits, in the first 8B bytes.
pub(super) type RawKey = [u8; 32];

/// Fills its argument with the next noise.
pub(super) type Noise<'a> = &'a mut dyn FnMut(&mut [u16]);

pub(super) fn draw_seed_a(rng: &mut dyn Random) -> Result<[u8; SEED_A], Error> {
    let mut seed_a = [0; SEED_A];
    rng.fill(&mut seed_a)?;
    // The seed is sent in the clear.
    declassify(&mut seed_a);
    Ok(seed_a)
}

/// Runs `run` on noise from 32 fresh bytes. Each matrix gets a stream of its own.
fn with_noise(level: &Level, rng: &mut dyn Random, run: impl FnOnce(Noise)) -> Result<(), Error> {
    let mut key = Wiped::<[u8; 32]>::zeroed();
    rng.fill(&mut *key)?;
    let (stream, mut nonce) = (KeyStreams::new(&key), 0);
    run(&mut |entries| {
        stream.fill(nonce, bytemuck::cast_slice_mut(entries));
        matrix::sample(level.noise, entries);
        nonce += 1;
    });
    Ok(())
}

#[inline(never)]
pub(super) fn generate<const N: usize>(
    level: &Level,
    seed_a: &[u8; SEED_A],
    a: PublicMatrix,
    rng: &mut dyn Random,
    s_transposed: &mut Wide<N>,
    public: &mut [u8],
) -> Result<(), Error> {
    public[..SEED_A].copy_from_slice(seed_a);
    with_noise(level, rng, |noise| offer(level, a, noise, s_transposed, &mut public[SEED_A..]))
}

#[inline(never)]
pub(super) fn encapsulate<const N: usize>(
    level: &Level,
    name: &str,
    rng: &mut dyn Random,
    public: &[u8],
    ciphertext: &mut [u8],
    shared: &mut [u8],
) -> Result<(), Error> {
    let mut key = Wiped::zeroed();
    with_noise(level, rng, |noise| accept::<N>(level, noise, public, ciphertext, &mut key))?;
    hash_transcript(name, public, ciphertext, &key[..8 * level.message_bits], shared);
    Ok(())
}

#[inline(never)]
pub(super) fn decapsulate<const N: usize>(
    level: &Level,
    name: &str,
    s_transposed: &Wide<N>,
    public: &[u8],
    ciphertext: &[u8],
    shared: &mut [u8],
) {
    let mut key = Wiped::zeroed();
    finish(level, s_transposed, ciphertext, &mut key);
    hash_transcript(name, public, ciphertext, &key[..8 * level.message_bits], shared);
}

/// Alice: B = A * S + E.
pub(super) fn offer<const N: usize>(
    level: &Level,
    a: PublicMatrix,
    noise: Noise,
    s_transposed: &mut Wide<N>,
    packed_b: &mut [u8],
) {
    let (mut b, mut e) = (Wiped::<Tall<N>>::zeroed(), Wiped::<Tall<N>>::zeroed());
    noise(s_transposed.as_flattened_mut());
    noise(e.as_flattened_mut());
    a.times_noise_transposed(s_transposed, &mut b);
    add(b.as_flattened_mut(), e.as_flattened());
    pack(level.log_q, b.as_flattened(), packed_b);
}

/// Bob: B' = S' * A + E', and the key and hint of V = S' * B + E''.
pub(super) fn accept<const N: usize>(
    level: &Level,
    noise: Noise,
    public: &[u8],
    ciphertext: &mut [u8],
    key: &mut RawKey,
) {
    let (seed_a, packed_b) = public.split_first_chunk().expect("keys have a fixed size");
    let (packed_b_prime, hint) = ciphertext.split_last_chunk_mut().expect("ciphertexts too");
    // Each large buffer serves twice, which halves the stack.
    let mut s_then_errors = Wiped::<Wide<N>>::zeroed();
    let mut b_then_b_prime = Wiped::<Wide<N>>::zeroed();
    let mut v = Wiped::<Square>::zeroed();

    let s = &mut *s_then_errors;
    noise(s.as_flattened_mut());
    let b: &mut Tall<N> = bytemuck::must_cast_mut(&mut *b_then_b_prime);
    unpack(level.log_q, packed_b, b.as_flattened_mut());
    matrix::wide_times_tall(s, b, &mut v);
    let b_prime = &mut *b_then_b_prime;
    PublicMatrix::Aes(seed_a).left_multiply_noise(s, b_prime);

    let e_prime = s_then_errors.as_flattened_mut();
    noise(e_prime);
    add(b_prime.as_flattened_mut(), e_prime);
    pack(level.log_q, b_prime.as_flattened(), packed_b_prime);

    let e_double_prime = &mut s_then_errors[0][..64];
    noise(e_double_prime);
    add(v.as_flattened_mut(), e_double_prime);
    *hint = round(level, &mut v, key);
}

/// Alice: the key of B' * S, which is close to V.
pub(super) fn finish<const N: usize>(
    level: &Level,
    s_transposed: &Wide<N>,
    ciphertext: &[u8],
    key: &mut RawKey,
) {
    let (packed_b_prime, hint) =
        ciphertext.split_last_chunk().expect("ciphertexts have a fixed size");
    let (mut b_prime, mut near_v) = ([[0; N]; 8], Wiped::<Square>::zeroed());
    unpack(level.log_q, packed_b_prime, b_prime.as_flattened_mut());
    matrix::wide_times_transposed(&b_prime, s_transposed, &mut near_v);
    apply_hint(level, &mut near_v, *hint, key);
}

/// Bob's key: V rounded, in place. Returns the hint, its cross-rounding, lowest bit first.
pub(super) fn round(level: &Level, v: &mut Square, key: &mut RawKey) -> [u8; HINT] {
    let dropped = (level.log_q - level.message_bits) as u32;
    let mut hint = 0;
    for (index, entry) in v.as_flattened_mut().iter_mut().enumerate() {
        hint |= u64::from(reconcile::hint(*entry, dropped)) << index;
        *entry = reconcile::round(*entry, dropped);
    }
    pack(level.message_bits, v.as_flattened(), &mut key[..8 * level.message_bits]);
    hint.to_le_bytes()
}

/// Alice's key: the paper's rec, in place.
pub(super) fn apply_hint(level: &Level, near_v: &mut Square, hint: [u8; HINT], key: &mut RawKey) {
    let dropped = (level.log_q - level.message_bits) as u32;
    for (index, entry) in near_v.as_flattened_mut().iter_mut().enumerate() {
        let bit = (u64::from_le_bytes(hint) >> index) as u16 & 1;
        *entry = reconcile::reconcile(*entry, bit, dropped);
    }
    pack(level.message_bits, near_v.as_flattened(), &mut key[..8 * level.message_bits]);
}

fn hash_transcript(name: &str, public: &[u8], ciphertext: &[u8], key: &[u8], shared: &mut [u8]) {
    let mut hash = Labelled::new(name, "key");
    absorb_long(&mut hash, public);
    absorb_long(&mut hash, ciphertext);
    hash.part(key).squeeze(shared);
}
