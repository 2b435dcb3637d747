//! Criterion rows for each operation of each set, and for the kernels under them.

mod ake;
mod frodo;
mod newhope;
mod pake;
mod rlwe;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    frodo::rows(&mut criterion);
    newhope::rows(&mut criterion);
    pake::rows(&mut criterion);
    rlwe::rows(&mut criterion);
    ake::rows(&mut criterion);
    criterion.final_summary();
}
