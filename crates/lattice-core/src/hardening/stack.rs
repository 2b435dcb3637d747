//! Clears the stack and the vector registers after an operation on secrets.
//!
//! Wiping a buffer does not reach what the compiler copied from it: spilled registers, temporaries
//! and moved values. Those lie in the operation's dead frames, which one frame of zeros covers.

use super::registers::clear_vector_registers;
use super::steady_timing::SteadyTiming;

/// A [`Scrubber`] for operations that use so many KiB of stack in an optimised build. More figures
/// may follow:
///
/// - `device`, for a microcontroller;
/// - `generic`, for what a microcontroller needs beyond that if only the caller's crate is
///   unoptimised. Give it where little of the code is generic, to spare a small stack;
/// - `debug`, for a host's debug build that needs more than most.
///
/// No program can ask how deep a call went, so the figures are measured: `checks/run memory` fails if
/// an operation leaves anything secret below them, and `checks/run cortex-m4` checks a device's.
#[doc(hidden)]
#[macro_export]
macro_rules! __scrubber {
    ($host:expr $(, $name:ident: $kib:expr)*) => {{
        use $crate::internal::secret::{Depths, Scrubber};
        Scrubber::of::<{ Depths { $($name: Some($kib),)* ..Depths::on_host($host) }.bytes() }>()
    }};
}

/// The figures of [`scrubber!`](crate::internal::scrubber), in KiB.
#[expect(missing_docs, reason = "the macro describes them")]
pub struct Depths {
    pub host: usize,
    pub device: Option<usize>,
    pub generic: Option<usize>,
    pub debug: Option<usize>,
}

impl Depths {
    /// Enough for FrodoKEM-1344-SHAKE on a host without optimisation.
    const DEBUG: usize = 320;

    /// Leaves the other figures to their defaults.
    pub const fn on_host(host: usize) -> Self {
        Self { host, device: None, generic: None, debug: None }
    }

    /// Picks the figure for this build.
    pub const fn bytes(self) -> usize {
        // A debug build may optimise this crate, and still compile its generic code in one that it
        // does not optimise.
        let is_debug = cfg!(any(unoptimised, debug_assertions));
        1024 * if cfg!(small_device) {
            let device = if let Some(device) = self.device { device } else { self.host };
            match self.generic {
                _ if !is_debug => device,
                Some(generic) if !cfg!(unoptimised) => device + generic,
                _ => 3 * device + 8,
            }
        } else if is_debug {
            if let Some(debug) = self.debug { debug } else { Self::DEBUG }
        // Optimising for size gives larger frames.
        } else if cfg!(less_optimised) {
            self.host + self.host / 4 + 2
        } else {
            self.host
        }
    }
}

/// Clears a fixed amount of stack after an operation.
#[derive(Clone, Copy)]
pub struct Scrubber(fn());

impl Scrubber {
    /// For an operation that only copies, draws, compares or hashes.
    pub const SHALLOW: Self = crate::__scrubber!(4, device: 2, generic: 0);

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
