//! The optimisation barrier, the clearing of registers, and marks for Valgrind.
//!
//! Valgrind's memcheck reports a branch or an index on "undefined" memory, so the constant-time
//! checks mark secrets as undefined. Without `test-hooks` no mark is compiled.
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

/// A value of all zeros, in a constant.
pub(crate) const fn zeroed<T: bytemuck::Zeroable>() -> T {
    // SAFETY: that is what `Zeroable` promises.
    unsafe { core::mem::zeroed() }
}

/// Zeroes the vector registers that a call may change, on x86-64 and aarch64.
///
/// That includes those of AVX-512, which the C library's `memcpy` uses as well as the kernels.
/// Without the `avx2` feature nothing is detected, and only the first 128 bits of sixteen are cleared.
#[inline]
pub(crate) fn clear_vector_registers() {
    #[cfg(x86_simd)]
    {
        cpufeatures::new!(avx512, "avx512f", "avx512vl");
        if avx512::get() {
            // SAFETY: the CPU has the instruction, and `sysv64` declares all 32 registers as lost.
            unsafe {
                core::arch::asm!(
                    ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                    "vpxord xmm\\n, xmm\\n, xmm\\n",
                    ".endr",
                    clobber_abi("sysv64"),
                    options(nostack, preserves_flags),
                );
            }
        }
        cpufeatures::new!(avx, "avx");
        if avx::get() {
            // SAFETY: likewise.
            unsafe {
                core::arch::asm!(
                    "vzeroall",
                    clobber_abi("sysv64"),
                    options(nostack, preserves_flags)
                );
            }
            return;
        }
    }
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    // SAFETY: it writes only registers that it declares as lost. `sysv64` has all sixteen.
    unsafe {
        core::arch::asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
            "xorps xmm\\n, xmm\\n",
            ".endr",
            clobber_abi("sysv64"),
            options(nostack, preserves_flags),
        );
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
    {
        // The compiler sizes a block by its lines. With `.irp` it would misjudge the reach of branches.
        macro_rules! clear {
            ($($number:literal)+) => {
                // SAFETY: it writes only registers that it declares as lost. To `asm!`, `C` has all 32.
                unsafe {
                    core::arch::asm!(
                        $(concat!("movi v", $number, ".16b, #0"),)+
                        clobber_abi("C"),
                        options(nostack, preserves_flags),
                    )
                }
            };
        }
        clear!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    }
}

/// Declares that `value` is public from here on. Each call says why.
#[inline(always)]
pub fn declassify<T: ?Sized>(_value: &mut T) {
    #[cfg(any(test, feature = "test-hooks"))]
    request(0x4d43_0002, _value);
}

/// Declares that `value` is secret.
#[cfg(any(test, feature = "test-hooks"))]
pub fn classify<T: ?Sized>(value: &mut T) {
    request(0x4d43_0001, value);
}

/// Whether the marks reach Valgrind.
#[cfg(any(test, feature = "test-hooks"))]
pub fn is_tracked() -> bool {
    request(0x1001, &mut ()) != 0
}

/// Valgrind watches for instructions that do nothing on a real CPU. It then reads the arguments and
/// writes the answer, which is otherwise 0.
#[cfg(any(test, feature = "test-hooks"))]
#[inline(always)]
#[allow(unused, reason = "other architectures make no request")]
fn request<T: ?Sized>(code: usize, value: &mut T) -> usize {
    let length = size_of_val(value);
    let address = core::ptr::from_mut(value).cast::<u8>().expose_provenance();
    let arguments = [code, address, length, 0, 0, 0];
    let mut answer = 0;
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: the rotations add up to 128 bits and the exchange is with itself.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") answer,
            out("rdi") _,
            options(nostack),
        );
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: the rotations add up to 128 bits and the OR is with itself.
    unsafe {
        core::arch::asm!(
            "ror x12, x12, #3", "ror x12, x12, #13", "ror x12, x12, #51", "ror x12, x12, #61",
            "orr x10, x10, x10",
            in("x4") arguments.as_ptr(),
            inout("x3") answer,
            options(nostack),
        );
    }
    answer
}

#[cfg(all(test, x86_simd))]
mod tests {
    use core::arch::asm;
    use std::is_x86_feature_detected as detected;

    /// Sets every bit of some registers, calls `between`, and returns what they then hold.
    macro_rules! registers_after {
        ($between:ident, $numbers:literal, $bytes:literal, $fill:literal, $store:literal) => {{
            let mut saved = [0u8; 32 * 64];
            // SAFETY: the caller has detected the instructions, `saved` has room for 32 registers, r12
            // survives the call, and all that the call may change is declared as lost.
            unsafe {
                asm!(
                    concat!(".irp n, ", $numbers), $fill, ".endr",
                    "call {between}",
                    concat!(".irp n, ", $numbers), $store, concat!("add r12, ", $bytes), ".endr",
                    between = sym $between,
                    inout("r12") saved.as_mut_ptr() => _,
                    clobber_abi("sysv64"),
                );
            }
            saved.iter().filter(|byte| **byte != 0).count()
        }};
    }

    extern "sysv64" fn clear() {
        super::clear_vector_registers();
    }

    extern "sysv64" fn keep() {}

    #[test]
    fn every_vector_register_is_cleared() {
        macro_rules! check {
            ($count:literal, $numbers:literal, $bytes:literal, $fill:literal, $store:literal) => {
                assert_eq!(
                    registers_after!(keep, $numbers, $bytes, $fill, $store),
                    $count * $bytes
                );
                assert_eq!(registers_after!(clear, $numbers, $bytes, $fill, $store), 0);
            };
        }
        if detected!("avx512vl") {
            check!(
                32,
                "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                64,
                "vpternlogd zmm\\n, zmm\\n, zmm\\n, 255",
                "vmovups [r12], zmm\\n"
            );
        } else if detected!("avx2") {
            check!(
                16,
                "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                32,
                "vpcmpeqd ymm\\n, ymm\\n, ymm\\n",
                "vmovups [r12], ymm\\n"
            );
        } else {
            check!(
                16,
                "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                16,
                "pcmpeqd xmm\\n, xmm\\n",
                "movups [r12], xmm\\n"
            );
        }
    }
}
