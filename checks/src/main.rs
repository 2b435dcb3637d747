//! Checks the family's promises on every parameter set. `docs/security.md` lists them, with the
//! scripts that build and run this program. Linux only.

mod generator;
mod heap;
mod leftovers;
mod stack;
mod subjects;
mod timing;
mod wiping;

use std::process::ExitCode;

const USAGE: &str = "usage: frodo-checks stack|scratch|wiping|leftovers|heap|taint|quick-taint|planted-leaks [PART OF A SET'S NAME]";

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let check = match arguments.next().as_deref() {
        Some("stack") => stack::check,
        Some("scratch") => |_: &[_]| stack::check_scratch(),
        Some("wiping") => wiping::check,
        Some("leftovers") => leftovers::check,
        Some("heap") => heap::check,
        Some("taint") => timing::run_tainted,
        Some("quick-taint") => timing::run_tainted_quickly,
        Some("planted-leaks") => timing::leak_each_key,
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    };
    let filter = arguments.next().unwrap_or_default();
    let mut subjects = subjects::all();
    subjects.retain(|subject| subject.name.contains(&filter));
    if subjects.is_empty() {
        eprintln!("no set's name contains `{filter}`");
        return ExitCode::FAILURE;
    }
    check(&subjects);
    ExitCode::SUCCESS
}
