//! Table 5 of the Frodo paper, over loopback: `cargo run --release -p frodo-connections`.

mod measure;
mod setup;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use frodo_examples::{Result, exit};
use measure::{Sample, measure};
use setup::Setup;

const PAGES: [usize; 4] = [1, 1 << 10, 10 << 10, 100 << 10];
const MAIN_ROWS: [&str; 9] = [
    "X25519",
    "X25519MLKEM768",
    "X25519_NEWHOPE",
    "X25519_EFRODO640_AES",
    "X25519_EFRODO640_SHAKE",
    "X25519_FRODO_RECOMMENDED",
    "SECP384R1_EFRODO976_AES",
    "EFRODO1344_AES",
    "password",
];

/// Measures full TLS handshakes over loopback sockets, and prints a Markdown table.
#[derive(Parser)]
struct Options {
    /// Milliseconds for each of a row's five measurements
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=600_000))]
    milliseconds: u64,
    /// Group names, or `password` [default: the main ones]
    #[arg(default_values = MAIN_ROWS, hide_default_value = true)]
    rows: Vec<String>,
}

fn main() -> ExitCode {
    exit(run(Options::parse()))
}

/// Two clients a core, each with its server, leave no core idle.
fn clients() -> Result<usize> {
    Ok(2 * std::thread::available_parallelism()?.get())
}

fn run(Options { milliseconds, rows }: Options) -> Result {
    let setups = rows.iter().map(|name| Setup::named(name)).collect::<Result<Vec<_>>>()?;
    let time = Duration::from_millis(milliseconds);
    let clients = clients()?;
    let total = time.as_secs_f64() * (rows.len() * (PAGES.len() + 1)) as f64;
    eprintln!("About {total:.0} s. Connections a second with {clients} clients; times with one.");

    println!(
        "| Key exchange | 1 B | 1 KiB | 10 KiB | 100 KiB | Median, ms | 99th, ms | Bytes up | Bytes down |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (index, (name, setup)) in rows.iter().zip(&setups).enumerate() {
        eprintln!("[{}/{}] {name}", index + 1, rows.len());
        let mut row = format!("| {name} |");
        for page in PAGES {
            let (samples, elapsed) = measure(setup, page, clients, time)?;
            row += &format!(" {:.0} |", samples.len() as f64 / elapsed.as_secs_f64());
        }
        let (mut samples, _) = measure(setup, 1, 1, time)?;
        samples.sort_by_key(|sample| sample.handshake);
        let [median, tail] =
            [50, 99].map(|rank| &samples[(samples.len() * rank).div_ceil(100) - 1]);
        let in_ms = |sample: &Sample| sample.handshake.as_secs_f64() * 1e3;
        let Sample { sent, received, .. } = median;
        println!("{row} {:.2} | {:.2} | {sent} | {received} |", in_ms(median), in_ms(tail));
    }
    Ok(())
}
