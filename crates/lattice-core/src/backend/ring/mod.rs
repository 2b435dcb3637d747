//! Kernels for the ring modulo 12289.
