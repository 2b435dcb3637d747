//! What keeping the matrix A in memory gains.

use std::hint::black_box;

use benches::Table;
use frodo::kex::{CachedMatrix, Recommended};
use frodo::*;
use testkit::seeded_rng;

pub(crate) fn rows(table: &mut Table) {
    key_rows::<FrodoKem640Aes>(table, 1);
    key_rows::<FrodoKem976Aes>(table, 1);
    key_rows::<FrodoKem1344Aes>(table, 1);
    key_rows::<FrodoKem976Shake>(table, 1);
    // These outgrow the caches.
    key_rows::<FrodoKem976Aes>(table, 64);
    key_rows::<FrodoKem976Shake>(table, 64);

    let [mut our_rng, mut their_rng] = [0, 1].map(seeded_rng);
    let cached = CachedMatrix::<Recommended>::generate_with_rng(&mut our_rng).unwrap();
    table.row(
        ("Frodo-Recommended, a key pair from a prepared matrix", || {
            drop(black_box(cached.key_pair_with_rng(&mut our_rng)));
        }),
        ("no cache", || {
            drop(black_box(EphemeralSecret::<Recommended>::generate_with_rng(&mut their_rng)))
        }),
    );
}

/// Each call takes the next of `count` keys.
fn key_rows<K: Reusable>(table: &mut Table, count: usize) {
    let keys =
        if count == 1 { "a prepared key".into() } else { format!("{count} prepared keys in turn") };
    let works =
        ["encapsulation to", "decapsulation with"].map(|it| format!("{}, {it} {keys}", K::NAME));
    if !works.iter().any(|work| table.wants(work)) {
        return;
    }
    let [mut our_rng, mut their_rng] = [0, 1].map(seeded_rng);
    let generate = |_| DecapsulationKey::<K>::generate_with_rng(&mut our_rng).unwrap().prepare();
    let keys = Vec::from_iter((0..count).map(generate));
    let (ciphertext, _) = keys[0].encapsulation_key().encapsulate_with_rng(&mut our_rng).unwrap();
    let [mut ours, mut theirs] = [(); 2].map(|()| {
        let mut keys = keys.iter().cycle();
        move || keys.next().unwrap()
    });
    table.row(
        (&works[0], || {
            drop(black_box(ours().encapsulation_key().encapsulate_with_rng(&mut our_rng)))
        }),
        ("our plain key", || {
            drop(black_box(
                theirs().key().encapsulation_key().encapsulate_with_rng(&mut their_rng),
            ));
        }),
    );
    table.row(
        (&works[1], || drop(black_box(ours().decapsulate(&ciphertext)))),
        ("our plain key", || drop(black_box(theirs().key().decapsulate(&ciphertext)))),
    );
}
