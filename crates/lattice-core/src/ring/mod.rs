//! The ring modulo 12289, in 16-bit lanes.
