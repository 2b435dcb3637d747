//! The self-test as a WebAssembly module that imports nothing.

use self_test::{HYBRIDS, LARGE, SMALL, run};

/// Runs every check, and counts the failures.
#[unsafe(no_mangle)]
pub extern "C" fn failures() -> u32 {
    run(SMALL.iter().chain(&LARGE).chain(&HYBRIDS), |_| {})
}
