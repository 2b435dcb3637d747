//! A password service whose users and counts are in SQLite, so that several servers can share them.
//!
//! ```sh
//! accounts() { cargo run --quiet --release -p frodo-stacks --bin accounts -- "$@"; }
//! export FRODO_PASSWORD='correct horse'
//! accounts enrol alice
//! accounts serve --address 127.0.0.1:4433 &
//! accounts serve --address 127.0.0.1:4434 &
//! accounts log-in alice --address 127.0.0.1:4434
//! accounts log-in alice --costs 131072,3,4 --also-try 65536,3,4
//! FRODO_NEW_PASSWORD='battery staple' accounts change-password alice --costs 131072,3,4
//! ```

mod client;
mod counts;
mod database;
mod server;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use database::Database;
use frodo_stacks::{Result, SERVER_ID, exit};
use rustls_pq::pake::{Costs, Credentials, Stretching, Username, Verifier};

const ADDRESS: &str = "127.0.0.1:4433";
const PASSWORD: &str = "FRODO_PASSWORD";
const DATABASE: &str = "accounts.sqlite";

/// Keeps users in SQLite, and logs them in. The password is in FRODO_PASSWORD.
#[derive(Parser)]
enum Command {
    /// Adds a user, or resets a password and unlocks its user
    Enrol {
        #[command(flatten)]
        user: User,
        #[arg(long, default_value = DATABASE)]
        database: PathBuf,
    },
    /// Accepts logins, and prints a line for each attempt
    Serve {
        #[arg(long, default_value = ADDRESS)]
        address: SocketAddr,
        #[arg(long, default_value = DATABASE)]
        database: PathBuf,
    },
    /// Logs in, and raises the account's costs if they are lower than --costs
    LogIn(Visit),
    /// Logs in, and sets the password to FRODO_NEW_PASSWORD
    ChangePassword(Visit),
}

#[derive(Args)]
struct User {
    /// The user's name, in any letter case
    name: String,
    /// Argon2id's memory in KiB, passes and lanes
    #[arg(long, default_value = "65536,3,4", value_parser = parse_costs)]
    costs: Costs,
}

#[derive(Args)]
struct Visit {
    #[command(flatten)]
    user: User,
    /// The costs that the account may have instead, while costs are being raised
    #[arg(long, value_parser = parse_costs)]
    also_try: Option<Costs>,
    #[arg(long, default_value = ADDRESS)]
    address: SocketAddr,
}

/// The one rule for names, which enrolment, the server and the client all apply.
fn fold(name: &[u8]) -> Vec<u8> {
    name.to_ascii_lowercase()
}

impl User {
    fn name(&self) -> Result<Username> {
        Ok(Username::new(fold(self.name.as_bytes()))?)
    }

    fn verifier(&self, variable: &str) -> Result<Verifier> {
        let stretching = Stretching::new().with_costs(self.costs);
        Ok(Verifier::derive_with(self.name()?, &password(variable)?, SERVER_ID, &stretching)?)
    }

    fn credentials(&self, costs: Costs) -> Result<Credentials> {
        let (password, stretching) = (password(PASSWORD)?, Stretching::new().with_costs(costs));
        Ok(Credentials::from_password_with(self.name()?, &password, SERVER_ID, &stretching)?)
    }
}

/// Unlike a command line, an environment variable is private.
fn password(variable: &str) -> Result<String> {
    Ok(std::env::var(variable).map_err(|_| format!("set a password in {variable}"))?)
}

fn parse_costs(text: &str) -> Result<Costs> {
    let numbers: Vec<u32> =
        text.split(',').map(str::parse).collect::<std::result::Result<_, _>>()?;
    let [memory_kib, passes, lanes] = numbers[..] else { Err("expected KIB,PASSES,LANES")? };
    Ok(Costs::new(memory_kib, passes, lanes)?)
}

#[tokio::main]
async fn main() -> ExitCode {
    exit(run(Command::parse()).await)
}

async fn run(command: Command) -> Result {
    match command {
        Command::Enrol { user, database } => {
            let (name, database) = (user.name()?, Database::open(&database)?);
            database.store(&name, &user.verifier(PASSWORD)?).await?;
            Ok(server::acceptor(database).unlock_async(name).await?)
        }
        Command::Serve { address, database } => {
            server::listen(address, Database::open(&database)?).await
        }
        Command::LogIn(visit) => client::visit(&visit, None).await,
        Command::ChangePassword(visit) => {
            let new = visit.user.verifier("FRODO_NEW_PASSWORD")?;
            client::visit(&visit, Some(new)).await
        }
    }
}
