//! Public bytes that a party sends or hands out: their traits, and the checks on reading them.

use crate::{Error, Flaw};

/// Compares and hashes a public value by its `as_bytes`, and lends those through `AsRef`. Given an
/// error type, it also offers the value's `from_bytes` through `TryFrom`.
///
/// The type's generic parameters come first, in brackets.
#[doc(hidden)]
#[macro_export]
macro_rules! __public_type {
    ([$($generics:tt)*] $type:ty, Error = $error:ty) => {
        $crate::internal::public_type!([$($generics)*] $type);

        impl<$($generics)*> TryFrom<&[u8]> for $type {
            type Error = $error;

            fn try_from(bytes: &[u8]) -> Result<Self, $error> {
                Self::from_bytes(bytes)
            }
        }
    };
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> AsRef<[u8]> for $type {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl<$($generics)*> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }

        impl<$($generics)*> Eq for $type {}

        impl<$($generics)*> core::hash::Hash for $type {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.as_bytes().hash(state);
            }
        }
    };
}

/// Makes a [`public_type`] of a tuple struct around the bytes that one step of a protocol sends.
#[doc(hidden)]
#[macro_export]
macro_rules! __message_type {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $type {
            /// The bytes to send.
            pub fn as_bytes(&self) -> &[u8] {
                self.0.as_slice()
            }
        }

        $crate::internal::public_type!([$($generics)*] $type);
    };
}

/// What a KEM found wrong with its input, if that is what failed.
pub fn flaw_of(error: Error) -> Option<Flaw> {
    match error {
        Error::Length { expected, actual, .. } => Some(Flaw::Length { expected, actual }),
        Error::Invalid { flaw, .. } => Some(flaw),
        Error::OtherSet { .. } | Error::UnknownSet { .. } | Error::Random => None,
    }
}
