//! The noise of an eFrodoKEM-976 exchange, worked out from the specification. No key holds the errors
//! or the sender's secret, so they cannot be read from one.

use shake::{ExtendableOutput, Shake256, Update};

const N: usize = 976;
/// Bytes in a message, a rejection secret, a hash or the seed of the noise.
const SECRET: usize = 24;
const TABLE: [u16; 11] =
    [5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766, 32767];

pub fn shake256(parts: &[&[u8]], length: usize) -> Vec<u8> {
    let (mut hash, mut output) = (Shake256::default(), vec![0; length]);
    parts.iter().for_each(|part| hash.update(part));
    hash.finalize_xof_into(&mut output);
    output
}

/// Noise as the random words that it is sampled from, as 16-bit entries and as bytes.
fn forms(domain: u8, seed: &[u8], entries: usize) -> [Vec<u8>; 3] {
    let words = shake256(&[&[domain], seed], 2 * entries);
    let noise = words.as_chunks().0.iter().map(|word| {
        let word = u16::from_le_bytes(*word);
        let size = TABLE.iter().filter(|bound| word >> 1 > **bound).count() as i16;
        if word & 1 == 1 { -size } else { size }
    });
    let wide = noise.clone().flat_map(i16::to_ne_bytes).collect();
    let narrow = noise.map(|entry| entry as u8).collect();
    [words, wide, narrow]
}

/// Both parties' noise in each form, for an exchange that drew `drawn`. It checks the receiver's
/// against the `private_key` in memory, and the sender's seed against the `shared` secret.
pub fn of_exchange(
    drawn: &[u8],
    private_key: &[u8],
    [public_key, ciphertext, shared]: [&[u8]; 3],
) -> Vec<Vec<u8>> {
    let receivers = forms(0x5F, &drawn[SECRET..][..SECRET], 16 * N);
    assert!(receivers[1..].iter().any(|form| probe::find(private_key, &form[..64]).is_some()));

    let message = &drawn[drawn.len() - SECRET..];
    let seeds = shake256(&[&shake256(&[public_key], SECRET), message], 2 * SECRET);
    let (seed, key) = seeds.split_at(SECRET);
    assert_eq!(shake256(&[ciphertext, key], SECRET), shared);
    receivers.into_iter().chain(forms(0x96, seed, 16 * N + 64)).collect()
}
