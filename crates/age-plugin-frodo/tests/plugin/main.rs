//! The plugin as a person runs it, the library, the formats, and the real `age` running it.

mod commands;
mod formats;
mod library;
mod protocol;
mod real_age;

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use age_plugin_frodo::Identity;
use frodo::any::{PrivateKey, Set};
use tempfile::TempDir;

const PLUGIN: &str = env!("CARGO_BIN_EXE_age-plugin-frodo");

/// The seed 0, 1, 2 and so on in the first set. The Bech32 is from a second implementation.
const IDENTITY: &str =
    "AGE-PLUGIN-FRODO-1QYQQZQSRQSZSVPCGPY9QKRQDPC83QYGJZV2P29SHRQV35XCUR50P7W62E0P";
const FINGERPRINT: &str = "4705 b659 4c35 5736 7575 d830 5167 ba2b 7d77 7733";

const DEFAULT: Set = Set::FrodoKem976AesX25519;

/// The key whose seed counts up from `first`.
fn fixed_key(set: Set, first: u8) -> Identity {
    PrivateKey::from_seed(set, &Vec::from_iter(first..first + 32)).unwrap().try_into().unwrap()
}

/// An empty folder in which to run commands, with the plugin on the path.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn names(&self) -> Vec<OsString> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
        names.sort();
        names
    }

    fn command<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Command {
        let mut path = vec![Path::new(PLUGIN).parent().unwrap().to_owned()];
        path.extend(env::split_paths(&env::var_os("PATH").unwrap()));
        let mut words = words.into_iter();
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.0.path()).env("PATH", env::join_paths(path).unwrap());
        command
    }

    /// Runs a line of words, and returns whether it succeeded, its output and its messages.
    fn run(&self, line: &str, input: Stdio) -> (bool, String, String) {
        let output = self.command(line.split(' ')).stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.success(), text(output.stdout), text(output.stderr))
    }

    /// Runs a line at a terminal, and types each answer once its question is shown. Returns whether
    /// it succeeded, and the screen.
    fn converse(&self, line: &str, dialogue: &[(&str, &str)]) -> (bool, String) {
        let mut terminal = self.command(["timeout", "120", "script", "-qec", line, "/dev/null"]);
        let mut child = terminal.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut keys, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut screen = String::new();
        for (question, answer) in dialogue {
            while !screen.ends_with(question) {
                let mut byte = [0];
                assert_eq!(output.read(&mut byte).unwrap(), 1, "no {question:?} in {screen}");
                screen.push(byte[0].into());
            }
            writeln!(keys, "{answer}").unwrap();
        }
        output.read_to_string(&mut screen).unwrap();
        (child.wait().unwrap().success(), screen)
    }

    /// The output of a command that must succeed.
    #[track_caller]
    fn output(&self, line: &str) -> String {
        let (succeeded, output, messages) = self.run(line, Stdio::null());
        assert!(succeeded, "{line:.80}: {messages}");
        output
    }

    /// Checks that a command fails for this cause, and prints nothing else.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let (succeeded, output, messages) = self.run(line, Stdio::null());
        assert!(!succeeded && messages.contains(cause), "{line:.80}: {messages:.400}");
        assert_eq!(output, "");
    }
}
