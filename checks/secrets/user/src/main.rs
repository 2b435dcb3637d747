//! Whole tasks as a user's program runs them: how much stack they take, and what they leave in it and
//! in freed memory. `checks/run memory` runs this in both of Cargo's default profiles, and in the
//! README's. Linux only.

mod leftovers;
mod noise;
mod secrets;
mod stack;
mod system;
mod tasks;

use std::process::ExitCode;

fn main() -> ExitCode {
    let passed = probe::on_large_stack(|| stack::check() & leftovers::check());
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
