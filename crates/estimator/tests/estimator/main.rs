//! The estimator against published tables, slow models and the real reconciliation code.

#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "shipped")]
mod designers;
mod models;
mod published;
#[cfg(feature = "shipped")]
mod shipped;
mod simulation;
mod sparse;

#[track_caller]
fn assert_near(ours: f64, expected: f64, tolerance: f64, what: &str) {
    assert!((ours - expected).abs() <= tolerance, "{what}: got {ours}, expected {expected}");
}

fn is_prime(number: u64) -> bool {
    (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}
