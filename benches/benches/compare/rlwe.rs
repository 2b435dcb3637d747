//! The Ring-LWE KEMs beside the yardstick.

use benches::{Table, Target, exchange};
use rlwe::{Bcns, Cyclotomic631, Cyclotomic821, Cyclotomic821Gaussian, Kem};

fn row<K: Kem>(table: &mut Table, target: Option<Target>) {
    table.row((K::NAME, exchange::<K>()), crate::yardstick(), target);
}

pub(crate) fn rows(table: &mut Table) {
    row::<Cyclotomic631>(table, None);
    row::<Cyclotomic821>(table, Some(Target(2.0, 3.0)));
    row::<Cyclotomic821Gaussian>(table, None);
    row::<Bcns>(table, Some(Target(0.8, 1.2)));
}
