//! Stands in for the system's generator, to learn what was drawn.
#![allow(unsafe_code)]

use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use crate::noise::shake256;

static RANDOM: LazyLock<Vec<u8>> = LazyLock::new(|| shake256(&[b"not random"], 16 << 10));
static DRAWN: AtomicUsize = AtomicUsize::new(0);

/// Starts the generator again, so that the same calls make the same secrets.
pub fn rewind() {
    LazyLock::force(&RANDOM);
    DRAWN.store(0, SeqCst);
}

/// What the generator has given since it was rewound.
pub fn drawn() -> &'static [u8] {
    &RANDOM[..DRAWN.load(SeqCst)]
}

#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(
    destination: *mut u8,
    length: usize,
) -> Result<(), getrandom::Error> {
    let bytes = &RANDOM[DRAWN.fetch_add(length, SeqCst)..][..length];
    // SAFETY: `getrandom` passes room for `length` bytes.
    unsafe { destination.copy_from_nonoverlapping(bytes.as_ptr(), length) };
    Ok(())
}
