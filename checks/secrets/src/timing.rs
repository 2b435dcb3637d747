//! What `checks/run constant-time` runs under Valgrind, and the leaks that it must catch.

use std::hint::black_box;

use lattice_core::internal::hooks::imitate;
use lattice_core::internal::hooks::{each_backend, is_tracked};

use crate::generator::Generator;
use crate::planted;
use crate::subject::Subject;

/// Runs every secret operation on every backend that Valgrind offers. The verdict is Valgrind's.
pub(crate) fn run_tainted(subjects: &[Subject]) {
    run(subjects, |_| true, |_| true);
}

/// Leaves out the slow sets, of which [`leak_each_key`] still runs one exchange. A small device's
/// paths run one set of each kind.
pub(crate) fn run_tainted_quickly(subjects: &[Subject]) {
    let small = ["FrodoKEM-640-AES", "FrodoKEM-640-SHAKE", "NewHope-1024-CCA"];
    run(subjects, |subject| !subject.is_slow, |subject| small.contains(&&*subject.name));
}

fn run(
    subjects: &[Subject],
    wanted: impl Fn(&Subject) -> bool,
    wanted_on_small_device: impl Fn(&Subject) -> bool,
) {
    assert!(is_tracked(), "this check needs Valgrind on x86-64 or aarch64");
    let best = lattice_core::backend::name();
    let least = if cfg!(target_arch = "aarch64") { "neon+aes+dotprod" } else { "avx2+aes-ni" };
    assert!(best.starts_with(least), "this check needs the backend {least}, not {best}");
    let run_those = |wanted: &dyn Fn(&Subject) -> bool, place: &str| {
        for subject in subjects.iter().filter(|subject| subject.is_constant_time && wanted(subject))
        {
            let rng = &mut Generator::new();
            subject.exchanges.iter().for_each(|exchange| _ = exchange(rng));
            subject.operations.iter().for_each(|operation| operation(rng));
        }
        println!("ran on {place}");
    };
    each_backend(|| run_those(&wanted, lattice_core::backend::name()));
    imitate(|| run_those(&wanted_on_small_device, "the paths of a small device"));
}

/// Leaks each set's shared key by a branch and by an index, and prints how many errors Valgrind
/// must count. It counts fewer if a set declassifies what its key is made of.
pub(crate) fn leak_each_key(subjects: &[Subject]) {
    let mut leaks = 0;
    for subject in subjects.iter().filter(|subject| subject.is_constant_time) {
        let secret = subject.exchanges[0](&mut Generator::new());
        planted::branch(secret);
        planted::index(secret);
        leaks += 2;
        // Valgrind misses these two. The scan of the disassembly must find them.
        black_box(planted_division(secret.into(), black_box(3)));
        black_box(planted_wide_division(black_box(1 << 100), black_box(3)));
    }
    println!("{leaks}");
}

#[inline(never)]
fn planted_division(dividend: u32, divisor: u32) -> u32 {
    dividend / divisor
}

#[inline(never)]
fn planted_wide_division(dividend: u128, divisor: u128) -> u128 {
    dividend / divisor
}
