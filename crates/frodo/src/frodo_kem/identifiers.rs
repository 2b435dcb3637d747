//! The object identifiers of ISO/IEC 18033-2, which has no 640 set, and those that Botan writes.

use lattice_core::{Kem, KeyFileSet};
use pkcs8::der::AnyRef;
use pkcs8::der::oid::AssociatedOid;
use pkcs8::spki::AssociatedAlgorithmIdentifier;
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier};

use super::sets::*;

/// An identifier in Botan's private arc. We read these, and write only the standard ones.
macro_rules! botan {
    ($set:ident, $arcs:literal) => {
        (ObjectIdentifier::new_unwrap(concat!("1.3.6.1.4.1.25258.1.", $arcs)), $set::NAME)
    };
}

macro_rules! identifiers {
    ($($set:ident = $oid:literal,)+) => {
        const FAMILY: &[(ObjectIdentifier, &str)] = &[
            $(($set::OID, $set::NAME),)+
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

        $(impl AssociatedOid for $set {
            const OID: ObjectIdentifier = ObjectIdentifier::new_unwrap($oid);
        }

        impl AssociatedAlgorithmIdentifier for $set {
            type Params = AnyRef<'static>;

            const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> =
                lattice_core::EncapsulationKey::<Self>::ALGORITHM_IDENTIFIER;
        }

        impl KeyFileSet for $set {
            const FAMILY: &[(ObjectIdentifier, &str)] = FAMILY;
        })+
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
