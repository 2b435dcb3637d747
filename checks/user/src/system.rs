//! Stands in for the system's generator and allocator, to learn what was drawn and what was freed.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{LazyLock, Mutex};

use probe::Region;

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

/// While it watches, a freed block is only noted, so nothing overwrites what it held.
struct Quarantine;

#[global_allocator]
static ALLOCATOR: Quarantine = Quarantine;
static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static FREED: Mutex<Vec<(usize, usize)>> = Mutex::new(Vec::new());

// SAFETY: it is the system's allocator, except that it leaks some blocks.
unsafe impl GlobalAlloc for Quarantine {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // Zeroed, or a block would start with what the check itself had kept in it.
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !IS_WATCHING.load(SeqCst) {
            // SAFETY: `alloc` had it from `System`.
            return unsafe { System.dealloc(block, layout) };
        }
        let Ok(mut freed) = FREED.lock() else { std::process::abort() };
        if freed.len() == freed.capacity() {
            // Growing the list would free a block, and come back here.
            std::process::abort();
        }
        freed.push((block.expose_provenance(), layout.size()));
    }
}

/// Runs `run`, and returns its result and what each block that any thread freed meanwhile held.
pub fn freed_during<T>(run: impl FnOnce() -> T) -> (T, Vec<Vec<u8>>) {
    *FREED.lock().unwrap() = Vec::with_capacity(1 << 16);
    IS_WATCHING.store(true, SeqCst);
    let result = run();
    IS_WATCHING.store(false, SeqCst);
    let freed = std::mem::take(&mut *FREED.lock().unwrap());
    let read = |(start, length)| Region::at(start, length).read().to_vec();
    (result, freed.into_iter().map(read).collect())
}
