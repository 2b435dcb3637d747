//! NIST's known-answer procedure, with the text hashed as it is written.

use frodo::rand_core::Rng;
use frodo::{CcaSecure, DecapsulationKey};
use sha2::{Digest, Sha256};

use crate::generator::nist;

/// SHA-256 of record 0, or `None` if a step fails or the two sides disagree.
pub(crate) fn first_record<K: CcaSecure>() -> Option<[u8; 32]> {
    let mut seed = core::array::from_fn(|index| index as u8);
    nist(&seed).fill_bytes(&mut seed);
    let mut rng = nist(&seed);

    let key = DecapsulationKey::<K>::generate_with_rng(&mut rng).ok()?;
    let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(&mut rng).ok()?;

    let mut text = Sha256::new_with_prefix("count = 0\n");
    write_line(&mut text, "seed", &seed);
    write_line(&mut text, "pk", key.encapsulation_key().as_bytes());
    write_line(&mut text, "sk", &key.to_expanded_bytes());
    write_line(&mut text, "ct", ciphertext.as_bytes());
    write_line(&mut text, "ss", sent.as_bytes());
    (key.decapsulate(&ciphertext) == sent).then(|| text.finalize().into())
}

fn write_line(text: &mut Sha256, name: &str, value: &[u8]) {
    text.update(name);
    text.update(" = ");
    for byte in value {
        text.update([byte >> 4, byte & 15].map(|digit| b"0123456789ABCDEF"[usize::from(digit)]));
    }
    text.update("\n");
}
