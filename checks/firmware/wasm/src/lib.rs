//! The self-test as a WebAssembly module, for `run.mjs`.

use self_test::{LARGE, SMALL, run};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn print(text: *const u8, length: usize);
}

/// Runs every check, and counts the failures.
#[unsafe(no_mangle)]
pub extern "C" fn self_test() -> u32 {
    run(SMALL.iter().chain(&LARGE), |line| {
        let line = line.to_string();
        // SAFETY: the host only reads these bytes, and only during the call.
        unsafe { print(line.as_ptr(), line.len()) }
    })
}
