//! Copies the manual's programs out of its pages, so that they are checked as they are written.

use std::fmt::Write;
use std::{env, fs, path::Path};

/// A module's name, its page, and which of the page's Rust snippets it holds.
const PROGRAMS: [(&str, &str, usize); 9] = [
    ("agree", "README.md", 0),
    ("seal", "README.md", 1),
    ("store_and_seal", "docs/encrypting.md", 0),
    ("save_and_load", "docs/key-files.md", 0),
    ("send_a_public_key", "docs/key-files.md", 1),
    ("enrol_and_log_in", "crates/pake/README.md", 0),
    ("fsxy", "crates/ake/README.md", 0),
    ("fsxy_with_files", "docs/ake.md", 0),
    ("peikert", "docs/ake.md", 1),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut source = String::new();
    for (name, page, place) in PROGRAMS {
        println!("cargo::rerun-if-changed=../../../{page}");
        let text = fs::read_to_string(format!("../../../{page}"))?;
        let rest = text.split("```rust\n").nth(1 + place).ok_or(format!("{page} lacks {name}"))?;
        let (program, _) = rest.split_once("```").ok_or("a snippet has no end")?;
        writeln!(source, "pub mod {name} {{ {program} pub fn run() {{ main().unwrap() }} }}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), source)?)
}
