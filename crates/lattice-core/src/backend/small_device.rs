//! Whether this is a microcontroller, where the schemes spend some time to save much memory.
//!
//! `build.rs` decides by the target. A test can imitate one on any machine.

/// Whether to take the paths that need the least stack.
#[inline(always)]
pub fn is_small_device() -> bool {
    cfg!(small_device) || is_imitated()
}

#[inline(always)]
fn is_imitated() -> bool {
    #[cfg(any(test, feature = "test-hooks"))]
    return IMITATED.get();
    #[cfg(not(any(test, feature = "test-hooks")))]
    false
}

#[cfg(any(test, feature = "test-hooks"))]
std::thread_local! {
    static IMITATED: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}

/// Runs `run` with this thread on the code of a microcontroller: the portable backend, Keccak in
/// 32-bit words, A from tables, and the paths that need the least stack.
#[cfg(any(test, feature = "test-hooks"))]
pub fn imitate<T>(run: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IMITATED.set(self.0);
        }
    }
    let _restore = Restore(IMITATED.replace(true));
    super::hooks::portable(run)
}
