//! The object identifiers of ISO/IEC 18033-2, which has no 640 set, and those that Botan writes.

use lattice_core::Kem;
use lattice_core::internal::scheme::Identifier;

use super::sets::*;

/// An identifier in Botan's private arc.
macro_rules! botan {
    ($set:ident, $arcs:literal) => {
        Identifier {
            oid: concat!("1.3.6.1.4.1.25258.1.", $arcs),
            set: $set::NAME,
            is_standard: false,
        }
    };
}

macro_rules! identifiers {
    ($($set:ident = $oid:literal,)+) => {
        pub(crate) const IDENTIFIERS: &[Identifier] = &[
            $(Identifier { oid: $oid, set: $set::NAME, is_standard: true },)+
            botan!(FrodoKem640Shake, "14.1"),
            botan!(FrodoKem976Shake, "14.2"),
            botan!(FrodoKem1344Shake, "14.3"),
            botan!(FrodoKem640Aes, "15.1"),
            botan!(FrodoKem976Aes, "15.2"),
            botan!(FrodoKem1344Aes, "15.3"),
            botan!(EFrodoKem640Shake, "16.1"),
            botan!(EFrodoKem976Shake, "16.2"),
            botan!(EFrodoKem1344Shake, "16.3"),
            botan!(EFrodoKem640Aes, "17.1"),
            botan!(EFrodoKem976Aes, "17.2"),
            botan!(EFrodoKem1344Aes, "17.3"),
        ];

        #[cfg(feature = "pkcs8")]
        const _: () = {
            use pkcs8::der::{AnyRef, oid::AssociatedOid};
            use pkcs8::spki::AssociatedAlgorithmIdentifier;
            use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier};

            $(impl AssociatedOid for $set {
                const OID: ObjectIdentifier = ObjectIdentifier::new_unwrap($oid);
            }

            impl AssociatedAlgorithmIdentifier for $set {
                type Params = AnyRef<'static>;

                const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> =
                    lattice_core::EncapsulationKey::<Self>::ALGORITHM_IDENTIFIER;
            }

            impl lattice_core::KeyFileSet for $set {})+
        };
    };
}

identifiers! {
    FrodoKem976Shake = "1.0.18033.2.2.7.1",
    FrodoKem1344Shake = "1.0.18033.2.2.7.2",
    EFrodoKem976Shake = "1.0.18033.2.2.7.3",
    EFrodoKem1344Shake = "1.0.18033.2.2.7.4",
    FrodoKem976Aes = "1.0.18033.2.2.7.5",
    FrodoKem1344Aes = "1.0.18033.2.2.7.6",
    EFrodoKem976Aes = "1.0.18033.2.2.7.7",
    EFrodoKem1344Aes = "1.0.18033.2.2.7.8",
}
