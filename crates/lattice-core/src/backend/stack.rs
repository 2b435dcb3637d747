//! Clears the stack and the vector registers after an operation on secrets.
//!
//! Wiping a buffer does not reach what the compiler copied from it: spilled registers, temporaries
//! and moved values. Those lie in the operation's dead frames, which one frame of zeros covers.
//! It is defined here because a kernel may clear after itself.

use super::barrier::clear_vector_registers;

/// A bound on the stack that an operation uses, in KiB, for each kind of build.
///
/// No program can ask how deep a call went, so these are measured: `scripts/memory.sh` fails if an
/// operation leaves anything secret below its bound on a host, and `scripts/cortex-m4.sh` checks
/// `device` for the sets that it runs.
#[derive(Clone, Copy)]
pub struct StackUse {
    /// An optimised build for a machine with an operating system, on the backend that needs most.
    pub host: usize,
    /// An optimised build for a microcontroller.
    pub device: usize,
    /// An unoptimised build for a machine with an operating system.
    pub debug: usize,
}

/// Picks the first of these sizes that is at least `kib`: a frame's size must be a constant.
macro_rules! smallest_frame {
    ($kib:expr; $($size:literal)+) => {
        match $kib {
            $(kib if kib <= $size => zero_frame::<{ $size << 10 }>,)+
            _ => panic!("no frame is that large"),
        }
    };
}

impl StackUse {
    /// The means to clear that much in this build. Call it in a constant.
    pub const fn scrubber(self) -> Scrubber {
        let on_a_host = if cfg!(unoptimised) { self.debug } else { self.host };
        Scrubber(smallest_frame!(
            if cfg!(small_device) { self.device } else { on_a_host };
            1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 22 24 26 28 30 32 36 40 44 48 52 56
            60 64 72 80 88 96 112 128 144 160 176 192 224 256 288 320 384 448 512 640 768 832 896
        ))
    }
}

/// Clears a fixed amount of stack after an operation.
#[derive(Clone, Copy)]
pub struct Scrubber(fn());

impl Scrubber {
    /// Runs `operation`, then clears the stack below the caller's frame, and the vector registers.
    ///
    /// What `operation` captures or returns passes through the caller's frame, so lend it secrets and
    /// have it write secrets through references. Nothing is cleared if it panics.
    #[inline(always)]
    pub fn run<T>(self, operation: impl FnOnce() -> T) -> T {
        let result = in_own_frame(operation);
        clear_vector_registers();
        (self.0)();
        result
    }
}

#[inline(never)]
fn in_own_frame<T>(operation: impl FnOnce() -> T) -> T {
    operation()
}

#[inline(never)]
fn zero_frame<const BYTES: usize>() {
    let frame = [0u8; BYTES];
    zeroize::optimization_barrier(&frame);
}
