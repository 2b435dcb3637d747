//! Reads this process's memory through the kernel, which may look where Rust may not: at padding,
//! at dead stack frames and at freed blocks.

use std::fs::File;
use std::hint::black_box;
use std::os::unix::fs::FileExt;

/// A range of addresses. Reading it allocates nothing, so it does not disturb a freed block.
pub(crate) struct Region {
    memory: File,
    start: u64,
    bytes: Vec<u8>,
}

impl Region {
    pub(crate) fn of<T>(value: &T) -> Self {
        Self {
            memory: File::open("/proc/self/mem").expect("the checks need Linux"),
            start: black_box(std::ptr::from_ref(value)).expose_provenance() as u64,
            bytes: vec![0; size_of::<T>()],
        }
    }

    pub(crate) fn read(&mut self) -> &mut [u8] {
        self.memory.read_exact_at(&mut self.bytes, self.start).expect("the region is mapped");
        &mut self.bytes
    }
}

/// Runs `run` on a thread whose stack is larger than any check needs.
pub(crate) fn on_large_stack<T: Send>(run: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, run);
        thread.expect("a thread starts").join().expect("the check passes")
    })
}
