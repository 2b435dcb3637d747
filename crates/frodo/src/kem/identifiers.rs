//! The object identifiers of ISO/IEC 18033-2, which has no 640 set.

use lattice_core::{Kem, KeyFileSet};
use pkcs8::ObjectIdentifier;
use pkcs8::der::oid::AssociatedOid;

use super::sets::*;

macro_rules! identifiers {
    ($($set:ident = $oid:literal,)+) => {
        const FAMILY: &[(ObjectIdentifier, &str)] = &[$(($set::OID, $set::NAME)),+];

        $(impl AssociatedOid for $set {
            const OID: ObjectIdentifier = ObjectIdentifier::new_unwrap($oid);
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
