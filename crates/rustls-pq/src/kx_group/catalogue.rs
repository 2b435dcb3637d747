//! What is derived from the table of groups: statics, names and recipes.

use rustls::crypto::SupportedKxGroup;

/// The password login's groups, which no provider lists.
pub(crate) const WITHDRAWN_PASSWORD_LOGIN: u16 = 0xFEFF;
pub(crate) const PASSWORD_LOGIN: u16 = 0xFEFE;

/// Code points from the TLS registry.
pub(crate) mod registered {
    pub(crate) const SECP256R1: u16 = 0x0017;
    pub(crate) const SECP384R1: u16 = 0x0018;
    pub(crate) const SECP521R1: u16 = 0x0019;
    pub(crate) const X25519: u16 = 0x001D;
    pub(crate) const X25519MLKEM768: u16 = 0x11EC;
    /// ML-KEM-512, 768 and 1024 alone, then with P-256, X25519 and P-384.
    pub(crate) const ML_KEM: [u16; 6] = [0x0200, 0x0201, 0x0202, 0x11EB, X25519MLKEM768, 0x11ED];
}

/// How to make one of the hybrids from any provider's curve.
pub(crate) struct Recipe {
    pub(crate) code_point: u16,
    pub(crate) curve: u16,
    pub(crate) build: fn(&'static dyn SupportedKxGroup) -> Box<dyn SupportedKxGroup>,
}

/// Declares each group's static, and lists it in `ALL`, `NAMES` and, if a hybrid, `RECIPES`.
macro_rules! groups {
    (
        hybrid {$(
            $(#[$needs:meta])? $hybrid:ident = $hybrid_code:literal, $curve:ident + $hybrid_set:ty;
        )*}
        pure { $($pure:ident = $pure_code:literal, $pure_set:ty;)* }
    ) => {
        use rustls::crypto::SupportedKxGroup;

        $(
            #[doc = concat!(
                stringify!($curve), " with [`", stringify!($hybrid_set), "`], at ",
                stringify!($hybrid_code), "."
            )]
            #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
            $(#[$needs])?
            pub static $hybrid: &dyn SupportedKxGroup = &crate::HybridGroup::<$hybrid_set>::new(
                crate::provider::curves::$curve,
                $hybrid_code,
            );
        )*

        $(
            #[doc = concat!("[`", stringify!($pure_set), "`] alone, at ", stringify!($pure_code), ".")]
            pub static $pure: &dyn SupportedKxGroup = &crate::KemGroup::<$pure_set>::new($pure_code);
        )*

        /// Every ready-made group: the hybrids in order of preference, then the KEMs alone.
        pub static ALL: &[&dyn SupportedKxGroup] = &[
            $(#[cfg(any(feature = "aws-lc-rs", feature = "ring"))] $(#[$needs])? $hybrid,)*
            $($pure,)*
        ];

        static NAMES: &[(u16, &str)] =
            &[$(($hybrid_code, stringify!($hybrid)),)* $(($pure_code, stringify!($pure)),)*];

        pub(crate) static RECIPES: &[catalogue::Recipe] = &[$(catalogue::Recipe {
            code_point: $hybrid_code,
            curve: catalogue::registered::$curve,
            build: |curve| Box::new(crate::HybridGroup::<$hybrid_set>::new(curve, $hybrid_code)),
        },)*];
    };
}
