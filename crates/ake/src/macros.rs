//! How this crate declares its long-term keys and messages.

/// A public type that has `from_bytes` for `$size` bytes, with the traits of a KEM's public key.
macro_rules! public_key_type {
    ($name:ident<$set:ident: $bound:ident>, $size:expr) => {
        lattice_core::public_type!([$set: $bound] $name<$set>, Error = crate::Error);
        lattice_core::redacted_debug!($name<$set: $bound>);

        impl<$set: $bound> $name<$set> {
            /// A digest of the key and its set, short enough to read aloud.
            pub fn fingerprint(&self) -> crate::Fingerprint {
                crate::Fingerprint::of($set::NAME, self.as_bytes())
            }
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use lattice_core::serde::{self, Deserialize, Deserializer, Serialize, Serializer};

            /// Writes the key with its set's name and a check.
            impl<$set: $bound> Serialize for $name<$set> {
                fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
                    serde::write_public_key($set::NAME, self.as_bytes(), to)
                }
            }

            /// Refuses a key of another set, or a damaged one.
            impl<'de, $set: $bound> Deserialize<'de> for $name<$set> {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    serde::read_public_key($set::NAME, $size, from, Self::from_bytes)
                }
            }
        };
    };
}

macro_rules! size_doc {
    (SIZE) => {
        "The length in bytes."
    };
    (MAX_SIZE) => {
        "The length in bytes with the longest identity."
    };
}

/// Declares a message that has room for `$layout`, and a constant `$size` that says how much that is.
macro_rules! message {
    (
        $(#[$attribute:meta])*
        $name:ident<$($set:ident: $bound:ident $(= $default:ty)?),+>, $size:ident = $layout:ty
    ) => {
        $(#[$attribute])*
        #[derive(Clone)]
        pub struct $name<$($set: $bound $(= $default)?),+>(
            lattice_core::secret::MaybeBox<crate::message::Buffer<$layout>>,
        );

        impl<$($set: $bound),+> $name<$($set),+> {
            #[doc = size_doc!($size)]
            pub const $size: usize = size_of::<$layout>();

            #[inline(always)]
            fn empty() -> Self {
                Self(lattice_core::secret::MaybeBox::zeroed())
            }
        }

        lattice_core::message_type!([$($set: $bound),+] $name<$($set),+>);
        lattice_core::redacted_debug!($name<$($set: $bound),+>);
    };
}

/// The calls of a long-term private key whose seed is a `$seed`. The key supplies `draw`, `expand`
/// and `raw_seed`.
macro_rules! private_key_type {
    ($name:ident<$set:ident: $bound:ident>, $seed:ty) => {
        impl<$set: $bound> $name<$set> {
            const STORED: (lattice_core::stored::Kind, usize) =
                (lattice_core::stored::Kind::Seed, size_of::<$seed>());

            /// Makes a fresh key.
            ///
            /// # Errors
            ///
            /// If the operating system's generator fails.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<Self, Error> {
                Self::generate_with_rng(&mut lattice_core::secret::SysRng)
            }

            /// Generates with the given generator.
            ///
            /// # Errors
            ///
            /// If the generator fails.
            pub fn generate_with_rng(
                mut rng: &mut (impl lattice_core::rand_core::TryCryptoRng + ?Sized),
            ) -> Result<Self, Error> {
                Self::draw(&mut rng)
            }

            /// The bytes to store. They name the set and carry a check, and are as secret as the key.
            #[must_use]
            pub fn to_bytes(&self) -> crate::StoredKey<Self> {
                lattice_core::stored::stored_key($set::NAME, Self::STORED, |body| {
                    body.copy_from_slice(self.raw_seed());
                })
            }

            /// Reads what [`to_bytes`](Self::to_bytes) wrote, or the bare seed that version 0.1 stored.
            ///
            /// # Errors
            ///
            /// If the bytes are of another set, kind of key or version, or were cut off or changed.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                let seed = lattice_core::stored::read_body($set::NAME, Self::STORED, bytes);
                Self::from_seed(seed.map_err(Error::in_key)?)
            }

            /// Derives the key from a [raw seed](Self::raw_seed), for other software and for known
            /// answers. **A seed does not name its set, and using it for two can give the key away.**
            ///
            /// # Errors
            ///
            /// If the length is wrong, or the bytes came from [`to_bytes`](Self::to_bytes).
            pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
                lattice_core::stored::refuse_label(seed).map_err(Error::InvalidKey)?;
                lattice_core::protocol::check_length(seed, size_of::<$seed>())
                    .map_err(Error::InvalidKey)?;
                Self::expand(bytemuck::from_bytes(seed))
            }
        }

        impl<$set: $bound> lattice_core::stored::Storable for $name<$set> {
            type Body = $seed;
        }

        lattice_core::secret_type!($name<$set: $bound>);

        #[cfg(feature = "serde")]
        const _: () = {
            use lattice_core::serde::{self, Deserialize, Deserializer, Serialize, Serializer};

            /// Writes the key's `to_bytes`. The serialiser's own buffers are not wiped.
            impl<$set: $bound> Serialize for $name<$set> {
                fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
                    serde::write_private_key(&self.to_bytes(), to)
                }
            }

            impl<'de, $set: $bound> Deserialize<'de> for $name<$set> {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    serde::read(from, Self::from_bytes)
                }
            }
        };
    };
}
