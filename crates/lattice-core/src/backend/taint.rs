//! Marks for Valgrind's memcheck, which reports a branch or an index on "undefined" memory.
//!
//! The constant-time checks mark secrets as undefined. Without `test-hooks` no mark is compiled.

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

#[cfg(all(any(test, feature = "test-hooks"), target_arch = "x86_64"))]
#[inline(always)]
fn request<T: ?Sized>(code: usize, value: &mut T) -> usize {
    let length = size_of_val(value);
    let address = core::ptr::from_mut(value).cast::<u8>().expose_provenance();
    let arguments = [code, address, length, 0, 0, 0];
    let mut answer = 0;
    // SAFETY: the rotations add up to 128 bits and the exchange is with itself, so on a real CPU
    // only the flags change. Valgrind reads `arguments` and writes the answer to rdx.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") answer,
            out("rdi") _,
            options(nostack),
        );
    }
    answer
}

#[cfg(all(any(test, feature = "test-hooks"), not(target_arch = "x86_64")))]
fn request<T: ?Sized>(_code: usize, _value: &mut T) -> usize {
    0
}
