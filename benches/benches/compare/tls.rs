//! Rows.

pub(crate) fn rows(_: &mut benches::Table) {}
