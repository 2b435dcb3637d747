//! Long test vectors, which live outside the repository in the folder named by `LATTICE_VECTORS`.
//! Tests that read them are `#[ignore]`d.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// The bytes of a file, given its path inside the folder.
pub fn read(path: &str) -> Vec<u8> {
    let folder = std::env::var_os("LATTICE_VECTORS").expect("LATTICE_VECTORS names the vectors");
    let path = PathBuf::from(folder).join(path);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The text of a file, given its path inside the folder.
pub fn read_text(path: &str) -> String {
    String::from_utf8(read(path)).expect("UTF-8")
}

/// A run of `name = value` lines.
pub struct Record(BTreeMap<String, String>);

impl Record {
    /// The value of a field, if the record has it.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The value of a field.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_else(|| panic!("no field {name}"))
    }

    /// The bytes of a hexadecimal field.
    #[track_caller]
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        crate::from_hex(self.text(name))
    }
}

/// The records of a file, which empty lines separate. `#` starts a comment.
pub fn records(path: &str) -> Vec<Record> {
    let field = |line: &str| {
        let (name, value) = line.split_once(" = ").filter(|_| !line.starts_with('#'))?;
        Some((name.to_owned(), value.to_owned()))
    };
    read_text(path)
        .split("\n\n")
        .map(|lines| Record(lines.lines().filter_map(field).collect()))
        .filter(|record| !record.0.is_empty())
        .collect()
}
