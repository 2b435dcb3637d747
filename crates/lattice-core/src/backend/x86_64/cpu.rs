//! Which instructions the CPU offers, and the tokens that prove it.

use crate::backend::tokens::usable;

const AVX2: u8 = 1;
/// AVX-512 F and VL, used at up to 256 bits, for Keccak.
const AVX512: u8 = 2;
const AES: u8 = 4;
const VAES: u8 = 8;

#[cfg(any(test, feature = "test-hooks"))]
pub(in crate::backend) const FEATURE_SETS: &[u8] = &[0, AES, AVX2, AVX2 | AES, !AVX512, u8::MAX];

/// Calls a `#[target_feature]` function on the strength of a token:
/// `enter!(aes as AesNi, module::kernel(a, b))`.
macro_rules! enter {
    ($token:ident as Avx2, $($call:tt)+) => { enter_with!($token, $crate::backend::x86_64::cpu::Avx2, "avx2", $($call)+) };
    ($token:ident as AesNi, $($call:tt)+) => { enter_with!($token, $crate::backend::x86_64::cpu::AesNi, "avx2,aes", $($call)+) };
    ($token:ident as Vaes, $($call:tt)+) => { enter_with!($token, $crate::backend::x86_64::cpu::Vaes, "avx2,aes,vaes", $($call)+) };
    ($token:ident as Avx512, $($call:tt)+) => {
        enter_with!($token, $crate::backend::x86_64::cpu::Avx512, "avx2,avx512f,avx512vl", $($call)+)
    };
}

/// The CPU has AVX2. The token also remembers the other features.
#[derive(Clone, Copy)]
pub(in crate::backend) struct Avx2(u8);

/// The CPU has AVX2 and AES-NI.
#[derive(Clone, Copy)]
pub(super) struct AesNi(());

/// The CPU has AVX2, AES-NI and VAES.
#[derive(Clone, Copy)]
pub(super) struct Vaes(());

/// The CPU has AVX2, and AVX-512 F and VL.
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx2 {
    #[inline(always)]
    pub(super) fn aes_ni(self) -> Option<AesNi> {
        (self.0 & AES != 0).then_some(AesNi(()))
    }

    #[inline(always)]
    pub(super) fn vaes(self) -> Option<Vaes> {
        (self.0 & (AES | VAES) == AES | VAES).then_some(Vaes(()))
    }

    #[inline(always)]
    pub(super) fn avx512(self) -> Option<Avx512> {
        (self.0 & AVX512 != 0).then_some(Avx512(()))
    }
}

#[inline]
pub(in crate::backend) fn detect() -> Option<Avx2> {
    let features = usable(ask_cpu);
    (features & AVX2 != 0).then_some(Avx2(features))
}

pub(crate) fn has_aes() -> bool {
    usable(ask_cpu) & AES != 0
}

pub(in crate::backend) fn name() -> &'static str {
    match [AVX2, AES, VAES, AVX512].map(|feature| usable(ask_cpu) & feature != 0) {
        [true, true, true, true] => "avx2+vaes+avx512",
        [true, true, true, false] => "avx2+vaes",
        [true, true, false, true] => "avx2+aes-ni+avx512",
        [true, true, false, false] => "avx2+aes-ni",
        [true, false, _, true] => "avx2+avx512",
        [true, false, _, false] => "avx2",
        [false, true, ..] => "portable+aes-ni",
        [false, false, ..] => "portable",
    }
}

#[cold]
fn ask_cpu() -> u8 {
    cpufeatures::new!(avx2, "avx2");
    cpufeatures::new!(avx512, "avx512f", "avx512vl");
    cpufeatures::new!(aes, "aes");
    cpufeatures::new!(vaes, "vaes");
    let bit = |feature: u8, present: bool| feature * u8::from(present);
    bit(AVX2, avx2::get())
        | bit(AVX512, avx512::get())
        | bit(AES, aes::get())
        | bit(VAES, vaes::get())
}

#[cfg(test)]
mod tests {
    use std::is_x86_feature_detected as detected;

    #[test]
    fn tokens_agree_with_the_standard_library() {
        assert_eq!(super::has_aes(), detected!("aes"));
        assert_eq!(super::detect().is_some(), detected!("avx2"));
        if let Some(cpu) = super::detect() {
            assert_eq!(cpu.avx512().is_some(), detected!("avx512vl"));
            assert_eq!(cpu.aes_ni().is_some(), detected!("aes"));
            assert_eq!(cpu.vaes().is_some(), detected!("aes") && detected!("vaes"));
        }
    }
}
