//! What is known of each code point, and the macro that derives it from the table of groups.

use rustls::crypto::SupportedKxGroup;

use crate::Group;

/// Listed by a client so that it can send a share that no server takes. It never completes.
pub(crate) const BLANK: u16 = 0xFEFD;
/// The password login's groups, which no provider lists.
pub(crate) const PASSWORD_LOGIN: u16 = 0xFEFE;
pub(crate) const WITHDRAWN_PASSWORD_LOGIN: u16 = 0xFEFF;

/// Code points from the TLS registry.
pub(crate) mod registered {
    pub(crate) const SECP256R1: u16 = 0x0017;
    pub(crate) const SECP384R1: u16 = 0x0018;
    pub(crate) const SECP521R1: u16 = 0x0019;
    pub(crate) const X25519: u16 = 0x001D;
    pub(crate) const X448: u16 = 0x001E;
    pub(crate) const X25519MLKEM768: u16 = 0x11EC;
}

/// The post-quantum part of a group, with the NIST level that its authors claim.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scheme {
    Classical,
    FrodoKem(u8),
    MlKem(u8),
    NewHope(u8),
    Unrated,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) code_point: u16,
    pub(crate) name: &'static str,
    pub(crate) scheme: Scheme,
    pub(crate) is_hybrid: bool,
}

pub(super) const fn alone(code_point: u16, name: &'static str, scheme: Scheme) -> Entry {
    Entry { code_point, name, scheme, is_hybrid: false }
}

pub(super) const fn hybrid(code_point: u16, name: &'static str, scheme: Scheme) -> Entry {
    Entry { code_point, name, scheme, is_hybrid: true }
}

/// Under the names that rustls prints.
pub(crate) static STANDARD: &[Entry] = &[
    hybrid(registered::X25519MLKEM768, "X25519MLKEM768", Scheme::MlKem(3)),
    hybrid(0x11EB, "secp256r1MLKEM768", Scheme::MlKem(3)),
    hybrid(0x11ED, "secp384r1MLKEM1024", Scheme::MlKem(5)),
    alone(0x0200, "MLKEM512", Scheme::MlKem(1)),
    alone(0x0201, "MLKEM768", Scheme::MlKem(3)),
    alone(0x0202, "MLKEM1024", Scheme::MlKem(5)),
    alone(registered::SECP256R1, "secp256r1", Scheme::Classical),
    alone(registered::SECP384R1, "secp384r1", Scheme::Classical),
    alone(registered::SECP521R1, "secp521r1", Scheme::Classical),
    alone(registered::X25519, "X25519", Scheme::Classical),
    alone(registered::X448, "X448", Scheme::Classical),
];

pub(super) static RESERVED: &[Entry] = &[
    // It breaks no policy, and a list that is filtered by one must keep it.
    hybrid(BLANK, "BLANK", Scheme::FrodoKem(5)),
    alone(PASSWORD_LOGIN, "PASSWORD_LOGIN", Scheme::Unrated),
    alone(WITHDRAWN_PASSWORD_LOGIN, "WITHDRAWN_PASSWORD_LOGIN", Scheme::Unrated),
];

/// How to make a hybrid from any provider's curve.
pub(crate) struct Recipe {
    pub(crate) code_point: u16,
    pub(crate) curve: u16,
    pub(crate) build: fn(Group) -> Box<dyn SupportedKxGroup>,
}

/// Declares each group's static, and lists it in `ALL`, `READY_MADE` and, if a hybrid, `RECIPES`.
macro_rules! groups {
    (
        hybrid {$(
            $(#[$needs:meta])?
            $hybrid:ident = $hybrid_code:literal, $curve:ident + $hybrid_set:ty, $hybrid_scheme:expr;
        )*}
        pure { $($pure:ident = $pure_code:literal, $pure_set:ty, $pure_scheme:expr;)* }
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
                crate::library::curves::$curve,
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

        /// With those that a feature leaves out.
        static READY_MADE: &[catalogue::Entry] = &[
            $(catalogue::hybrid($hybrid_code, stringify!($hybrid), $hybrid_scheme),)*
            $(catalogue::alone($pure_code, stringify!($pure), $pure_scheme),)*
        ];

        pub(crate) static RECIPES: &[catalogue::Recipe] = &[$(catalogue::Recipe {
            code_point: $hybrid_code,
            curve: catalogue::registered::$curve,
            build: |curve| Box::new(crate::HybridGroup::<$hybrid_set>::new(curve, $hybrid_code)),
        },)*];
    };
}
