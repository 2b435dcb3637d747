//! Stretching a password beside Argon2's reference code in C.

use std::hint::black_box;

use argon2_kdf::Hasher;
use benches::Table;
use pake::{Costs, Parties, PasswordKey, Stretching};

/// The default memory and passes in one lane, since the peer would give each lane a thread.
pub(crate) fn rows(table: &mut Table) {
    let (memory_kib, passes) = (Costs::DEFAULT.memory_kib(), Costs::DEFAULT.passes());
    let stretching = Stretching::new().with_costs(Costs::new(memory_kib, passes, 1).unwrap());
    let parties = Parties::new(b"alice", b"server");
    let ours =
        || drop(black_box(PasswordKey::derive_with("password", &parties, &stretching).unwrap()));
    let theirs = || {
        let hasher = Hasher::new().memory_cost_kib(memory_kib).iterations(passes).threads(1);
        black_box(hasher.hash(b"password").unwrap());
    };
    table.row(("Argon2id", ours), ("the reference C", theirs));
}
