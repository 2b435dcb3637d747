//! Kernels for the wide rings.
