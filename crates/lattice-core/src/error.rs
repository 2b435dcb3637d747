//! What can go wrong with a key, a ciphertext or a generator.

use core::fmt;

/// Why a key or ciphertext was refused, or could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input has the wrong length. Often it belongs to another parameter set.
    #[non_exhaustive]
    Length {
        /// The name of the set that was expected.
        set: &'static str,
        /// What was being read.
        item: Item,
        /// The right length in bytes.
        expected: usize,
        /// The length that was given.
        actual: usize,
        /// A related scheme that has this length, if there is one.
        fits: Option<&'static str>,
    },
    /// The input has the right length and invalid content.
    #[non_exhaustive]
    Invalid {
        /// The name of the set that was expected.
        set: &'static str,
        /// What was being read.
        item: Item,
        /// What is wrong with it.
        flaw: Flaw,
    },
    /// A stored key is sound, and belongs to another parameter set.
    #[non_exhaustive]
    OtherSet {
        /// The name of the set that was expected.
        expected: &'static str,
        /// The set that the key names.
        found: SetName,
    },
    /// A reader that takes any set does not have the one that a stored key names.
    #[non_exhaustive]
    UnknownSet {
        /// The set that the key names.
        found: SetName,
        /// The feature that would add it, if there is one.
        feature: Option<&'static str>,
    },
    /// The random number generator failed.
    Random,
}

/// The name of a set, as a stored key gives it. It prints with any unusual byte escaped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SetName {
    length: u8,
    bytes: [u8; Self::LONGEST],
}

impl SetName {
    /// No set of ours has a longer name.
    pub(crate) const LONGEST: usize = 30;

    pub(crate) fn new(name: &[u8]) -> Self {
        let (mut bytes, kept) = ([0; Self::LONGEST], name.len().min(Self::LONGEST));
        bytes[..kept].copy_from_slice(&name[..kept]);
        Self { length: kept as u8, bytes }
    }

    /// The name, or the first 30 bytes of a longer one.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

impl fmt::Display for SetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_bytes().escape_ascii().fmt(f)
    }
}

impl fmt::Debug for SetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

/// The kind of input that an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A public key.
    EncapsulationKey,
    /// A ciphertext.
    Ciphertext,
    /// A private key in seed form.
    Seed,
    /// A private key in expanded form.
    ExpandedKey,
    /// A key as `to_bytes` and serde store it, with its set's name and a check.
    StoredKey,
}

/// What is wrong with a key, a message or a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The length is wrong. Often the input belongs to another protocol, set or step. The KEMs give
    /// this as an error of its own, which names the set.
    #[non_exhaustive]
    Length {
        /// The right length in bytes.
        expected: usize,
        /// The length that was given.
        actual: usize,
    },
    /// A stored form has this version, which this release does not know.
    UnknownVersion(u8),
    /// A coefficient is not below the modulus.
    CoefficientOutOfRange,
    /// The unused bits of a final byte are not zero.
    PaddingBits,
    /// The hash in an expanded key is not the hash of the public key beside it.
    KeyHashMismatch,
    /// The secret in an expanded key does not belong to the public key beside it.
    SecretMismatch,
    /// A hybrid's X25519 or X448 point has small order, so that anyone would know the curve's secret.
    SmallOrderPoint,
    /// A hybrid's P-384 point is not on the curve, or is not in SEC 1's uncompressed form.
    NotOnCurve,
    /// A hybrid's seed gives a P-384 scalar that is zero or not below the group's order. Fewer than
    /// one seed in 2^192 does.
    ScalarOutOfRange,
    /// The text is not 40 hexadecimal digits.
    NotAFingerprint,
    /// A stored key ends too soon.
    CutOff,
    /// A stored key does not match its check, so some byte of it has changed.
    WrongCheck,
    /// A stored key is of this kind, such as "a public key", and another was expected.
    OtherKind(&'static str),
    /// A call that takes the specification's bytes was given a stored key, which `from_bytes` reads.
    Labelled,
    /// A reader that takes any set was given bytes that name none.
    Unlabelled,
}

impl core::error::Error for Flaw {}

/// Refuses `bytes` unless it has the `expected` length.
#[inline]
pub fn check_length(bytes: &[u8], expected: usize) -> Result<(), Flaw> {
    let actual = bytes.len();
    if actual == expected { Ok(()) } else { Err(Flaw::Length { expected, actual }) }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { set, item, expected, actual, fits } => {
                let article = if set.starts_with(['e', 'L']) { "an" } else { "a" };
                write!(f, "{article} {set} {item} is {expected} bytes, got {actual}")?;
                fits.map_or(Ok(()), |other| write!(f, ": that is the length for {other}"))
            }
            Self::Invalid { set, item, flaw } => write!(f, "invalid {set} {item}: {flaw}"),
            Self::OtherSet { expected, found } => {
                write!(f, "the stored key is of the set {found}, not {expected}")
            }
            Self::UnknownSet { found, feature: Some(feature) } => {
                write!(
                    f,
                    "the stored key is of the set {found}, which needs the feature `{feature}`"
                )
            }
            Self::UnknownSet { found, feature: None } => {
                write!(
                    f,
                    "the stored key is of the set {found}, which is not FrodoKEM or one of its hybrids"
                )
            }
            Self::Random => f.write_str("the random number generator failed"),
        }
    }
}

impl core::error::Error for Error {}

/// [`Error::OtherSet`], which no other crate can make.
pub fn other_set(expected: &'static str, found: &str) -> Error {
    Error::OtherSet { expected, found: SetName::new(found.as_bytes()) }
}

/// [`Error::UnknownSet`], likewise.
pub fn unknown_set(found: SetName, feature: Option<&'static str>) -> Error {
    Error::UnknownSet { found, feature }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EncapsulationKey => "public key",
            Self::Ciphertext => "ciphertext",
            Self::Seed => "seed",
            Self::ExpandedKey => "expanded private key",
            Self::StoredKey => "stored key",
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length { expected, actual } => {
                return write!(f, "expected {expected} bytes, got {actual}");
            }
            Self::UnknownVersion(version) => return write!(f, "unknown version {version}"),
            Self::CoefficientOutOfRange => "a coefficient is not below the modulus",
            Self::PaddingBits => "its padding bits are not zero",
            Self::KeyHashMismatch => "its stored hash does not match its public key",
            Self::SecretMismatch => "its secret does not belong to its public key",
            Self::SmallOrderPoint => "its curve point has small order",
            Self::NotOnCurve => "its curve point is not an uncompressed point of the curve",
            Self::ScalarOutOfRange => "the curve scalar that it gives is out of range",
            Self::NotAFingerprint => "a fingerprint is 40 hexadecimal digits",
            Self::CutOff => "it is cut off",
            Self::WrongCheck => "it is damaged, and does not match its check",
            Self::OtherKind(found) => return write!(f, "it holds {found}"),
            Self::Labelled => "it is a stored key, which `from_bytes` reads",
            Self::Unlabelled => "it does not name its set, as the bytes of `to_bytes` do",
        })
    }
}
