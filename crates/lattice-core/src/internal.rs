//! All that only the family's crates may call. It may change in any release, and it panics on a buffer
//! of the wrong size.
//!
//! Each module here has the name of the one that it opens. Rust exports a macro only from the root, so
//! the macros stand there too, under names that only this crate uses.

#[cfg(any(test, feature = "test-hooks"))]
pub mod hooks {
    pub use crate::backend::hooks::{each_backend, portable, same_on_each_backend};
    pub use crate::backend::small_device::imitate;
    pub use crate::hardening::valgrind::{classify, is_tracked};
    #[cfg(any(feature = "matrix", feature = "ring16"))]
    pub use crate::sample::key_streams::with_chacha20;
}

pub mod backend {
    pub use crate::backend::small_device::is_small_device;
}

pub mod error {
    pub use crate::error::{other_set, unknown_set};
}

pub mod hash {
    pub use crate::hash::*;
}

#[cfg(feature = "pkcs8")]
pub mod key_file {
    pub use crate::kem::key_file::*;
}

#[cfg(feature = "matrix")]
pub mod matrix {
    pub use crate::backend::matrix::{MAX_DIMENSION, PublicMatrix, Square, Tall, Wide};
    pub use crate::matrix::blocks::{add, sample, wide_times_tall, wide_times_transposed};
    pub use crate::matrix::packing::{pack, unpack};

    pub mod reconcile {
        pub use crate::matrix::reconcile::*;
    }

    pub mod tiled {
        pub use crate::matrix::tiled::*;
    }
}

pub mod protocol {
    pub use crate::protocol::*;
}

#[cfg(feature = "ring16")]
pub mod ring16 {
    pub use crate::ring16::*;
}

#[cfg(feature = "ring32")]
pub mod ring32 {
    pub use crate::ring32::raw::*;
}

#[cfg(feature = "ring64")]
pub mod ring64 {
    pub use crate::ring64::*;
}

#[cfg(feature = "kem")]
pub mod rust_crypto {
    pub use crate::kem::rust_crypto::*;
}

pub mod sample {
    #[cfg(any(feature = "matrix", feature = "ring16"))]
    pub use crate::sample::key_streams::KeyStreams;
    #[cfg(feature = "sample")]
    pub use crate::sample::noise::{Shape, shape_of};
}

pub mod scheme {
    pub use crate::kem::fingerprint::fingerprint_of;
    pub use crate::kem::scheme::*;
}

pub mod secret {
    pub use bytemuck::Zeroable;
    #[cfg(feature = "getrandom")]
    pub use getrandom::SysRng;
    pub use subtle::{Choice, ConstantTimeEq};
    pub use zeroize::ZeroizeOnDrop;

    pub use crate::hardening::barrier::opaque;
    pub use crate::hardening::stack::{Depths, Scrubber};
    pub use crate::hardening::valgrind::declassify;
    pub use crate::secret::maybe_box::MaybeBox;
    pub use crate::secret::owner::Secret;
    pub use crate::secret::random::Random;
}

#[cfg(feature = "serde")]
pub mod serde {
    pub use crate::serde::*;
}

pub mod stored {
    pub use crate::stored::*;
}

pub use crate::{
    __constant_time_equality as constant_time_equality,
    __impl_rust_crypto_kem as impl_rust_crypto_kem, __kem_set as kem_set,
    __message_type as message_type, __public_type as public_type,
    __redacted_debug as redacted_debug, __reexport_backend as reexport_backend,
    __reexport_key_types as reexport_key_types, __scrubber as scrubber,
    __secret_type as secret_type, __unconfirmed_key as unconfirmed_key,
};
