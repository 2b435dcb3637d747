//! Our time beside each peer's: `cargo bench --bench compare --features peers [-- FILTER...]`.

mod ake;
#[cfg(feature = "ring-peers")]
mod arithmetic;
#[cfg(feature = "frodo-peers")]
mod frodo;
#[cfg(feature = "everyday-peers")]
mod hpke;
mod hybrid;
#[cfg(feature = "everyday-peers")]
mod key_files;
mod matrix;
#[cfg(feature = "ring-peers")]
mod newhope;
#[cfg(feature = "ring-peers")]
mod pake;
mod prepared;
#[cfg(feature = "ring-peers")]
mod rlwe;
#[cfg(feature = "everyday-peers")]
mod stretching;
#[cfg(feature = "tls")]
mod tls;
#[cfg(feature = "wolfssl")]
mod wolfssl;

use benches::Table;

/// The peer for schemes that have no fast one among published crates.
#[cfg(feature = "ring-peers")]
fn yardstick() -> (&'static str, impl FnMut()) {
    use pqcrypto_newhope::newhope1024cpa::{decapsulate, encapsulate, keypair};
    ("pqcrypto-newhope 1024-CPA", || {
        let (public, secret) = keypair();
        std::hint::black_box(decapsulate(&encapsulate(&public).1, &secret));
    })
}

fn rows(table: &mut Table) {
    #[cfg(feature = "wolfssl")]
    wolfssl::rows(table);
    #[cfg(feature = "frodo-peers")]
    frodo::rows(table);
    prepared::rows(table);
    hybrid::rows(table);
    #[cfg(feature = "everyday-peers")]
    hpke::rows(table);
    #[cfg(feature = "everyday-peers")]
    key_files::rows(table);
    #[cfg(feature = "everyday-peers")]
    stretching::rows(table);
    matrix::rows(table);
    #[cfg(feature = "ring-peers")]
    newhope::rows(table);
    #[cfg(feature = "ring-peers")]
    pake::rows(table);
    #[cfg(feature = "ring-peers")]
    rlwe::rows(table);
    #[cfg(feature = "ring-peers")]
    arithmetic::rows(table);
    #[cfg(feature = "tls")]
    tls::rows(table);
    ake::rows(table);
}

fn main() {
    let table = Table::run(rows);
    if table.wants("apples") {
        ake::print_papers_tables();
    }
}
