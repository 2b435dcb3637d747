//! The traits that keys, states and messages all implement in one way.

/// Implements a `Debug` that shows the type and nothing of the value.
macro_rules! debug_by_name {
    ($name:ident $(<$($set:ident: $bound:ident),+>)?) => {
        impl$(<$($set: $bound),+>)? core::fmt::Debug for $name$(<$($set),+>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Redacts a secret's `Debug`, and declares that its fields wipe themselves.
macro_rules! secret_type {
    ($name:ident $(<$($set:ident: $bound:ident),+>)?) => {
        debug_by_name!($name$(<$($set: $bound),+>)?);

        impl$(<$($set: $bound),+>)? zeroize::ZeroizeOnDrop for $name$(<$($set),+>)? {}
    };
}

/// Compares a public value by its `as_bytes`, and lends those through `AsRef`.
macro_rules! public_type {
    ($name:ident $(<$($set:ident: $bound:ident),+>)?) => {
        debug_by_name!($name$(<$($set: $bound),+>)?);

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
