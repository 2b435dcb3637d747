//! The optimisation barrier.
#![allow(unsafe_code)]

/// Returns `value`, and hides from the optimiser all that it knew of it.
///
/// LLVM turns a mask that it knows to be all ones or all zeros back into a branch. Where inline
/// assembly is not stable, and under Miri, the barrier is `black_box`, which is only a best effort.
#[inline(always)]
pub fn opaque(value: u64) -> u64 {
    if usize::BITS >= 64 {
        opaque_word(value as usize) as u64
    } else {
        let half = |half: u64| opaque_word(half as u32 as usize) as u64;
        half(value >> 32) << 32 | half(value)
    }
}

#[inline(always)]
#[allow(unreachable_code, unused_mut, reason = "the target decides which half is compiled")]
fn opaque_word(mut word: usize) -> usize {
    #[cfg(not(miri))]
    #[cfg(any(
        target_arch = "aarch64",
        target_arch = "arm",
        target_arch = "loongarch64",
        target_arch = "riscv32",
        target_arch = "riscv64",
        target_arch = "s390x",
        target_arch = "x86",
        target_arch = "x86_64",
    ))]
    {
        // SAFETY: the template is a comment, so nothing runs.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        }
        return word;
    }
    core::hint::black_box(word)
}

const _: () = assert!(usize::BITS >= 32, "16-bit targets are not supported");
