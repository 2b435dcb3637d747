//! Marks for Valgrind.
//!
//! Valgrind's memcheck reports a branch or an index on "undefined" memory, so the constant-time
//! checks mark secrets as undefined. Without `test-hooks` no mark is compiled.
#![allow(unsafe_code)]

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
