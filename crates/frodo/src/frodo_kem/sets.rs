//! The twelve sets, each tied to the algorithms with its own buffer sizes.

use lattice_core::internal::matrix::tiled::{Aes, Generator, Shake};
use lattice_core::internal::scheme::{CcaScheme, ReusableScheme, Scheme, generate_from_seed};
use lattice_core::internal::secret::{Random, Scrubber};
use lattice_core::{Error, Flaw};

use super::encapsulation::{decapsulate, encapsulate};
use super::keys::{self, Secret};
use super::parameters::{LEVEL_640, LEVEL_976, LEVEL_1344, Parameters};
use super::piecewise;
use super::public_key::hash_key;
use super::recipient::{Prepared, with_recipient};

mod private {
    /// The raw operations of the set `K`.
    pub struct Raw<K>(K);
}
use private::Raw;

macro_rules! frodo_kem {
    ($(#[$doc:meta])* $set:ident = $name:literal, $level:ident, $matrix:ident, salted) => {
        frodo_kem!($(#[$doc])* $set = $name, $level, $matrix, true, CcaSecure, Reusable);

        impl ReusableScheme for Raw<$set> {
            type Prepared = Prepared<{ $level.n }>;

            fn prepare(public: &Self::PublicKey, prepared: &mut Self::Prepared) {
                prepared.fill::<$matrix>($set::SET, public);
            }

            fn encapsulate_prepared(
                rng: &mut dyn Random,
                _: &Self::PublicKey,
                prepared: &Self::Prepared,
                ciphertext: &mut Self::Ciphertext,
                shared: &mut Self::SharedSecret,
            ) -> Result<(), Error> {
                prepared.with_recipient(|key| encapsulate($set::SET, rng, key, ciphertext, shared))
            }

            fn decapsulate_prepared(
                secret: &Self::Secret,
                _: &Self::PublicKey,
                prepared: &Self::Prepared,
                ciphertext: &Self::Ciphertext,
                shared: &mut Self::SharedSecret,
            ) {
                prepared.with_recipient(|key| decapsulate($set::SET, secret, key, ciphertext, shared));
            }
        }
    };
    ($(#[$doc:meta])* $set:ident = $name:literal, $level:ident, $matrix:ident, unsalted) => {
        frodo_kem!(
            $(#[$doc])*
            ///
            /// A key may serve for fewer than 256 ciphertexts. Prefer an
            /// [`EphemeralSecret`](crate::EphemeralSecret), which serves for one.
            $set = $name, $level, $matrix, false, CcaSecure
        );
    };
    ($(#[$doc:meta])* $set:ident = $name:literal, $level:ident, $matrix:ident, $salted:literal, $($marker:ident),+) => {
        lattice_core::internal::kem_set! { $(#[$doc])* $set: $($marker),+ = $name, Raw<$set> }

        impl $set {
            #[doc(hidden)]
            pub const LEVEL: crate::Level = $level;

            const SET: &Parameters = &Parameters { level: $level, salted: $salted };
        }

        impl Scheme for Raw<$set> {
            type PublicKey = [u8; $set::SET.public_key_size()];
            type Ciphertext = [u8; $set::SET.ciphertext_size()];
            type SharedSecret = [u8; $set::SET.secret_size()];
            type KeptKey = Self::PublicKey;
            type Secret = Secret<{ $level.n }>;

            // Three matrices of 16n bytes, and the frames of the kernels and of a hybrid.
            const STACK: Scrubber = lattice_core::internal::scrubber!(
                48 * $level.n / 1024 + 16,
                device: piecewise::stack_kib($level.n, $matrix::SEEKS),
                generic: 1
            );

            fn relative_with_length(item: lattice_core::Item, length: usize) -> Option<&'static str> {
                $set::SET.twin_with_ciphertext(length).filter(|_| item == lattice_core::Item::Ciphertext)
            }

            fn generate(
                rng: &mut dyn Random,
                secret: &mut Self::Secret,
                public: &mut Self::PublicKey,
            ) -> Result<(), Error> {
                generate_from_seed::<Self>(rng, secret, public)
            }

            fn encapsulate(
                rng: &mut dyn Random,
                public: &Self::PublicKey,
                ciphertext: &mut Self::Ciphertext,
                shared: &mut Self::SharedSecret,
            ) -> Result<(), Error> {
                let hash = hash_key($set::SET, public);
                with_recipient::<{ $level.n }, $matrix, _>(public, &hash, |key| {
                    encapsulate($set::SET, rng, key, ciphertext, shared)
                })
            }

            fn decapsulate(
                secret: &Self::Secret,
                public: &Self::PublicKey,
                ciphertext: &Self::Ciphertext,
                shared: &mut Self::SharedSecret,
            ) {
                with_recipient::<{ $level.n }, $matrix, _>(public, &secret.key_hash, |key| {
                    decapsulate($set::SET, secret, key, ciphertext, shared);
                });
            }
        }

        impl CcaScheme for Raw<$set> {
            type Seed = [u8; $set::SET.seed_size()];
            type ExpandedKey = [u8; $set::SET.expanded_key_size()];

            const IDENTIFIERS: &[lattice_core::internal::scheme::Identifier] = super::identifiers::IDENTIFIERS;

            fn expand_seed(seed: &Self::Seed, secret: &mut Self::Secret, public: &mut Self::PublicKey) {
                keys::generate::<{ $level.n }, $matrix>($set::SET, seed, secret, public);
            }

            fn export(secret: &Self::Secret, public: &Self::PublicKey, expanded: &mut Self::ExpandedKey) {
                keys::export($set::SET, secret, public, expanded);
            }

            fn import(
                expanded: &Self::ExpandedKey,
                secret: &mut Self::Secret,
                public: &mut Self::PublicKey,
            ) -> Result<(), Flaw> {
                keys::import::<{ $level.n }, $matrix>($set::SET, expanded, secret, public)
            }
        }
    };
}

frodo_kem! {
    /// FrodoKEM-640-AES: NIST category 1, for keys that are kept, with A from AES-128.
    FrodoKem640Aes = "FrodoKEM-640-AES", LEVEL_640, Aes, salted
}

frodo_kem! {
    /// FrodoKEM-640-SHAKE: NIST category 1, for keys that are kept, with A from SHAKE128.
    FrodoKem640Shake = "FrodoKEM-640-SHAKE", LEVEL_640, Shake, salted
}

frodo_kem! {
    /// FrodoKEM-976-AES: NIST category 3, for keys that are kept, with A from AES-128.
    FrodoKem976Aes = "FrodoKEM-976-AES", LEVEL_976, Aes, salted
}

frodo_kem! {
    /// FrodoKEM-976-SHAKE: NIST category 3, for keys that are kept, with A from SHAKE128.
    FrodoKem976Shake = "FrodoKEM-976-SHAKE", LEVEL_976, Shake, salted
}

frodo_kem! {
    /// FrodoKEM-1344-AES: NIST category 5, for keys that are kept, with A from AES-128.
    FrodoKem1344Aes = "FrodoKEM-1344-AES", LEVEL_1344, Aes, salted
}

frodo_kem! {
    /// FrodoKEM-1344-SHAKE: NIST category 5, for keys that are kept, with A from SHAKE128.
    FrodoKem1344Shake = "FrodoKEM-1344-SHAKE", LEVEL_1344, Shake, salted
}

frodo_kem! {
    /// eFrodoKEM-640-AES: NIST category 1, for ephemeral keys, with A from AES-128.
    EFrodoKem640Aes = "eFrodoKEM-640-AES", LEVEL_640, Aes, unsalted
}

frodo_kem! {
    /// eFrodoKEM-640-SHAKE: NIST category 1, for ephemeral keys, with A from SHAKE128.
    EFrodoKem640Shake = "eFrodoKEM-640-SHAKE", LEVEL_640, Shake, unsalted
}

frodo_kem! {
    /// eFrodoKEM-976-AES: NIST category 3, for ephemeral keys, with A from AES-128.
    EFrodoKem976Aes = "eFrodoKEM-976-AES", LEVEL_976, Aes, unsalted
}

frodo_kem! {
    /// eFrodoKEM-976-SHAKE: NIST category 3, for ephemeral keys, with A from SHAKE128.
    EFrodoKem976Shake = "eFrodoKEM-976-SHAKE", LEVEL_976, Shake, unsalted
}

frodo_kem! {
    /// eFrodoKEM-1344-AES: NIST category 5, for ephemeral keys, with A from AES-128.
    EFrodoKem1344Aes = "eFrodoKEM-1344-AES", LEVEL_1344, Aes, unsalted
}

frodo_kem! {
    /// eFrodoKEM-1344-SHAKE: NIST category 5, for ephemeral keys, with A from SHAKE128.
    EFrodoKem1344Shake = "eFrodoKEM-1344-SHAKE", LEVEL_1344, Shake, unsalted
}
