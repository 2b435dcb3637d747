//! The sets as values.

use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use super::erased::Operations;
use lattice_core::internal::error::unknown_set;

use crate::{CcaSecure, Error, Kem, SetName};

/// A typed set that has a [`Set`]: every KEM of this crate.
///
/// Use it as a bound. Implementing it outside this crate is not supported.
pub trait Member: CcaSecure + 'static {
    /// The same set, as a value.
    const SET: Set;
}

macro_rules! sets {
    ($($alone:ident)+; $($hybrid:ident = $name:literal if $feature:literal,)+) => {
        /// A parameter set. Each has the name of its type, and a hybrid needs its curve's feature.
        ///
        /// It prints as the set's name. Parsing ignores letter case, `-` and `_`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Set {
            $(
                #[doc = concat!("[`", stringify!($hybrid), "`](crate::hybrid::", stringify!($hybrid), ")")]
                #[cfg(feature = $feature)]
                $hybrid,
            )+
            $(
                #[doc = concat!("[`", stringify!($alone), "`](crate::", stringify!($alone), ")")]
                $alone,
            )+
        }

        /// Each hybrid's name and feature, whether or not that is on.
        const FEATURES: &[(&str, &str)] = &[$(($name, $feature)),+];

        impl Set {
            /// Every set that the features turn on, with the hybrids first.
            pub const ALL: &[Self] = &[$(#[cfg(feature = $feature)] Self::$hybrid,)+ $(Self::$alone),+];

            fn facts(self) -> Facts {
                match self {
                    $(#[cfg(feature = $feature)] Self::$hybrid => {
                        use crate::hybrid::{HybridSet, $hybrid};
                        Facts::of::<$hybrid>(Some($hybrid::HPKE_KEM_ID))
                    })+
                    $(Self::$alone => Facts::of::<crate::$alone>(None),)+
                }
            }

            #[inline]
            pub(super) fn operations(self) -> &'static dyn Operations {
                match self {
                    $(#[cfg(feature = $feature)] Self::$hybrid => &PhantomData::<crate::hybrid::$hybrid>,)+
                    $(Self::$alone => &PhantomData::<crate::$alone>,)+
                }
            }
        }

        $(#[cfg(feature = $feature)]
        impl Member for crate::hybrid::$hybrid {
            const SET: Set = Set::$hybrid;
        })+

        $(impl Member for crate::$alone {
            const SET: Set = Set::$alone;
        })+
    };
}

sets! {
    FrodoKem640Aes FrodoKem640Shake FrodoKem976Aes FrodoKem976Shake FrodoKem1344Aes FrodoKem1344Shake
    EFrodoKem640Aes EFrodoKem640Shake EFrodoKem976Aes EFrodoKem976Shake EFrodoKem1344Aes EFrodoKem1344Shake;
    FrodoKem976AesX25519 = "FrodoKEM976-AES-X25519" if "x25519",
    FrodoKem976ShakeX25519 = "FrodoKEM976-SHAKE-X25519" if "x25519",
    FrodoKem1344AesX448 = "FrodoKEM1344-AES-X448" if "x448",
    FrodoKem1344ShakeX448 = "FrodoKEM1344-SHAKE-X448" if "x448",
    FrodoKem976AesP384 = "FrodoKEM976-AES-P384" if "p384",
    FrodoKem976ShakeP384 = "FrodoKEM976-SHAKE-P384" if "p384",
}

struct Facts {
    name: &'static str,
    ciphertext_size: usize,
    hpke_kem_id: Option<u16>,
}

impl Facts {
    fn of<K: Kem>(hpke_kem_id: Option<u16>) -> Self {
        Self { name: K::NAME, ciphertext_size: K::CIPHERTEXT_SIZE, hpke_kem_id }
    }
}

impl Set {
    /// The name, such as `FrodoKEM976-AES-X25519`.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// Whether the set pairs FrodoKEM with a curve, as it must to encrypt.
    pub fn is_hybrid(self) -> bool {
        self.hpke_kem_id().is_some()
    }

    /// A hybrid's KEM identifier in HPKE. IANA has not registered these.
    pub fn hpke_kem_id(self) -> Option<u16> {
        self.facts().hpke_kem_id
    }

    /// The bytes in a ciphertext.
    pub fn ciphertext_size(self) -> usize {
        self.facts().ciphertext_size
    }

    /// Checks that `bytes` has the form of a ciphertext, with no key.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the set does not allow this encoding.
    #[inline]
    pub fn check_ciphertext(self, bytes: &[u8]) -> Result<(), Error> {
        self.operations().check_ciphertext(bytes)
    }

    /// The set that a stored key names.
    pub(super) fn stored_as(name: SetName) -> Result<Self, Error> {
        Self::find(|known| known.as_bytes() == name.as_bytes())
            .map_err(|error| unknown_set(name, error.turned_off.map(|(_, feature)| feature)))
    }

    fn find(is_named: impl Fn(&str) -> bool) -> Result<Self, ParseSetError> {
        Self::ALL.iter().copied().find(|set| is_named(set.name())).ok_or_else(|| ParseSetError {
            turned_off: FEATURES.iter().copied().find(|(name, _)| is_named(name)),
        })
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Set {
    type Err = ParseSetError;

    fn from_str(typed: &str) -> Result<Self, ParseSetError> {
        // The two specifications put their hyphens in different places.
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        Self::find(|name| letters(name).eq(letters(typed.trim())))
    }
}

/// A name is not that of a [`Set`]. The message lists the sets, or names the feature that is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseSetError {
    turned_off: Option<(&'static str, &'static str)>,
}

impl fmt::Display for ParseSetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, feature)) = self.turned_off {
            return write!(f, "the set {name} needs the feature `{feature}`");
        }
        write!(f, "no set has that name: the sets are {}", Set::ALL[0])?;
        Set::ALL[1..].iter().try_for_each(|set| write!(f, ", {set}"))
    }
}

impl core::error::Error for ParseSetError {}

#[test]
fn the_table_of_features_has_the_hybrids_own_names() {
    for set in Set::ALL {
        assert_eq!(FEATURES.iter().any(|(name, _)| *name == set.name()), set.is_hybrid(), "{set}");
    }
}
