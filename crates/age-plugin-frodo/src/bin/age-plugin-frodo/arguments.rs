//! The command line and its help.

use std::path::PathBuf;

use age_plugin_frodo::sets::SETS;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, value_parser};

const WORKFLOW: &str = "\
Alice makes a key, and sends alice.key.pub to Bob:
  age-plugin-frodo generate alice.key
Bob checks, on the phone or in person, that this prints only the fingerprint that Alice saw:
  age-plugin-frodo fingerprint alice.key.pub
Bob encrypts, with one -i for each reader:
  age -e -i alice.key.pub -o notes.age notes
Alice decrypts:
  age -d -i alice.key -o notes notes.age

A public file goes after -i, because `age -R` refuses lines as long as these keys. On Linux this works too:
  age -r \"$(age-plugin-frodo recipient alice.key.pub)\" -o notes.age notes

To keep the private key under a passphrase, which `age -d -i alice.key.age` then asks for:
  (umask 077; set -C; age -p alice.key >alice.key.age) &&
    age -d alice.key.age | cmp - alice.key && sync && rm alice.key

Encrypting needs age 1.2 or later. age finds this program through PATH.";

pub(crate) fn command() -> Command {
    let file = |help| {
        let file = Arg::new("file").value_name("FILE").value_parser(value_parser!(PathBuf));
        file.required(true).help(help)
    };
    let reader = |name, about| {
        Command::new(name)
            .about(about)
            .arg(file("A private or public file, or - for standard input"))
    };
    let generate = Command::new("generate")
        .about("Make a private file and a public file, and show their fingerprint")
        .after_help("No file is ever overwritten.")
        .args([
            file("The private file. The public file gets the same name, and .pub"),
            Arg::new("set")
                .long("set")
                .value_name("SET")
                .value_parser(PossibleValuesParser::new(SETS.iter().map(|set| set.name)))
                .ignore_case(true)
                .default_value(SETS[0].name)
                .help("The pair of FrodoKEM and a curve"),
        ]);
    Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(WORKFLOW)
        .arg_required_else_help(true)
        .args_conflicts_with_subcommands(true)
        // age starts the program with this.
        .arg(Arg::new("age-plugin").long("age-plugin").hide(true))
        .subcommands([
            generate,
            reader("fingerprint", "Print the fingerprint of each key in a file"),
            reader("public", "Print the public file again"),
            reader("recipient", "Print each key as a recipient, for `age -r`"),
        ])
}
