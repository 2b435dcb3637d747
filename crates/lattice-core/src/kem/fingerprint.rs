//! A short name for a public key.

use core::fmt;
use core::str::FromStr;

use crate::Flaw;
use crate::hash::sha3_256;

const SIZE: usize = 20;

/// A short digest of a public key, for two people to compare.
///
/// A public key with one character changed may still load, and whatever is then encrypted to it is
/// lost. Equal fingerprints show that a key arrived whole and, if they were compared over a channel
/// that both trust, whose it is.
///
/// It prints as ten groups of four hexadecimal digits. Parsing ignores case and white space.
///
/// ```
/// # use lattice_core::Fingerprint;
/// let typed: Fingerprint = "00010203 04050607 08090A0B 0C0D0E0F 10111213".parse()?;
/// assert_eq!(typed.to_string(), "0001 0203 0405 0607 0809 0a0b 0c0d 0e0f 1011 1213");
/// # Ok::<(), lattice_core::Flaw>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; SIZE]);

impl Fingerprint {
    /// The first 20 bytes of SHA3-256 over the length of the set's name as one byte, the name and
    /// the key.
    pub fn as_bytes(&self) -> &[u8; SIZE] {
        &self.0
    }
}

/// The fingerprint of a public key of the set with this name.
pub fn fingerprint_of(set: &str, key: &[u8]) -> Fingerprint {
    let length = u8::try_from(set.len()).expect("a set's name is short");
    let mut digest = [0; 32];
    sha3_256(&[&[length], set.as_bytes(), key], &mut digest);
    Fingerprint(core::array::from_fn(|index| digest[index]))
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, group) in self.0.as_chunks().0.iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(f, "{gap}{:04x}", u16::from_be_bytes(*group))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

impl FromStr for Fingerprint {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Self, Flaw> {
        let mut digits = text.split_whitespace().flat_map(str::chars);
        let mut next = || digits.next()?.to_digit(16);
        let mut bytes = [0; SIZE];
        for byte in &mut bytes {
            let (high, low) = next().zip(next()).ok_or(Flaw::NotAFingerprint)?;
            *byte = (16 * high + low) as u8;
        }
        if digits.next().is_some() { Err(Flaw::NotAFingerprint) } else { Ok(Self(bytes)) }
    }
}
