//! What stays on the heap.

use std::alloc::System;
use std::process::Command;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::{accept, acceptor, client, client_config};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Runs the calling test again in a process of its own, where no other test allocates.
pub(crate) fn alone(name: &str, test: impl FnOnce()) {
    if std::env::var_os("PAKE_TEST_ALONE").is_some() {
        return test();
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command.args(["--exact", name]).env("PAKE_TEST_ALONE", "1").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

/// The bytes that a second call of `work` leaves allocated. The first fills lazy statics.
pub(crate) fn growth(work: impl Fn()) -> isize {
    work();
    held_by(work)
}

/// The bytes that `work` leaves allocated.
pub(crate) fn held_by(work: impl FnOnce()) -> isize {
    let before = heap_size();
    work();
    heap_size() - before
}

pub(crate) fn heap_size() -> isize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as isize - stats.bytes_deallocated as isize
}

#[test]
fn a_plain_configuration_leaks_one_small_cell_and_its_connections_nothing() {
    alone("memory::a_plain_configuration_leaks_one_small_cell_and_its_connections_nothing", || {
        let (acceptor, config) = (acceptor(), client_config("alice", "right"));
        let logins =
            || (0..100).for_each(|_| drop(accept(&acceptor, &mut client(&config)).unwrap()));
        assert_eq!(growth(logins), 0);
        let leaked = growth(|| (0..100).for_each(|_| drop(client_config("alice", "right"))));
        assert!((100..=100 * 24).contains(&leaked), "{leaked}");
    });
}
