//! Public keys as text, beside libraries that only move the same text.
//!
//! Our forms carry a hash of the key, which the peers have no part in, so it is timed apart.

use std::hint::black_box;

use benches::Table;
use frodo::*;
use rustls_pki_types::SubjectPublicKeyInfoDer;
use rustls_pki_types::pem::PemObject;
use testkit::seeded_rng;

pub(crate) fn rows(table: &mut Table) {
    set_rows::<FrodoKem976Aes>(table);
    set_rows::<FrodoKem1344Aes>(table);
}

fn set_rows<K: CcaSecure>(table: &mut Table) {
    let key = DecapsulationKey::<K>::generate_with_rng(&mut seeded_rng(0)).unwrap();
    let key = key.encapsulation_key();
    let (digits, pem) = (serde_json::to_value(key).unwrap(), key.to_pem());
    let mut hash = || _ = black_box(black_box(key).fingerprint());
    let mut row = |work: &str, ours: &mut dyn FnMut(), peer: &str, theirs: &mut dyn FnMut()| {
        let work = format!("{}, {work}", K::NAME);
        if table.wants(&work) {
            let [ours, theirs, hash] = table.best_times(&work, [ours, theirs, &mut hash]);
            table.timed_row(
                (&format!("{work}, less its hash of {hash:.1} µs"), ours - hash),
                (peer, theirs),
            );
        }
    };
    row(
        "writing a public key as JSON",
        &mut || drop(black_box(serde_json::to_string(key).unwrap())),
        "the ready string",
        &mut || drop(black_box(serde_json::to_string(&digits).unwrap())),
    );
    row(
        "reading a public PEM file",
        &mut || _ = black_box(EncapsulationKey::<K>::from_pem(black_box(&pem)).unwrap()),
        "rustls-pki-types",
        &mut || drop(black_box(SubjectPublicKeyInfoDer::from_pem_slice(pem.as_bytes()).unwrap())),
    );
}
