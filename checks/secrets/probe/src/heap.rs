//! Stands in for the system's allocator, to learn what a call keeps on the heap and what it frees.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crate::Region;

/// The contents of the blocks that any thread touched during a call.
pub struct Blocks {
    /// Allocated, and still in use.
    pub kept: Vec<Vec<u8>>,
    /// Freed, whenever they were allocated.
    pub freed: Vec<Vec<u8>>,
}

/// Runs `run`, and returns its result and what it did to the heap. Calls must not nest.
pub fn watch_heap<T>(run: impl FnOnce() -> T) -> (T, Blocks) {
    let logs = [&ALLOCATED, &FREED];
    logs.iter().for_each(|log| *log.0.lock().unwrap() = Vec::with_capacity(1 << 16));
    IS_WATCHING.store(true, SeqCst);
    let result = catch_unwind(AssertUnwindSafe(run));
    IS_WATCHING.store(false, SeqCst);
    let result = result.unwrap_or_else(|panic| resume_unwind(panic));
    let [mut kept, freed] = logs.map(|log| std::mem::take(&mut *log.0.lock().unwrap()));
    kept.retain(|block| !freed.contains(block));
    let read = |(start, length)| Region::at(start, length).read().to_vec();
    let [kept, freed] = [kept, freed].map(|blocks| blocks.into_iter().map(read).collect());
    (result, Blocks { kept, freed })
}

static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static ALLOCATED: Log = Log(Mutex::new(Vec::new()));
static FREED: Log = Log(Mutex::new(Vec::new()));

/// The address and the length of each block.
struct Log(Mutex<Vec<(usize, usize)>>);

impl Log {
    fn note(&self, block: *mut u8, layout: Layout) {
        let Ok(mut blocks) = self.0.lock() else { std::process::abort() };
        if blocks.len() == blocks.capacity() {
            // Growing the list would allocate, and come back here.
            std::process::abort();
        }
        blocks.push((block.expose_provenance(), layout.size()));
    }
}

/// While it watches, a freed block is only noted, so nothing overwrites what it held.
struct Quarantine;

#[global_allocator]
static ALLOCATOR: Quarantine = Quarantine;

// SAFETY: it is the system's allocator, except that it leaks some blocks.
unsafe impl GlobalAlloc for Quarantine {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // Zeroed, or a block would start with what the check itself had kept in it.
        // SAFETY: the caller's promises are the same.
        let block = unsafe { System.alloc_zeroed(layout) };
        if IS_WATCHING.load(SeqCst) {
            ALLOCATED.note(block, layout);
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if IS_WATCHING.load(SeqCst) {
            FREED.note(block, layout);
        } else {
            // SAFETY: `alloc` had it from `System`.
            unsafe { System.dealloc(block, layout) };
        }
    }
}
