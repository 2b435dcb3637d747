//! The ready-made groups, for a provider's `kx_groups`.
//!
//! FrodoKEM has no registered TLS code points. Its numbers here are those of Open Quantum Safe and
//! Botan; the numbers from 0xFEE0 are this crate's own. A TLS key serves once, so the `EFRODO`
//! groups lose nothing against the salted `FRODO` ones, and more peers have them.
//!
//! The hybrids need the `aws-lc-rs` or the `ring` feature. Those with P-521 need `aws-lc-rs`, and
//! those with X448 need `x448` too.

#[macro_use]
pub(crate) mod catalogue;
pub(crate) mod names;
pub(crate) mod properties;

use catalogue::Scheme::{self, FrodoKem, Unrated};
use frodo::kex::{Paranoid, Recommended};
use frodo::{
    EFrodoKem640Aes, EFrodoKem640Shake, EFrodoKem976Aes, EFrodoKem976Shake, EFrodoKem1344Aes,
    EFrodoKem1344Shake, FrodoKem640Aes, FrodoKem640Shake, FrodoKem976Aes, FrodoKem976Shake,
    FrodoKem1344Aes, FrodoKem1344Shake,
};
pub use names::{by_name, name_of, register};
use newhope::{NewHope, NewHope1024Cca};
pub use properties::{is_frodokem, is_hybrid, level};

groups! {
    // In the order in which the providers offer them.
    hybrid {
        SECP384R1_EFRODO976_AES = 0xFE07, SECP384R1 + EFrodoKem976Aes, FrodoKem(3);
        SECP384R1_EFRODO976_SHAKE = 0xFE0A, SECP384R1 + EFrodoKem976Shake, FrodoKem(3);
        SECP384R1_FRODO976_AES = 0xFE2A, SECP384R1 + FrodoKem976Aes, FrodoKem(3);
        SECP384R1_FRODO976_SHAKE = 0xFE2D, SECP384R1 + FrodoKem976Shake, FrodoKem(3);
        #[cfg(feature = "aws-lc-rs")]
        SECP521R1_EFRODO1344_AES = 0xFE0D, SECP521R1 + EFrodoKem1344Aes, FrodoKem(5);
        #[cfg(feature = "aws-lc-rs")]
        SECP521R1_EFRODO1344_SHAKE = 0xFE0F, SECP521R1 + EFrodoKem1344Shake, FrodoKem(5);
        #[cfg(feature = "aws-lc-rs")]
        SECP521R1_FRODO1344_AES = 0xFE30, SECP521R1 + FrodoKem1344Aes, FrodoKem(5);
        #[cfg(feature = "aws-lc-rs")]
        SECP521R1_FRODO1344_SHAKE = 0xFE32, SECP521R1 + FrodoKem1344Shake, FrodoKem(5);
        #[cfg(feature = "x448")]
        X448_EFRODO976_AES = 0xFE08, X448 + EFrodoKem976Aes, FrodoKem(3);
        #[cfg(feature = "x448")]
        X448_EFRODO976_SHAKE = 0xFE0B, X448 + EFrodoKem976Shake, FrodoKem(3);
        #[cfg(feature = "x448")]
        X448_FRODO976_AES = 0xFE2B, X448 + FrodoKem976Aes, FrodoKem(3);
        #[cfg(feature = "x448")]
        X448_FRODO976_SHAKE = 0xFE2E, X448 + FrodoKem976Shake, FrodoKem(3);
        X25519_EFRODO640_AES = 0xFE02, X25519 + EFrodoKem640Aes, FrodoKem(1);
        X25519_EFRODO640_SHAKE = 0xFE05, X25519 + EFrodoKem640Shake, FrodoKem(1);
        X25519_FRODO640_AES = 0xFE25, X25519 + FrodoKem640Aes, FrodoKem(1);
        X25519_FRODO640_SHAKE = 0xFE28, X25519 + FrodoKem640Shake, FrodoKem(1);
        SECP256R1_EFRODO640_AES = 0xFE01, SECP256R1 + EFrodoKem640Aes, FrodoKem(1);
        SECP256R1_EFRODO640_SHAKE = 0xFE04, SECP256R1 + EFrodoKem640Shake, FrodoKem(1);
        SECP256R1_FRODO640_AES = 0xFE24, SECP256R1 + FrodoKem640Aes, FrodoKem(1);
        SECP256R1_FRODO640_SHAKE = 0xFE27, SECP256R1 + FrodoKem640Shake, FrodoKem(1);
        X25519_FRODO_RECOMMENDED = 0xFEE5, X25519 + Recommended, Unrated;
        X25519_FRODO_PARANOID = 0xFEE7, X25519 + Paranoid, Unrated;
        X25519_NEWHOPE = 0xFEE1, X25519 + NewHope, Unrated;
        X25519_NEWHOPE1024_CCA = 0xFEE3, X25519 + NewHope1024Cca, Scheme::NewHope(5);
    }
    pure {
        EFRODO640_AES = 0xFE00, EFrodoKem640Aes, FrodoKem(1);
        EFRODO640_SHAKE = 0xFE03, EFrodoKem640Shake, FrodoKem(1);
        EFRODO976_AES = 0xFE06, EFrodoKem976Aes, FrodoKem(3);
        EFRODO976_SHAKE = 0xFE09, EFrodoKem976Shake, FrodoKem(3);
        EFRODO1344_AES = 0xFE0C, EFrodoKem1344Aes, FrodoKem(5);
        EFRODO1344_SHAKE = 0xFE0E, EFrodoKem1344Shake, FrodoKem(5);
        FRODO640_AES = 0xFE23, FrodoKem640Aes, FrodoKem(1);
        FRODO640_SHAKE = 0xFE26, FrodoKem640Shake, FrodoKem(1);
        FRODO976_AES = 0xFE29, FrodoKem976Aes, FrodoKem(3);
        FRODO976_SHAKE = 0xFE2C, FrodoKem976Shake, FrodoKem(3);
        FRODO1344_AES = 0xFE2F, FrodoKem1344Aes, FrodoKem(5);
        FRODO1344_SHAKE = 0xFE31, FrodoKem1344Shake, FrodoKem(5);
        FRODO_RECOMMENDED = 0xFEE4, Recommended, Unrated;
        FRODO_PARANOID = 0xFEE6, Paranoid, Unrated;
        NEWHOPE = 0xFEE0, NewHope, Unrated;
        NEWHOPE1024_CCA = 0xFEE2, NewHope1024Cca, Scheme::NewHope(5);
    }
}
