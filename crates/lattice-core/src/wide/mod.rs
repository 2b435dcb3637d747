//! Rings whose arithmetic needs 32-bit lanes or more.
