//! How this crate declares its messages.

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
            lattice_core::internal::secret::MaybeBox<crate::message::Buffer<$layout>>,
        );

        impl<$($set: $bound),+> $name<$($set),+> {
            #[doc = size_doc!($size)]
            pub const $size: usize = size_of::<$layout>();

            #[inline(always)]
            fn empty() -> Self {
                Self(lattice_core::internal::secret::MaybeBox::zeroed())
            }
        }

        lattice_core::internal::message_type!([$($set: $bound),+] $name<$($set),+>);
        lattice_core::internal::redacted_debug!($name<$($set: $bound),+>);
    };
}
