//! How this crate declares its public keys and messages.

/// A public type that has `from_bytes`, with the traits of a KEM's public key.
macro_rules! public_key_type {
    ($name:ident<$set:ident: $bound:ident>) => {
        lattice_core::public_type!([$set: $bound] $name<$set>, Error = crate::Error);
        lattice_core::redacted_debug!($name<$set: $bound>);

        impl<$set: $bound> $name<$set> {
            /// A digest of the key and its set, short enough to read aloud.
            pub fn fingerprint(&self) -> crate::Fingerprint {
                crate::Fingerprint::of($set::NAME, self.as_bytes())
            }
        }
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
        pub struct $name<$($set: $bound $(= $default)?),+>(crate::message::Buffer<$layout>);

        impl<$($set: $bound),+> $name<$($set),+> {
            #[doc = size_doc!($size)]
            pub const $size: usize = size_of::<$layout>();

            #[inline(always)]
            fn empty() -> Self {
                Self(crate::message::Buffer::empty())
            }
        }

        lattice_core::message_type!([$($set: $bound),+] $name<$($set),+>);
        lattice_core::redacted_debug!($name<$($set: $bound),+>);
    };
}

/// Declares a key or a state that can be made in a place, and the struct that holds its fields.
/// That struct has to be `pub`, so use this in a private module.
macro_rules! placeable {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($derive:ident)])?
        $name:ident<$($set:ident: $bound:ident $(= $default:ty)?),+>($contents:ident $fields:tt)
    ) => {
        $(#[doc = $doc])*
        #[derive(bytemuck::TransparentWrapper $(, $derive)?)]
        #[repr(transparent)]
        pub struct $name<$($set: $bound $(= $default)?),+>(pub(crate) $contents<$($set),+>);

        #[derive(bytemuck::Zeroable $(, $derive)?)]
        #[zeroable(bound = "")]
        pub struct $contents<$($set: $bound),+> $fields

        impl<$($set: $bound),+> lattice_core::secret::Placeable for $name<$($set),+> {
            type Contents = $contents<$($set),+>;
        }
    };
}

/// The constructors of a long-term key, from its `draw` and `restore`, which fill a key of zeros.
macro_rules! long_term_key_constructors {
    () => {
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
            mut rng: &mut (impl TryCryptoRng + ?Sized),
        ) -> Result<Self, Error> {
            build_in_place(blank, |key: &mut Self| key.draw(&mut rng))
        }

        /// Makes a fresh key in a [`Place`].
        ///
        /// # Errors
        ///
        /// If the operating system's generator fails.
        #[cfg(feature = "getrandom")]
        pub fn generate_in<'a>(place: impl Place<'a, Self>) -> Result<Held<'a, Self>, Error> {
            Self::generate_in_with_rng(place, &mut lattice_core::secret::SysRng)
        }

        /// Generates in a [`Place`], with the given generator.
        ///
        /// # Errors
        ///
        /// If the generator fails.
        pub fn generate_in_with_rng<'a>(
            place: impl Place<'a, Self>,
            mut rng: &mut (impl TryCryptoRng + ?Sized),
        ) -> Result<Held<'a, Self>, Error> {
            build_in(place, |key| key.draw(&mut rng))
        }

        /// Restores a key from its [`seed`](Self::seed).
        ///
        /// # Errors
        ///
        /// If the length is not that of a seed.
        pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
            build_in_place(blank, |key: &mut Self| key.restore(seed))
        }

        /// Restores a key in a [`Place`].
        ///
        /// # Errors
        ///
        /// If the length is not that of a seed.
        pub fn from_seed_in<'a>(
            place: impl Place<'a, Self>,
            seed: &[u8],
        ) -> Result<Held<'a, Self>, Error> {
            build_in(place, |key| key.restore(seed))
        }
    };
}

/// The constructors of a public key, from its `read`, which fills a key of zeros.
macro_rules! public_key_constructors {
    () => {
        /// Reads what [`as_bytes`](Self::as_bytes) gave.
        ///
        /// # Errors
        ///
        /// If the length is wrong, or the set does not allow this encoding.
        pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
            build_in_place(blank, |key: &mut Self| key.read(bytes))
        }

        /// Reads a key into a [`Place`].
        ///
        /// # Errors
        ///
        /// As for [`Self::from_bytes`].
        pub fn from_bytes_in<'a>(
            place: impl Place<'a, Self>,
            bytes: &[u8],
        ) -> Result<Held<'a, Self>, Error> {
            build_in(place, |key| key.read(bytes))
        }
    };
}
