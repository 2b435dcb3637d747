//! Asks the operating system whether the CPU has AES, dot products and SHA-3.
//!
//! `cpufeatures` cannot ask Windows or the BSDs, and the standard library finds no SHA-3 on them.
#![allow(unsafe_code)]

#[cfg(windows)]
pub(super) fn extensions() -> [bool; 3] {
    #[link(name = "kernel32")]
    // SAFETY: that is its signature, and it answers 0 for a number that it does not know.
    unsafe extern "system" {
        safe fn IsProcessorFeaturePresent(feature: u32) -> i32;
    }
    // PF_ARM_V8_CRYPTO, PF_ARM_V82_DP and PF_ARM_SHA3 of winnt.h.
    [30, 43, 64].map(|feature| IsProcessorFeaturePresent(feature) != 0)
}

#[cfg(any(target_os = "freebsd", target_os = "openbsd"))]
pub(super) fn extensions() -> [bool; 3] {
    use core::ffi::{c_int, c_void};
    unsafe extern "C" {
        fn elf_aux_info(entry: c_int, buffer: *mut c_void, size: c_int) -> c_int;
    }
    const AT_HWCAP: c_int = 25;
    let mut capabilities = 0_u64;
    // SAFETY: the buffer has the size that is given. A failure leaves it at zero.
    unsafe { elf_aux_info(AT_HWCAP, (&raw mut capabilities).cast(), size_of::<u64>() as c_int) };
    // HWCAP_AES, HWCAP_ASIMDDP and HWCAP_SHA3 of machine/elf.h.
    [3, 20, 17].map(|bit| capabilities >> bit & 1 != 0)
}

#[cfg(not(any(windows, target_os = "freebsd", target_os = "openbsd")))]
pub(super) fn extensions() -> [bool; 3] {
    cpufeatures::new!(aes, "aes");
    cpufeatures::new!(dot, "dotprod");
    cpufeatures::new!(sha3, "sha3");
    [aes::get(), dot::get(), sha3::get()]
}
