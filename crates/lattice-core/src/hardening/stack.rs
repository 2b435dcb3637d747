//! Clears the stack and the vector registers after an operation on secrets.
//!
//! Wiping a buffer does not reach what the compiler copied from it: spilled registers, temporaries
//! and moved values. Those lie in the operation's dead frames, which one frame of zeros covers.

use super::registers::clear_vector_registers;
use super::steady_timing::SteadyTiming;

/// A [`Scrubber`] for operations that use so many KiB of stack in an optimised build. It takes
/// another figure for a microcontroller, and one for a debug build that needs more than most.
///
/// No program can ask how deep a call went, so the figures are measured: `checks/run memory` fails if
/// an operation leaves anything secret below them, and `checks/run cortex-m4` checks a device's.
#[doc(hidden)]
#[macro_export]
macro_rules! __scrubber {
    ($host:expr) => {
        $crate::internal::scrubber!($host, device: $host)
    };
    ($host:expr, device: $device:expr) => {
        $crate::internal::scrubber!($host, device: $device, debug: $crate::internal::secret::Scrubber::DEBUG_KIB)
    };
    ($host:expr, device: $device:expr, debug: $debug:expr) => {
        $crate::internal::secret::Scrubber::of::<{ $crate::internal::secret::Scrubber::bytes($host, $device, $debug) }>()
    };
}

/// Clears a fixed amount of stack after an operation.
#[derive(Clone, Copy)]
pub struct Scrubber(fn());

impl Scrubber {
    /// For an operation that only copies, draws, compares or hashes.
    pub const SHALLOW: Self = crate::__scrubber!(4, device: 2);

    /// Enough for FrodoKEM-1344-SHAKE without optimisation.
    pub const DEBUG_KIB: usize = 320;

    /// Picks the figure for this build.
    pub const fn bytes(host_kib: usize, device_kib: usize, debug_kib: usize) -> usize {
        1024 * if cfg!(small_device) {
            device_kib
        // A debug build may optimise this crate, and still compile its generic code in one that it
        // does not optimise.
        } else if cfg!(any(unoptimised, debug_assertions)) {
            debug_kib
        // Optimising for size gives larger frames.
        } else if cfg!(less_optimised) {
            host_kib + host_kib / 4 + 2
        } else {
            host_kib
        }
    }

    /// Clears exactly that many bytes.
    pub const fn of<const BYTES: usize>() -> Self {
        Self(zeroize::zeroize_stack::<BYTES>)
    }

    /// Runs `operation` with the CPU set to steady timing. Then it clears the stack below the caller's
    /// frame and the vector registers, after a panic too.
    ///
    /// What `operation` captures or returns passes through the caller's frame, and so do the unused
    /// bytes of an enum. So lend it secrets and buffers, and have it return only small results.
    #[inline(always)]
    pub fn run<T>(self, operation: impl FnOnce() -> T) -> T {
        let _guard = Guard { clear_stack: self.0, _timing: SteadyTiming::begin() };
        in_own_frame(operation)
    }
}

struct Guard {
    clear_stack: fn(),
    _timing: SteadyTiming,
}

impl Drop for Guard {
    #[inline(always)]
    fn drop(&mut self) {
        clear_vector_registers();
        (self.clear_stack)();
    }
}

#[inline(never)]
fn in_own_frame<T>(operation: impl FnOnce() -> T) -> T {
    operation()
}
