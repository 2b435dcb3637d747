//! The clearing of vector registers.
#![allow(unsafe_code)]

/// Zeroes the vector registers that a call may change, on x86-64 and aarch64.
///
/// That includes those of AVX-512, which the C library's `memcpy` uses as well as the kernels.
#[inline]
pub(crate) fn clear_vector_registers() {
    #[cfg(x86_vectors)]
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
    #[cfg(x86_vectors)]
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

#[cfg(all(test, x86_vectors, target_pointer_width = "64"))]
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
