//! Reads this process's memory through the kernel, which may look where Rust may not: at padding,
//! at dead stack frames and at freed blocks.

mod heap;

use std::fs::File;
use std::hint::black_box;
use std::os::unix::fs::FileExt;

pub use heap::{Blocks, watch_heap};

/// What a thread's stack holds above the first call: its descriptor, locals and starting frames.
pub const THREAD_KIB: usize = 8;

/// What a dead stack holds where nothing was written.
pub const PAINT: u8 = 0xA5;
/// More than the frames that read a dead stack take, so that they leave it as it was.
const GAP: usize = 16 << 10;

/// A range of addresses. Reading it allocates nothing, so it does not disturb a freed block.
pub struct Region {
    memory: File,
    start: usize,
    bytes: Vec<u8>,
}

impl Region {
    /// The `length` bytes from the address `start`.
    pub fn at(start: usize, length: usize) -> Self {
        let memory = File::open("/proc/self/mem").expect("the checks need Linux");
        Self { memory, start, bytes: vec![0; length] }
    }

    /// Where `value` lies.
    pub fn of<T>(value: &T) -> Self {
        Self::at(address(value), size_of::<T>())
    }

    /// What is there now.
    pub fn read(&mut self) -> &mut [u8] {
        let start = self.start as u64;
        self.memory.read_exact_at(&mut self.bytes, start).expect("the region is mapped");
        &mut self.bytes
    }
}

fn address<T>(value: &T) -> usize {
    black_box(std::ptr::from_ref(value)).expose_provenance()
}

/// Where `bytes` first occur in `memory`.
pub fn find(memory: &[u8], bytes: &[u8]) -> Option<usize> {
    (0..memory.len()).find(|&start| memory[start..].starts_with(bytes))
}

/// Runs `run` on a new thread with a stack of this size. An overflow aborts the process.
pub fn on_stack_of<T: Send>(kib: usize, run: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(kib << 10).spawn_scoped(scope, run);
        thread.expect("a thread starts").join().expect("the check passes")
    })
}

/// Runs `run` on a thread whose stack is larger than any check needs.
pub fn on_large_stack<T: Send>(run: impl FnOnce() -> T + Send) -> T {
    on_stack_of(16 << 10, run)
}

/// Runs `operation` on `BYTES` of painted stack. Returns its result and what it left there, from the
/// deepest byte that it wrote to the top, so the length is the stack that it used.
pub fn dead_stack<const BYTES: usize, T>(operation: impl FnOnce() -> T) -> (T, Vec<u8>) {
    let (mut operation, mut result) = (Some(operation), None);
    paint::<BYTES>();
    let top = below_gap(&mut || result = operation.take().map(|operation| operation()));
    // The paint began above the gap, so it ends sooner.
    let length = BYTES - 2 * GAP;
    let mut region = Region::at(top - length, length);
    let stack = &*region.read();
    let untouched = stack.chunks(64).take_while(|chunk| **chunk == [PAINT; 64]).count() * 64;
    assert!(untouched > 0, "the operation went deeper than the paint");
    // A copy would free this block, where a search of freed memory would find the stack again.
    region.bytes.drain(..untouched);
    (result.expect("the operation ran"), region.bytes)
}

#[inline(never)]
fn paint<const BYTES: usize>() {
    let mut frame = [PAINT; BYTES];
    black_box(&mut frame);
}

/// Puts the frames of `run` where the caller's next calls do not reach, and returns their top.
#[inline(never)]
pub fn below_gap(run: &mut dyn FnMut()) -> usize {
    let mut gap = [0u8; GAP];
    let top = address(&gap);
    black_box(run)();
    black_box(&mut gap);
    top
}
