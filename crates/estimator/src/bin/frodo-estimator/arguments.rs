//! The command line.

use std::error::Error;
use std::fmt::Display;
use std::str::FromStr;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use estimator::{Convention, Noise, Parameters, Reconciliation, Structure};

type Parsed<T> = Result<T, Box<dyn Error + Send + Sync>>;

const NOISE: &str = "binomial:K, uniform:BOUND, gaussian:SIGMA, or table:W0,W1,... where x and -x \
                     each have weight Wx";
const STRUCTURE: &str = "matrix:COLUMNS, ring (x^n + 1) or prime-ring (1 + x + ... + x^n)";
const RECONCILIATION: &str = "hint:BITS, signal, decoding:BITS, newhope:DIMENSION, \
                              repetition:DIMENSION,KEPT_BITS or zzdsd:PASSES,SIGMA2,SIGMA3";
const CONVENTION: &str = "standard (the default), newhope-table or frodo-table";
const EXAMPLES: &str = "\
Examples:
  frodo-estimator
  frodo-estimator --set FrodoKEM-976-AES --json
  frodo-estimator -n 1024 -q 12289 --noise binomial:16 --structure ring --reconciliation newhope:4
  frodo-estimator -n 352 -q 2^11 --noise table:88,61,20,3 --sigma 1.118 --renyi-order 20";

pub(crate) fn command() -> Command {
    let option = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let custom = [
        option("n", "N", "The dimension, from 1 to 65536")
            .short('n')
            .value_parser(value_parser!(u64))
            .requires("q")
            .requires("noise"),
        option("q", "Q", "The modulus, as a number or 2^K").short('q').value_parser(modulus),
        option("noise", "NOISE", NOISE).value_parser(noise),
        option("samples", "M", "Samples seen [default: n + COLUMNS for a matrix, else 2n]")
            .value_parser(value_parser!(u64)),
        option("structure", "KIND", STRUCTURE).value_parser(structure).requires("reconciliation"),
        option("reconciliation", "HOW", RECONCILIATION)
            .value_parser(reconciliation)
            .requires("structure"),
        option("sigma", "SIGMA", "The rounded Gaussian that the noise approximates")
            .value_parser(value_parser!(f64)),
        option("renyi-order", "ORDER", "Also give the Rényi divergence from that Gaussian")
            .value_parser(value_parser!(f64))
            .requires("sigma"),
    ];
    let custom = custom.map(|arg| {
        let arg = if arg.get_id() == "n" { arg } else { arg.requires("n") };
        arg.allow_negative_numbers(true).conflicts_with("set").help_heading("A custom set")
    });
    Command::new(env!("CARGO_BIN_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Attack costs, failure rates and sizes. Without flags, for every shipped set.")
        .arg(option("set", "NAME", "Give the details of one shipped set"))
        .arg(option("convention", "NAME", CONVENTION).value_parser(convention))
        .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print JSON"))
        .args(custom)
        .after_help(EXAMPLES)
}

/// The set that the flags describe, if they describe one.
pub(crate) fn custom_set(matches: &ArgMatches) -> Result<Option<Parameters>, estimator::Error> {
    let (Some(n), Some(q), Some(noise)) =
        (matches.get_one("n"), matches.get_one("q"), matches.get_one::<Noise>("noise"))
    else {
        return Ok(None);
    };
    let noise = match matches.get_one("sigma") {
        Some(sigma) => noise.clone().approximating(*sigma)?,
        None => noise.clone(),
    };
    let mut set = Parameters::new(*n, *q, noise)?;
    if let Some(samples) = matches.get_one("samples") {
        set = set.with_samples(*samples)?;
    }
    if let Some((structure, how)) =
        matches.get_one("structure").zip(matches.get_one("reconciliation"))
    {
        set = set.with_exchange(*structure, *how)?;
    }
    Ok(Some(set))
}

/// Splits `name:a,b` into the name and the values.
fn split(text: &str) -> (&str, Vec<&str>) {
    text.split_once(':').map_or((text, vec![]), |(name, rest)| (name, rest.split(',').collect()))
}

fn number<T: FromStr<Err: Display>>(text: &str) -> Parsed<T> {
    text.trim().parse().map_err(|error| format!("'{text}': {error}").into())
}

fn expected<T>(choices: &str) -> Parsed<T> {
    Err(format!("expected {choices}").into())
}

fn modulus(text: &str) -> Parsed<u64> {
    match text.strip_prefix("2^") {
        Some(bits) => Ok(1u64.checked_shl(number(bits)?).ok_or("q must be below 2^64")?),
        None => number(text),
    }
}

fn noise(text: &str) -> Parsed<Noise> {
    let (name, values) = split(text);
    Ok(match (name, &values[..]) {
        ("binomial", [k]) => Noise::binomial(number(k)?)?,
        ("uniform", [bound]) => Noise::uniform(number(bound)?)?,
        ("gaussian", [sigma]) => Noise::gaussian(number(sigma)?)?,
        ("table", [_, ..]) => {
            Noise::table(&values.into_iter().map(number).collect::<Parsed<Vec<f64>>>()?)?
        }
        _ => return expected(NOISE),
    })
}

fn structure(text: &str) -> Parsed<Structure> {
    let (name, values) = split(text);
    Ok(match (name, &values[..]) {
        ("matrix", [columns]) => Structure::Matrix { columns: number(columns)? },
        ("ring", []) => Structure::Ring,
        ("prime-ring", []) => Structure::PrimeRing,
        _ => return expected(STRUCTURE),
    })
}

fn reconciliation(text: &str) -> Parsed<Reconciliation> {
    let (name, values) = split(text);
    Ok(match (name, &values[..]) {
        ("hint", [bits]) => Reconciliation::Hint { bits: number(bits)? },
        ("signal", []) => Reconciliation::Signal,
        ("decoding", [bits]) => Reconciliation::Decoding { bits: number(bits)? },
        ("newhope", [dimension]) => Reconciliation::NewHope { dimension: number(dimension)? },
        ("repetition", [dimension, kept]) => {
            Reconciliation::Repetition { dimension: number(dimension)?, kept_bits: number(kept)? }
        }
        ("zzdsd", [passes @ ("1" | "2"), ephemeral, challenge]) => Reconciliation::Zzdsd {
            two_pass: *passes == "2",
            ephemeral: number(ephemeral)?,
            challenge: number(challenge)?,
        },
        _ => return expected(RECONCILIATION),
    })
}

fn convention(text: &str) -> Parsed<Convention> {
    match text {
        "standard" => Ok(Convention::Standard),
        "newhope-table" => Ok(Convention::NewHopeTable),
        "frodo-table" => Ok(Convention::FrodoTable),
        _ => expected(CONVENTION),
    }
}
