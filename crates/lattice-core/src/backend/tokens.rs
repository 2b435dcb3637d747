//! What the architectures' tokens share: detection that runs once, and the way into a kernel.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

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

/// The features that kernels may use, as the bits that `ask_cpu` gives. They ask often, and one load
/// is cheaper than one for each.
#[inline]
pub(super) fn usable(ask_cpu: fn() -> u8) -> u8 {
    const UNKNOWN: u8 = u8::MAX;
    static DETECTED: AtomicU8 = AtomicU8::new(UNKNOWN);
    let mut features = DETECTED.load(Relaxed);
    if features == UNKNOWN {
        features = ask_cpu();
        DETECTED.store(features, Relaxed);
    }
    #[cfg(any(test, feature = "test-hooks"))]
    let features = features & super::hooks::allowed();
    features
}
