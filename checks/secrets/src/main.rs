//! Checks the family's promises on every parameter set. `checks/run memory` and
//! `checks/run constant-time` build and run this program. Linux only.

mod expected;
mod generator;
mod leftovers;
mod planted;
mod scenarios;
mod stack;
mod subject;
mod subjects;
mod text;
mod timing;
mod trail;
mod wiping;

use std::process::ExitCode;

const USAGE: &str = "usage: frodo-checks stack|scratch|wiping|leftovers|taint|quick-taint|planted-leaks [PART OF A SET'S NAME...]";

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let check = match arguments.next().as_deref() {
        Some("stack") => stack::check,
        Some("scratch") => |_: &[_]| stack::check_scratch(),
        Some("wiping") => wiping::check,
        Some("leftovers") => leftovers::check,
        Some("taint") => timing::run_tainted,
        Some("quick-taint") => timing::run_tainted_quickly,
        Some("planted-leaks") => timing::leak_each_key,
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    };
    let mut subjects = subjects::all();
    let (names, mut wanted) = (subjects.iter().map(|subject| subject.name.clone()), Vec::new());
    for filter in arguments {
        let before = wanted.len();
        // A whole name picks that set alone.
        let is_whole = names.clone().any(|name| name == filter);
        wanted.extend(
            names.clone().filter(|name| name.contains(&filter) && (!is_whole || *name == filter)),
        );
        if wanted.len() == before {
            eprintln!("no set's name contains `{filter}`");
            return ExitCode::FAILURE;
        }
    }
    subjects.retain(|subject| wanted.is_empty() || wanted.contains(&subject.name));
    // `static-glibc.supp` says why this is not the first thread.
    let subjects = &*subjects.leak();
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(move || check(subjects));
    thread.expect("a thread").join().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
