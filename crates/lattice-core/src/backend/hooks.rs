//! Lets a test run on each backend in one process. A hook can hide a CPU feature, never add one.

use core::cell::Cell;
use core::fmt::Debug;
use std::vec::Vec;

use super::cpu::Features;
pub use super::taint::{classify, is_tracked};

const EVERYTHING: Features = Features(u8::MAX);
const NO_AVX512: Features = Features(!Features::AVX512.0);

std::thread_local! {
    static ALLOWED: Cell<Features> = const { Cell::new(EVERYTHING) };
}

#[inline]
pub(super) fn allowed() -> Features {
    ALLOWED.get()
}

fn restricted<T>(features: Features, run: impl FnOnce() -> T) -> T {
    struct Restore(Features);
    impl Drop for Restore {
        fn drop(&mut self) {
            ALLOWED.set(self.0);
        }
    }
    let _restore = Restore(ALLOWED.replace(features));
    run()
}

/// Runs `run` with this thread on the portable backend.
pub fn portable<T>(run: impl FnOnce() -> T) -> T {
    restricted(Features(0), run)
}

/// Runs `run` with this thread on the best backend that does not use AVX-512.
pub fn without_avx512<T>(run: impl FnOnce() -> T) -> T {
    restricted(NO_AVX512, run)
}

/// Runs `run` with this thread on each backend that the CPU has, the portable one first.
pub fn each_backend(mut run: impl FnMut()) {
    let haswell = Features(Features::AVX2.0 | Features::AES.0);
    let mut seen = Vec::new();
    for features in [Features(0), Features::AES, Features::AVX2, haswell, NO_AVX512, EVERYTHING] {
        restricted(features, || {
            if !seen.contains(&super::name()) {
                seen.push(super::name());
                run();
            }
        });
    }
}

/// Returns what `run` gives on the portable backend, after checking that every backend agrees.
#[track_caller]
pub fn same_on_each_backend<T: PartialEq + Debug>(mut run: impl FnMut() -> T) -> T {
    let mut results = Vec::new();
    each_backend(|| results.push((super::name(), run())));
    let (_, expected) = results.remove(0);
    for (name, result) in results {
        assert_eq!(result, expected, "{name} differs from portable");
    }
    expected
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::name;

    #[test]
    fn the_hooks_reach_the_portable_and_the_best_backend() {
        let mut names = Vec::new();
        each_backend(|| names.push(name()));
        assert_eq!(names.first(), Some(&"portable"));
        assert_eq!(names.last(), Some(&name()));
        assert_eq!(portable(name), "portable");
    }

    #[cfg(x86_simd)]
    #[test]
    fn detection_agrees_with_the_standard_library() {
        use std::is_x86_feature_detected as detected;
        let present = Features::present();
        assert_eq!(present.has(Features::AVX2), detected!("avx2"));
        assert_eq!(present.has(Features::AVX512), detected!("avx512vl"));
        assert_eq!(present.has(Features::AES), detected!("aes"));
        assert_eq!(present.has(Features::VAES), detected!("vaes"));
    }
}
