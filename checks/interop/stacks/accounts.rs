//! The password service, as two server processes on one SQLite file.

use frodo_stacks::SERVER_ID;
use rusqlite::Connection;
use rustls_pq::pake::{Costs, Credentials, PakeConnector, Stretching, Verifier};
use tempfile::{TempDir, tempdir};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use crate::support::{Process, assert_fails, command, listen, outcome};

const PROGRAM: &str = env!("CARGO_BIN_EXE_accounts");
const OLD: &str = "1024,1,1";
const NEW: &str = "2048,1,1";
const WELCOME: &str = "Welcome, alice\n";
const FAILED: &str = "password authentication failed";

struct Service {
    servers: [(Process, String); 2],
    folder: TempDir,
}

impl Service {
    /// Knows alice, whose password is `first`.
    fn start() -> Self {
        let folder = tempdir().unwrap();
        let servers = [(); 2].map(|()| listen(&mut command(PROGRAM, &folder, "serve")));
        let service = Self { servers, folder };
        service.enrol("first");
        service
    }

    fn run(&self, arguments: &str, password: &str) -> Result<String, String> {
        let mut command = command(PROGRAM, &self.folder, arguments);
        outcome(command.env("FRODO_PASSWORD", password).env("FRODO_NEW_PASSWORD", "second"))
    }

    fn enrol(&self, password: &str) {
        self.run(&format!("enrol Alice --costs {OLD}"), password).unwrap();
    }

    fn log_in(&self, server: usize, password: &str, costs: &str) -> Result<String, String> {
        self.run(&format!("log-in ALICE {} --costs {costs}", self.servers[server].1), password)
    }

    fn next_outcome(&self, server: usize) -> String {
        self.servers[server].0.line_after("outcome=").split(' ').next().unwrap().to_owned()
    }

    fn edit(&self, sql: &str) {
        let database = Connection::open(self.folder.path().join("accounts.sqlite")).unwrap();
        database.execute_batch(sql).unwrap();
    }
}

#[test]
fn a_password_that_is_changed_at_one_server_holds_at_both() {
    let service = Service::start();
    assert_eq!(service.log_in(1, "first", OLD).unwrap(), WELCOME);
    let change = format!("change-password alice {} --costs {OLD}", service.servers[0].1);
    assert_fails(service.run(&change, "wrong"), FAILED);
    assert_eq!(
        service.run(&change, "first").unwrap(),
        format!("{WELCOME}Stored a verifier of 1024 KiB\n")
    );
    for server in 0..2 {
        assert_fails(service.log_in(server, "first", OLD), FAILED);
        assert_eq!(service.log_in(server, "second", OLD).unwrap(), WELCOME);
    }
}

#[test]
fn costs_are_raised_without_locking_anyone_out() {
    let service = Service::start();
    let [early, late] = [format!("{OLD} --also-try {NEW}"), format!("{NEW} --also-try {OLD}")];
    assert_eq!(service.log_in(0, "first", &early).unwrap(), WELCOME);
    let raised = service.log_in(0, "first", &late).unwrap();
    assert_eq!(raised, format!("{WELCOME}Stored a verifier of 2048 KiB\n"));
    // A client that is still at the first step gets in, and does not lower them again.
    for costs in [&early, &late, NEW] {
        assert_eq!(service.log_in(1, "first", costs).unwrap(), WELCOME);
    }
}

#[test]
fn both_servers_share_one_count_which_refills_and_which_a_reset_clears() {
    let service = Service::start();
    let try_at = |server, password| {
        let _ = service.log_in(server, password, OLD);
        service.next_outcome(server)
    };
    for guess in 0..10 {
        assert_eq!(try_at(guess % 2, "wrong"), "WrongPassword");
    }
    assert_eq!([try_at(0, "first"), try_at(1, "first")], ["Throttled"; 2]);
    // As if 90 seconds had passed.
    service.edit("UPDATE allowances SET full_at = full_at - 90");
    assert_eq!([try_at(0, "wrong"), try_at(1, "first")], ["WrongPassword", "Throttled"]);
    service.enrol("reset");
    assert_eq!(try_at(1, "reset"), "LoggedIn");

    // As if strangers had spent the allowance of all other addresses.
    service.edit("INSERT INTO allowances VALUES (CAST('alice' AS BLOB), 0, unixepoch() + 900)");
    assert_eq!(try_at(0, "reset"), "LoggedIn");
    service.edit("UPDATE addresses SET network = 'elsewhere'");
    assert_eq!(try_at(0, "reset"), "Throttled");
}

#[test]
fn the_logins_of_a_server_that_died_count_as_guesses() {
    let service = Service::start();
    let stale = "INSERT INTO logins VALUES (NULL, CAST('alice' AS BLOB), '', 0, unixepoch() - 70);";
    service.edit(&stale.repeat(10));
    assert_fails(service.log_in(0, "first", OLD), FAILED);
    assert_eq!(service.next_outcome(0), "Throttled");
}

#[test]
fn setting_the_clock_back_locks_nobody_out() {
    let service = Service::start();
    assert_fails(service.log_in(0, "wrong", OLD), FAILED);
    assert_eq!(service.next_outcome(0), "WrongPassword");
    // As if that had happened an hour from now.
    service.edit(
        "UPDATE logins SET since = since + 3600;
        UPDATE allowances SET full_at = full_at + 3600;
        UPDATE clock SET now = now + 3600, wall = wall + 3600;",
    );
    assert_eq!(service.log_in(1, "first", OLD).unwrap(), WELCOME);
}

#[test]
fn servers_that_start_together_on_a_new_file_all_run() {
    for _ in 0..100 {
        let folder = tempdir().unwrap();
        let start =
            |()| Process::start(&mut command(PROGRAM, &folder, "serve --address 127.0.0.1:0"));
        for server in &[(); 3].map(start) {
            server.line_after("Listening on ");
        }
    }
}

#[tokio::test]
async fn a_session_from_before_a_reset_cannot_set_the_password() {
    let (service, cheap) = (Service::start(), Costs::new(1024, 1, 1).unwrap());
    let cheap = Stretching::new().with_costs(cheap);
    let thief = Credentials::from_password_with("alice", "first", SERVER_ID, &cheap).unwrap();
    let socket = TcpStream::connect(service.servers[0].1.replace("--address ", "")).await.unwrap();
    let mut stream = PakeConnector::v2(SERVER_ID).connect(&thief, socket).await.unwrap();
    assert_eq!(service.next_outcome(0), "LoggedIn");
    service.enrol("reset");
    let verifier = Verifier::derive_with("alice", "stolen", SERVER_ID, &cheap).unwrap();
    stream.write_all(&*verifier.to_bytes()).await.unwrap();
    stream.shutdown().await.unwrap();
    assert!(stream.read_u8().await.is_err());
    assert_eq!(service.log_in(1, "reset", OLD).unwrap(), WELCOME);
}

#[tokio::test]
async fn a_burst_across_both_servers_succeeds() {
    let service = Service::start();
    let cheap = Stretching::new().with_costs(Costs::new(1024, 1, 1).unwrap());
    let alice = Credentials::from_password_with("alice", "first", SERVER_ID, &cheap).unwrap();
    let logins = service.servers.iter().cycle().take(64).map(|(_, option)| {
        let (address, alice) = (option.replace("--address ", ""), alice.clone());
        async move {
            let socket = TcpStream::connect(address).await.unwrap();
            let mut stream = PakeConnector::v2(SERVER_ID).connect(&alice, socket).await.unwrap();
            let mut greeting = String::new();
            stream.shutdown().await.unwrap();
            stream.read_to_string(&mut greeting).await.unwrap();
            greeting
        }
    });
    assert_eq!(JoinSet::from_iter(logins).join_all().await, [WELCOME; 64]);
}
