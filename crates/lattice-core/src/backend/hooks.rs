//! Lets a test run on each backend in one process. A hook can hide a CPU feature, never add one.

use core::cell::Cell;
use core::fmt::Debug;
use std::vec::Vec;

use super::native::FEATURE_SETS;

std::thread_local! {
    static ALLOWED: Cell<u8> = const { Cell::new(u8::MAX) };
}

/// The mask that detection puts over the CPU's features.
#[inline]
#[cfg_attr(not(simd), expect(dead_code, reason = "nothing is detected"))]
pub(super) fn allowed() -> u8 {
    ALLOWED.get()
}

fn restricted<T>(features: u8, run: impl FnOnce() -> T) -> T {
    struct Restore(u8);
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
    restricted(0, run)
}

/// Runs `run` with this thread on each backend that the CPU has, the portable one first.
pub fn each_backend(mut run: impl FnMut()) {
    let mut seen = Vec::new();
    for &features in FEATURE_SETS {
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
}
