//! The traits that the protocols' keys and states all implement in one way.

/// Implements a `Debug` that shows the type and nothing of the value.
#[doc(hidden)]
#[macro_export]
macro_rules! __redacted_debug {
    ($name:ident $(<$($set:ident: $bound:ident),+>)?) => {
        impl$(<$($set: $bound),+>)? core::fmt::Debug for $name$(<$($set),+>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Redacts a secret's `Debug`, and declares that its fields wipe themselves.
#[doc(hidden)]
#[macro_export]
macro_rules! __secret_type {
    ($name:ident $(<$($set:ident: $bound:ident),+>)?) => {
        $crate::internal::redacted_debug!($name$(<$($set: $bound),+>)?);

        impl$(<$($set: $bound),+>)? $crate::internal::secret::ZeroizeOnDrop for $name$(<$($set),+>)? {}
    };
}

/// Compares a key's `as_bytes` in constant time.
#[doc(hidden)]
#[macro_export]
macro_rules! __constant_time_equality {
    ($name:ident $(<$set:ident: $bound:ident>)?) => {
        impl$(<$set: $bound>)? $crate::internal::secret::ConstantTimeEq for $name$(<$set>)? {
            fn ct_eq(&self, other: &Self) -> $crate::internal::secret::Choice {
                <[u8] as $crate::internal::secret::ConstantTimeEq>::ct_eq(self.as_bytes(), other.as_bytes())
            }
        }

        impl$(<$set: $bound>)? PartialEq for $name$(<$set>)? {
            fn eq(&self, other: &Self) -> bool {
                // The caller asked for the answer as a `bool`.
                $crate::secret::Mask::equal(self.as_bytes(), other.as_bytes()).reveal()
            }
        }

        impl$(<$set: $bound>)? Eq for $name$(<$set>)? {}
    };
}
