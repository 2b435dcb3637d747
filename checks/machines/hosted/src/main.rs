//! Runs every check. The one argument, if given, is the backend that this CPU must get.

use std::process::ExitCode;

use self_test::{HYBRIDS, LARGE, SMALL, backend, run};

fn main() -> ExitCode {
    println!("backend: {}", backend::name());
    if let Some(expected) = std::env::args().nth(1).filter(|name| name != backend::name()) {
        eprintln!("expected the backend {expected}");
        return ExitCode::FAILURE;
    }
    match run(SMALL.iter().chain(&LARGE).chain(&HYBRIDS), |line| println!("{line}")) {
        0 => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
