//! Counts allocations.

use std::alloc::System;
use std::hint::black_box;

use lattice_core::backend::hooks::each_backend;
use probe::on_large_stack;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::generator::Generator;
use crate::subjects::Subject;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations_in(run: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    run();
    region.change().allocations
}

pub(crate) fn check(subjects: &[Subject]) {
    assert_eq!(allocations_in(|| drop(black_box(Box::new(0)))), 1, "the counter is blind");
    on_large_stack(|| {
        each_backend(|| {
            for subject in subjects.iter().filter(|subject| !subject.needs_heap) {
                let allocations =
                    allocations_in(|| subject.run_without_heap(&mut Generator::new()));
                assert_eq!(allocations, 0, "{} allocates", subject.name);
            }
        });
    });
    let count = subjects.iter().filter(|subject| !subject.needs_heap).count();
    println!("{count} sets allocate nothing");
}
