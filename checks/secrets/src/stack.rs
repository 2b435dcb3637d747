//! Measures how deep an exchange goes, by painting the stack first.

use std::hint::black_box;

use lattice_core::Kem;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::scheme::Scheme;
use probe::{THREAD_KIB, dead_stack, on_large_stack};

use crate::generator::Generator;
use crate::subject::{Exchange, Subject};

const DEBUG_BUDGET_KIB: usize = 1024;

pub(crate) fn check(subjects: &[Subject]) {
    let planted = depth_kib(|_| black_box(&mut [0; 100 << 10])[0]);
    assert!((100..=204).contains(&planted), "a frame of 100 KiB measures {planted}");

    println!("{:<28}{:>10}{:>12}", "Set", "Used, KiB", "Budget, KiB");
    let mut over = Vec::new();
    for subject in subjects {
        let budget = if cfg!(debug_assertions) { DEBUG_BUDGET_KIB } else { subject.stack_kib };
        let used = subject.exchanges.iter().map(|exchange| depth_kib(*exchange)).max();
        let used = THREAD_KIB + used.expect("every set has an exchange");
        println!("{:<28}{used:>10}{budget:>12}", subject.name);
        if used > budget {
            over.push(&subject.name);
        }
    }
    assert!(over.is_empty(), "over budget: {over:?}");
}

/// Measures the deepest single operation of FrodoKEM, with its keys and messages on the heap.
pub(crate) fn check_scratch() {
    fn check<K: Kem>(budget: usize) {
        let used = depth_kib(|mut rng| {
            let (secret, public, ciphertext, shared) = &mut *bytemuck::zeroed_box();
            K::Scheme::generate(&mut rng, secret, public).unwrap();
            K::Scheme::encapsulate(&mut rng, public, ciphertext, shared).unwrap();
            K::Scheme::decapsulate(secret, bytemuck::cast_ref(public), ciphertext, shared);
            shared.as_ref()[0]
        });
        println!("{:<28}{used:>10}{budget:>12}", format!("{}, scratch", K::NAME));
        assert!(used <= budget, "over budget");
    }
    check::<frodo::FrodoKem640Aes>(40);
    check::<frodo::FrodoKem640Shake>(40);
    check::<frodo::FrodoKem1344Aes>(80);
    check::<frodo::FrodoKem1344Shake>(80);
}

/// The most that `exchange` uses on any backend.
fn depth_kib(exchange: Exchange) -> usize {
    on_large_stack(|| {
        let mut deepest = 0;
        each_backend(|| {
            let mut rng = Generator::new();
            let (_, stack) = dead_stack::<{ 2 << 20 }, _>(|| black_box(exchange)(&mut rng));
            deepest = deepest.max(stack.len().div_ceil(1024));
        });
        deepest
    })
}
