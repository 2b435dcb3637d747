//! Stands in for `portable/ring16/mod.rs`, with rows of one value.

macro_rules! on_lanes {
    ($backend:ident, $kernel:expr) => {
        $backend.vectorised(|| $kernel)
    };
}

#[path = "../../../../../crates/lattice-core/src/backend/portable/ring16/entrywise.rs"]
pub(super) mod entrywise;
#[path = "../../../../../crates/lattice-core/src/backend/portable/ring16/field.rs"]
mod field;
#[path = "../../../../../crates/lattice-core/src/backend/portable/ring16/lanes.rs"]
pub(super) mod lanes;
#[path = "../../../../../crates/lattice-core/src/backend/portable/ring16/reconcile.rs"]
pub(super) mod reconcile;
#[path = "../../../../../crates/lattice-core/src/backend/portable/ring16/rounding.rs"]
pub(super) mod rounding;

use crate::term::Term as Row;

const Q: i16 = lattice_core::internal::ring16::Q as i16;
