//! What each scheme crate exports of this one.

/// Re-exports what the user of a scheme crate needs, the same way in each.
#[doc(hidden)]
#[macro_export]
macro_rules! __reexport_key_types {
    () => {
        pub use $crate::{
            CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, EphemeralSecret, Error,
            ExpandedKey, Fingerprint, Flaw, Held, Item, Kem, Reusable, SetName, SharedSecret, Slot,
            StoredKey,
        };
        // The documentation would print `$crate` as it stands.
        #[cfg(feature = "kem")]
        pub use lattice_core::internal::rust_crypto::kem;
        pub use lattice_core::rand_core;
        #[cfg(feature = "pem")]
        pub use $crate::{KeyFileError, LineEnding};
        #[cfg(feature = "alloc")]
        pub use $crate::{PreparedDecapsulationKey, PreparedEncapsulationKey};

        $crate::internal::reexport_backend!();
    };
}

/// Re-exports the one stable item of [`backend`].
#[doc(hidden)]
#[macro_export]
macro_rules! __reexport_backend {
    () => {
        /// Which implementation of the arithmetic runs on this CPU.
        pub mod backend {
            pub use $crate::backend::name;
        }
    };
}
