//! Usage: `symbolic KERNEL DIMENSION`
//!
//! Runs a kernel on lanes that hold formulas, and prints what it computes in SMT-LIB for `prove.py`.

mod backend;
mod term;

/// A stand-in for the library's barrier, which changes no value.
mod hardening {
    pub(crate) mod barrier {
        pub(crate) use std::convert::identity as opaque;
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kernel, dimension] = &arguments[..] else { panic!("usage: symbolic KERNEL DIMENSION") };
    term::define_zero();
    backend::run(kernel, dimension.parse().expect("the dimension is a number"));
}
