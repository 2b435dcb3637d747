//! Bech32 (BIP 173) without its limit on length, in constant time.
//!
//! An identity's digits are its seed, and the `bech32` crate indexes tables by them.

use lattice_core::internal::secret::opaque;
use lattice_core::secret::Mask;

const ALPHABET: [u8; 32] = *b"qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const CHECKSUM_DIGITS: usize = 6;
/// Set beside the value of a character that is a digit.
const VALID: u8 = 32;

const CHARACTERS: Table = Table::new(ALPHABET);
const LETTERS: Table = Table::values_from(b'`');
const NUMERALS: Table = Table::values_from(b' ');

/// Appends the prefix, which is in lower case, then `1`, the payload and the checksum.
pub(crate) fn encode(prefix: &str, payload: &[u8], text: &mut Vec<u8>) {
    text.extend(prefix.bytes().chain(*b"1"));
    let mut checksum = Checksum::new(prefix);
    let mut push = |value| {
        checksum.absorb(value);
        text.push(CHARACTERS.get(value));
    };
    let (bits, count) = regroup::<8, 5>(payload.iter().copied(), &mut push);
    if count > 0 {
        push(bits << (5 - count));
    }
    (0..CHECKSUM_DIGITS).for_each(|_| checksum.absorb(0));
    let values = (0..CHECKSUM_DIGITS).rev().map(|place| ((checksum.0 ^ 1) >> (5 * place)) as u8);
    text.extend(values.map(|value| CHARACTERS.get(value)));
}

/// Appends the payload of the `digits` that follow `prefix` and `1`. Says whether they are sound, and
/// all in the case of the prefix.
#[must_use]
pub(crate) fn decode(prefix: &str, digits: &[u8], payload: &mut Vec<u8>) -> bool {
    let Some((body, end)) = digits.split_last_chunk::<CHECKSUM_DIGITS>() else { return false };
    // Bit 5 tells a letter's case.
    let case = if prefix.contains(|letter: char| letter.is_ascii_uppercase()) { 0 } else { 32 };
    let (mut checksum, mut flaws) = (Checksum::new(prefix), 0);
    let mut read = |&character: &u8| {
        let is_in_32_from = |first: u8| Mask::is_zero(((character ^ first) & !31).into());
        let value = LETTERS.get(character) & is_in_32_from(b'@' + case).bits() as u8
            | NUMERALS.get(character) & is_in_32_from(b' ').bits() as u8;
        flaws |= !value & VALID;
        checksum.absorb(value & 31);
        value & 31
    };
    let (padding, count) = regroup::<5, 8>(body.iter().map(&mut read), |byte| payload.push(byte));
    end.iter().for_each(|digit| _ = read(digit));
    let is_mixed = case == 0 && prefix.contains(|letter: char| letter.is_ascii_lowercase());
    // The caller is told.
    let is_sound = Mask::is_zero(u64::from(checksum.0 ^ 1) | u64::from(flaws | padding)).reveal();
    is_sound && count < 5 && !is_mixed
}

/// Cuts groups of `FROM` bits into groups of `TO`. Returns the bits left over, and their number.
fn regroup<const FROM: u32, const TO: u32>(
    groups: impl Iterator<Item = u8>,
    mut push: impl FnMut(u8),
) -> (u8, u32) {
    let (mut bits, mut count) = (0u32, 0);
    for group in groups {
        (bits, count) = (bits << FROM | u32::from(group), count + FROM);
        while count >= TO {
            count -= TO;
            push((bits >> count) as u8);
            bits &= (1 << count) - 1;
        }
    }
    (bits as u8, count)
}

/// The remainder of the digits so far, as a polynomial over GF(32).
struct Checksum(u32);

impl Checksum {
    fn new(prefix: &str) -> Self {
        let (mut checksum, prefix) =
            (Self(1), prefix.bytes().map(|byte| byte.to_ascii_lowercase()));
        let halves =
            prefix.clone().map(|byte| byte >> 5).chain([0]).chain(prefix.map(|byte| byte & 31));
        halves.for_each(|half| checksum.absorb(half));
        checksum
    }

    fn absorb(&mut self, value: u8) {
        const GENERATOR: [u32; 5] = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
        let top = self.0 >> 25;
        self.0 = (self.0 & 0x1ff_ffff) << 5 ^ u32::from(value);
        for (bit, multiple) in GENERATOR.into_iter().enumerate() {
            self.0 ^= multiple & Mask::from_bit((top >> bit & 1).into()).bits() as u32;
        }
    }
}

/// 32 bytes, with bit k of each in word k. A look-up then shifts by its index, and reads no address by it.
struct Table([u32; 8]);

impl Table {
    const fn new(entries: [u8; 32]) -> Self {
        let (mut words, mut place) = ([0; 8], 0);
        while place < 8 * 32 {
            let (index, bit) = (place / 8, place % 8);
            words[bit] |= (entries[index] as u32 >> bit & 1) << index;
            place += 1;
        }
        Self(words)
    }

    /// The values of the 32 characters from `first`, and zero for those that are no digit.
    const fn values_from(first: u8) -> Self {
        let (mut entries, mut value) = ([0; 32], 0);
        while value < 32 {
            if ALPHABET[value] & !31 == first {
                entries[ALPHABET[value] as usize & 31] = VALID | value as u8;
            }
            value += 1;
        }
        Self::new(entries)
    }

    /// Takes the low five bits of `index`.
    fn get(&self, index: u8) -> u8 {
        // Otherwise the compiler tests each bit with `bt`, which Valgrind takes for a look-up.
        let (index, bit) = (index & 31, opaque((1u32 << (index & 31)).into()) as u32);
        self.0.iter().rfold(0, |entry, word| entry << 1 | ((word & bit) >> index) as u8)
    }
}
