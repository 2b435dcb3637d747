//! Ring-LWE KEMs: prime cyclotomic sets, BCNS, DXL and LPR.
#![no_std]
#![forbid(unsafe_code)]
