//! The six pairs.

use super::HybridSet;
use super::construction::{Framework, Hybrid, Pair};
use super::curves::{self, Curve};
use crate::{CcaSecure, Kem, Reusable};

macro_rules! hybrid {
    ($(#[$doc:meta])* $number:literal: $set:ident = $name:literal, $kem:ident, $curve:ty, $framework:ident) => {
        lattice_core::internal::kem_set! { $(#[$doc])* $set = $name, Hybrid<$set> }

        // Declared apart from the set, which would otherwise have to implement `kem::Kem`.
        impl CcaSecure for $set {}
        impl Reusable for $set {}

        impl HybridSet for $set {
            const HPKE_KEM_ID: u16 = 0xFF00 + $number;
        }

        #[doc(hidden)]
        impl Pair for $set {
            type Kem = <crate::$kem as Kem>::Scheme;
            type Curve = $curve;
            type PublicKey = [u8; crate::$kem::ENCAPSULATION_KEY_SIZE + point_size::<$curve>()];
            type Ciphertext = [u8; crate::$kem::CIPHERTEXT_SIZE + point_size::<$curve>()];

            const LABEL: &'static str = $name;
            const FRAMEWORK: Framework = Framework::$framework;
        }
    };
}

const fn point_size<C: Curve>() -> usize {
    size_of::<C::Point>()
}

#[cfg(feature = "x25519")]
hybrid! {
    /// FrodoKEM-976-AES with X25519. Start with this one.
    1: FrodoKem976AesX25519 = "FrodoKEM976-AES-X25519", FrodoKem976Aes, curves::x25519::X25519, Cg
}

#[cfg(feature = "x25519")]
hybrid! {
    /// FrodoKEM-976-SHAKE with X25519.
    2: FrodoKem976ShakeX25519 = "FrodoKEM976-SHAKE-X25519", FrodoKem976Shake, curves::x25519::X25519, Cg
}

#[cfg(feature = "x448")]
hybrid! {
    /// FrodoKEM-1344-AES with X448.
    3: FrodoKem1344AesX448 = "FrodoKEM1344-AES-X448", FrodoKem1344Aes, curves::x448::X448, Cg
}

#[cfg(feature = "x448")]
hybrid! {
    /// FrodoKEM-1344-SHAKE with X448.
    4: FrodoKem1344ShakeX448 = "FrodoKEM1344-SHAKE-X448", FrodoKem1344Shake, curves::x448::X448, Cg
}

#[cfg(feature = "p384")]
hybrid! {
    /// FrodoKEM-976-AES with P-384. Its secret is a hash over the whole ciphertext and public key.
    5: FrodoKem976AesP384 = "FrodoKEM976-AES-P384", FrodoKem976Aes, curves::p384::P384, Ug
}

#[cfg(feature = "p384")]
hybrid! {
    /// FrodoKEM-976-SHAKE with P-384. Its secret is a hash over the whole ciphertext and public key.
    6: FrodoKem976ShakeP384 = "FrodoKEM976-SHAKE-P384", FrodoKem976Shake, curves::p384::P384, Ug
}
