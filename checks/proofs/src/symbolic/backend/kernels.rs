//! Calls each kernel through the function that the library calls.

use super::Backend;
use super::ring16::{entrywise, reconcile, rounding};
use crate::term::Term;

struct Symbolic;

impl Backend for Symbolic {
    type Lanes = Term;
}

/// Runs a kernel on unknowns, and names its results. `dimension` values make one key bit.
pub(crate) fn run(kernel: &str, dimension: usize) {
    let unknowns = |name| (0..dimension).map(move |j| Term::input(&format!("{name}{j}")));
    let (values, mut hints): (Vec<_>, Vec<_>) = (unknowns("v").collect(), unknowns("r").collect());
    // What a kernel overwrites starts as an unknown too, so no result can depend on it unnoticed.
    let result = &mut [Term::input("x")];
    match kernel {
        "help_rec" => reconcile::help_rec(Symbolic, &values, result, &mut hints),
        "rec" => reconcile::rec(Symbolic, &values, &hints, result),
        "decode" => rounding::decode(Symbolic, &values, result),
        "compress" => rounding::compress(Symbolic, result, &values),
        "decompress" => rounding::decompress(Symbolic, result),
        "add_halves" => rounding::add_halves(Symbolic, result, &hints),
        "cha" => rounding::cha(Symbolic, result, &values),
        "mod2" => rounding::mod2(Symbolic, result, &values),
        "reduce_signed" => entrywise::reduce_signed(Symbolic, result),
        "reduce_unsigned" => entrywise::reduce_unsigned(Symbolic, result),
        _ => panic!("no kernel is called {kernel}"),
    }
    result[0].name("result");
    hints.iter().enumerate().for_each(|(j, hint)| hint.name(&format!("hint{j}")));
}
