//! Which instructions the CPU offers, and the tokens that prove it.

use crate::backend::tokens::usable;

const AVX2: u8 = 1;
/// AVX-512 F and VL.
const AVX512: u8 = 2;
const AES: u8 = 4;
const VAES: u8 = 8;
/// AVX-512 BW and VNNI.
const VNNI: u8 = 16;

#[cfg(any(test, feature = "test-hooks"))]
pub(in crate::backend) const FEATURE_SETS: &[u8] =
    &[0, AES, AVX2, AVX2 | AES, !AVX512, !VNNI, u8::MAX];

/// Calls a `#[target_feature]` function, given a token, its type and the features that it proves.
///
/// It does not compile if the kernel enables any other feature.
macro_rules! enter_with {
    (
        $token:ident, $kind:ty, $features:literal,
        $module:ident::$kernel:ident $(::<$size:ident>)? ($($argument:ident),*)
    ) => {{
        let _: $kind = $token;
        #[target_feature(enable = $features)]
        fn _is_safe_with_those_features $(<const $size: usize>)? () {
            fn any<T>() -> T {
                unreachable!()
            }
            $(let $argument = any();)*
            $module::$kernel $(::<$size>)? ($($argument),*);
        }
        // SAFETY: the token proves the features, and the function above makes the same call with
        // those features and no `unsafe`.
        unsafe { $module::$kernel $(::<$size>)? ($($argument),*) }
    }};
}

/// Calls a `#[target_feature]` function on the strength of a token:
/// `enter!(aes as AesNi, module::kernel(a, b))`.
macro_rules! enter {
    ($token:ident as Avx2, $($call:tt)+) => { enter_with!($token, $crate::backend::x86_64::cpu::Avx2, "avx2", $($call)+) };
    ($token:ident as AesNi, $($call:tt)+) => { enter_with!($token, $crate::backend::x86_64::cpu::AesNi, "avx2,aes", $($call)+) };
    ($token:ident as Vaes, $($call:tt)+) => { enter_with!($token, $crate::backend::x86_64::cpu::Vaes, "avx2,aes,vaes", $($call)+) };
    ($token:ident as Wide512, $($call:tt)+) => {
        enter_with!($token, $crate::backend::x86_64::cpu::Wide512, "avx2,aes,vaes,avx512f,avx512vl,avx512bw,avx512vnni", $($call)+)
    };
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

/// The CPU has all of those, and AVX-512 BW and VNNI. Only this token leads to 512-bit vectors: the
/// CPUs that lower their clock much for them have no VAES.
#[derive(Clone, Copy)]
pub(super) struct Wide512(());

impl From<Vaes> for AesNi {
    #[inline(always)]
    fn from(_: Vaes) -> Self {
        Self(())
    }
}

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

    #[inline(always)]
    pub(super) fn wide_512(self) -> Option<Wide512> {
        const ALL: u8 = AES | VAES | AVX512 | VNNI;
        (self.0 & ALL == ALL).then_some(Wide512(()))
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
    if detect().and_then(Avx2::wide_512).is_some() {
        return "avx2+vaes+avx512+vnni";
    }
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
    cpufeatures::new!(vnni, "avx512bw", "avx512vnni");
    cpufeatures::new!(aes, "aes");
    cpufeatures::new!(vaes, "vaes");
    let bit = |feature: u8, present: bool| feature * u8::from(present);
    bit(AVX2, avx2::get())
        | bit(AVX512, avx512::get())
        | bit(VNNI, vnni::get())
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
            let has_vnni =
                detected!("avx512vl") && detected!("avx512bw") && detected!("avx512vnni");
            assert_eq!(cpu.wide_512().is_some(), cpu.vaes().is_some() && has_vnni);
        }
    }
}
