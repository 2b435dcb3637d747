//! The command line and its help.

use std::path::PathBuf;

use age_plugin_frodo::payload::hybrids;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, value_parser};
use frodo::any::Set;

const WORKFLOW: &str = "\
Alice makes a key, and sends alice.key.pub to Bob:
  age-plugin-frodo generate --passphrase alice.key
Bob checks, on the phone or in person, that this prints the fingerprint that Alice saw:
  age-plugin-frodo fingerprint alice.key.pub
Bob encrypts, with one -i for each reader:
  age -e -i alice.key.pub -o notes.age notes
Alice decrypts:
  age -d -i alice.key -o notes notes.age

A public file goes after -i, because `age -R` refuses lines as long as these keys. On Linux this works too:
  age -r \"$(age-plugin-frodo recipient alice.key.pub)\" -o notes.age notes

age opens a file for up to 97 readers, or 71 of a 1344 pair. `decrypt` opens one for more.

These commands also read the PEM files of the frodo crate. Encrypting needs age 1.2 or later, which
finds this program through PATH.";

const NO_OVERWRITING: &str = "No file is ever overwritten.";
const NEW_PAIR: &str = "The private file to make. The public file gets the same name, and .pub";

fn path(id: &'static str, name: &'static str, help: &'static str) -> Arg {
    Arg::new(id).value_name(name).value_parser(value_parser!(PathBuf)).required(true).help(help)
}

pub(crate) fn command() -> Command {
    let reader = |name, about| {
        let file = path("file", "FILE", "A private or public file, or - for standard input");
        Command::new(name).about(about).arg(file)
    };
    let passphrase = Arg::new("passphrase")
        .long("passphrase")
        .short('p')
        .action(ArgAction::SetTrue)
        .help("Encrypt the private file under a new passphrase, which age then asks for");
    let names = PossibleValuesParser::new(hybrids().map(Set::name));
    let generate = Command::new("generate")
        .about("Make a private file and a public file, and show their fingerprint")
        .after_help(NO_OVERWRITING)
        .args([
            path("file", "FILE", NEW_PAIR),
            passphrase.clone(),
            Arg::new("set")
                .long("set")
                .value_name("SET")
                .value_parser(names.try_map(|name| name.parse::<Set>()))
                .ignore_case(true)
                .default_value(Set::FrodoKem976AesX25519.name())
                .help("The pair of FrodoKEM and a curve"),
        ]);
    let convert = Command::new("convert")
        .about("Make the two files that age reads from a private key, such as one in PEM")
        .after_help(NO_OVERWRITING)
        .args([
            path("file", "FILE", "The private key. If it has a passphrase, so has the new file"),
            path("new", "NEW", NEW_PAIR),
            passphrase,
        ]);
    let decrypt = Command::new("decrypt")
        .about("Decrypt a file without age, however many readers it has")
        .after_help(NO_OVERWRITING)
        .args([
            path("identity", "KEY", "The private file").short('i').long("identity"),
            path("output", "OUTPUT", "The file to make, in place of standard output")
                .short('o')
                .long("output")
                .required(false),
            path("file", "FILE", "The encrypted file, or - for standard input"),
        ]);
    Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Lets age encrypt files to FrodoKEM paired with an elliptic curve")
        .after_help(WORKFLOW)
        .arg_required_else_help(true)
        .args_conflicts_with_subcommands(true)
        // age starts the program with this.
        .arg(Arg::new("age-plugin").long("age-plugin").hide(true))
        .subcommands([
            generate,
            reader(
                "fingerprint",
                "Print a key's fingerprint, unless a public file has several keys",
            ),
            reader("public", "Print the public file"),
            reader("recipient", "Print each key as a recipient, for `age -r`"),
            convert,
            decrypt,
        ])
}
