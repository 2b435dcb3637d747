//! Looks for anything secret that a call leaves on the stack, in whatever form.
//!
//! Each scenario runs twice, with other secrets. What a call leaves must be the same both times, but
//! for addresses and for the public values that it returns. So this check needs no list of what is
//! secret, and it guards every `scrubber!`: a bound that is too low leaves frames that differ.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use lattice_core::backend::name;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::secret::Scrubber;
use lattice_core::rand_core::Rng;
use probe::on_large_stack;

use crate::generator::Generator;
use crate::subject::Subject;
use crate::trail::{Scenario, Trail};

/// The number of calls in `scenario`, and those that leave secrets.
fn search(scenario: Scenario) -> (usize, Vec<String>) {
    let trails = [Generator::new(), Generator::another()].map(|rng| Trail::of(scenario, rng));
    (trails[0].calls.len(), trails[0].differences(&trails[1]))
}

pub(crate) fn check(subjects: &[Subject]) {
    on_large_stack(|| {
        let caught = search(plant_copies).1;
        assert!(
            caught.len() == 3 && caught.iter().all(|call| call.starts_with("left")),
            "{caught:?}"
        );
        let mut is_clean = true;
        each_backend(|| {
            let mut total = 0;
            for subject in subjects {
                for (calls, leaving) in subject.scenarios.iter().copied().map(search) {
                    for call in leaving {
                        println!("{} on {}: secrets stay after {call}", subject.name, name());
                        is_clean = false;
                    }
                    total += calls;
                }
            }
            println!("searched the stack after {total} calls on {}", name());
        });
        assert!(is_clean, "mend those calls, or raise their `scrubber!` above the depths shown");
    });
}

fn plant_copies(trail: &mut Trail) {
    /// Leaves 32 secret bytes about 24 KiB down, which is below the frames that unwind a panic.
    #[inline(never)]
    fn leave_a_copy(rng: &mut Generator) {
        let mut frame = [0; 24 << 10];
        rng.fill_bytes(&mut frame[..32]);
        black_box(&mut frame);
    }
    let panicking = |rng: &mut Generator| {
        leave_a_copy(rng);
        resume_unwind(Box::new(()));
    };
    let [low, high] = [Scrubber::of::<{ 4 << 10 }>(), Scrubber::of::<{ 64 << 10 }>()];
    trail.call("left in the open", leave_a_copy);
    trail.call("left below a low bound", |rng| low.run(|| leave_a_copy(rng)));
    trail.call("left by a panic", |rng| catch_unwind(AssertUnwindSafe(|| panicking(rng))).is_err());
    trail.call("cleared", |rng| high.run(|| leave_a_copy(rng)));
    trail.call("cleared after a panic", |rng| {
        catch_unwind(AssertUnwindSafe(|| high.run(|| panicking(rng)))).is_err()
    });
}
