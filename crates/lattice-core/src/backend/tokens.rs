//! Detection that runs once, for every architecture's tokens.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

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
