//! The four sets.

use core::fmt::Debug;

use lattice_core::internal::hash::Labelled;
use lattice_core::internal::ring64::{
    NarrowGaussian, RejectionGaussian, Ring64, Ring64Roots, Sigma,
};
use lattice_core::internal::scheme::Bytes;

/// A parameter set. Use it as a bound: only this crate implements it.
pub trait Set: Copy + Debug + Send + Sync + 'static {
    /// The set's name, such as `2-ZZDSD-100`.
    const NAME: &'static str;

    #[doc(hidden)]
    const PARAMETERS: &'static Parameters;
    /// A packed ring element.
    #[doc(hidden)]
    type Element: Bytes;
    /// One bit for each coefficient.
    #[doc(hidden)]
    type Signal: Bytes;
}

/// A set for [`TwoPass`](super::TwoPass).
pub trait TwoPassSet: Set {}

/// A set for [`OnePass`](super::OnePass).
pub trait OnePassSet: Set {}

/// What tells one set from another. The family's estimator reads it; not a stable interface.
pub struct Parameters {
    name: &'static str,
    pub ring: Ring64,
    /// σ1: long-term keys.
    pub key_noise: &'static NarrowGaussian,
    /// σ2: ephemeral keys.
    pub mask_noise: &'static RejectionGaussian,
    /// σ3: the hash d.
    pub challenge_noise: &'static NarrowGaussian,
    /// 2σ2² · ln M, where M is the mean number of tries.
    pub(super) rejection_offset: u64,
}

impl Parameters {
    pub(super) fn hash(&self, label: &str) -> Labelled {
        let mut hash = Labelled::new("zzdsd/v1", label);
        hash.part(self.name.as_bytes());
        hash
    }
}

static SIGMA_3_192: NarrowGaussian = NarrowGaussian::new(Sigma::from_thousandths(3192));
static SIGMA_3_2: NarrowGaussian = NarrowGaussian::new(Sigma::from_thousandths(3200));
static SIGMA_3_397: NarrowGaussian = NarrowGaussian::new(Sigma::from_thousandths(3397));
static SIGMA_31457: RejectionGaussian = RejectionGaussian::new(Sigma::from_thousandths(31_457_280));
static SIGMA_62914: RejectionGaussian = RejectionGaussian::new(Sigma::from_thousandths(62_914_560));
static SIGMA_425396: RejectionGaussian =
    RejectionGaussian::new(Sigma::from_thousandths(425_396_146));

macro_rules! sets {
    ($(
        $(#[$attribute:meta])*
        $set:ident: $kind:ident = $name:literal, n = $n:literal, q = $q:literal,
        [$key:ident, $mask:ident, $challenge:ident], ln_m_in_tenths = $tenths:literal;
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set;

        impl Set for $set {
            const NAME: &'static str = $name;
            const PARAMETERS: &'static Parameters = {
                static TABLES: Ring64Roots<$n> = Ring64Roots::new($q);
                static PARAMETERS: Parameters = Parameters {
                    name: $name,
                    ring: TABLES.ring(),
                    key_noise: &$key,
                    mask_noise: &$mask,
                    challenge_noise: &$challenge,
                    rejection_offset: $mask.sigma().exponent_of($tenths),
                };
                &PARAMETERS
            };
            type Element = [u8; $n / 8 * (u64::ilog2($q) as usize + 1)];
            type Signal = [u8; $n / 8];
        }

        impl $kind for $set {}
    )+};
}

// The paper's M is too small to hide the long-term key. These bring the chance that a try needs a
// larger one down to 2^-100.
sets! {
    /// 2-ZZDSD-100. **Do not deploy**: security is 51 classical and 46 quantum bits by core-SVP.
    /// An honest run fails with probability 2^-70.
    TwoPass100: TwoPassSet = "2-ZZDSD-100", n = 1024, q = 14_186_338_877_441,
        [SIGMA_3_192, SIGMA_62914, SIGMA_3_397], ln_m_in_tenths = 33;

    /// 2-ZZDSD-210. **Do not deploy**: security is 116 classical and 105 quantum bits by core-SVP.
    /// An honest run fails with probability 2^-105.
    TwoPass210: TwoPassSet = "2-ZZDSD-210", n = 2048, q = 1_125_899_906_949_121,
        [SIGMA_3_397, SIGMA_425396, SIGMA_3_397], ln_m_in_tenths = 10;

    /// 1-ZZDSD-81. **A registered sender can extract the receiver's key.** Against anyone else,
    /// security is 37 classical and 34 quantum bits by core-SVP. An honest run fails with
    /// probability 2^-69.
    OnePass81: OnePassSet = "1-ZZDSD-81", n = 512, q = 255_111_169,
        [SIGMA_3_2, SIGMA_31457, SIGMA_3_192], ln_m_in_tenths = 33;

    /// 1-ZZDSD-160. **A registered sender can extract the receiver's key.** Against anyone else,
    /// security is 97 classical and 88 quantum bits by core-SVP. An honest run fails with
    /// probability 2^-70.
    OnePass160: OnePassSet = "1-ZZDSD-160", n = 1024, q = 721_563_649,
        [SIGMA_3_2, SIGMA_62914, SIGMA_3_192], ln_m_in_tenths = 33;
}
