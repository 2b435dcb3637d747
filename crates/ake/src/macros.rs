//! The traits that public keys and messages all implement in one way.

/// Compares a public value by its `as_bytes`, and lends those through `AsRef`.
macro_rules! public_type {
    ($name:ident $(<$($set:ident: $bound:ident),+>)?) => {
        lattice_core::redacted_debug!($name$(<$($set: $bound),+>)?);

        impl$(<$($set: $bound),+>)? AsRef<[u8]> for $name$(<$($set),+>)? {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl$(<$($set: $bound),+>)? PartialEq for $name$(<$($set),+>)? {
            fn eq(&self, other: &Self) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }

        impl$(<$($set: $bound),+>)? Eq for $name$(<$($set),+>)? {}
    };
}

/// Declares a message that has room for `$layout`, and a constant `$size` that says how much that is.
macro_rules! message {
    (
        $(#[$attribute:meta])*
        $name:ident $(<$($set:ident: $bound:ident),+>)?, $size:ident = $layout:ty
    ) => {
        $(#[$attribute])*
        #[derive(Clone)]
        pub struct $name$(<$($set: $bound),+>)?(crate::message::Buffer<$layout>);

        impl$(<$($set: $bound),+>)? $name$(<$($set),+>)? {
            /// The length in bytes, with the longest identity if the message carries one.
            pub const $size: usize = size_of::<$layout>();

            /// The bytes to send.
            pub fn as_bytes(&self) -> &[u8] {
                self.0.as_bytes()
            }

            #[inline(always)]
            fn empty() -> Self {
                Self(crate::message::Buffer::empty())
            }
        }

        public_type!($name$(<$($set: $bound),+>)?);
    };
}
