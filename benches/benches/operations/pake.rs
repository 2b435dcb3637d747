//! Rows.

pub(crate) fn rows(_: &mut criterion::Criterion) {}
