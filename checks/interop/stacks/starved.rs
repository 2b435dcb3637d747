//! Servers that run out of file descriptors while their log's disk is full, and then recover.
#![allow(unused_variables, reason = "the guide leaves its streams to the reader")]

use std::fs::{self, File};
use std::process::Command;

use tempfile::{TempDir, tempdir};

use crate::support::{PATIENCE, Process, command, outcome};

include!("manual/login.rs");

const DESCRIPTORS: usize = 40;

/// Starts a server, holds connections to it until it has no descriptor left, and lets them go.
fn starve(program: &str, folder: &TempDir, arguments: &str) -> (Process, String) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"ulimit -n {DESCRIPTORS} && exec "$@""#), "sh", program]);
    shell.args(arguments.split_whitespace()).current_dir(folder).env("FRODO_PASSWORD", "mellon");
    let server = Process::start(shell.stderr(File::create("/dev/full").unwrap()));
    let address = server.line_after("Listening on ");

    let connect = |_| std::net::TcpStream::connect(&address).unwrap();
    let (_held, start) =
        (Vec::from_iter((0..2 * DESCRIPTORS).map(connect)), std::time::Instant::now());
    while fs::read_dir(format!("/proc/{}/fd", server.child.id())).unwrap().count() < DESCRIPTORS {
        assert!(start.elapsed() < PATIENCE, "it has exited, or never ran out");
        std::thread::yield_now();
    }
    (server, address)
}

/// The test runs itself again as the server.
#[tokio::test]
async fn the_guides_server_recovers() {
    assert!(include_str!("../../../docs/pake.md").contains(include_str!("manual/login.rs")));
    if std::env::args().any(|argument| argument == "be-the-server") {
        let (listener, users) =
            (TcpListener::bind("127.0.0.1:0").await.unwrap(), MemoryStore::new());
        enrol(&users, "alice", "mellon").unwrap();
        println!("\nListening on {}", listener.local_addr().unwrap());
        return serve(listener, users).await;
    }
    let (program, folder) = (std::env::current_exe().unwrap(), tempdir().unwrap());
    let arguments = "--nocapture --exact starved::the_guides_server_recovers be-the-server";
    let (_server, address) = starve(program.to_str().unwrap(), &folder, arguments);
    let alice = credentials("alice", "mellon").unwrap();
    for _ in 0..2 * DESCRIPTORS {
        log_in(&alice, TcpStream::connect(&address).await.unwrap()).await.unwrap();
    }
}

#[test]
fn the_example_servers_recover() {
    const ACCOUNTS: &str = env!("CARGO_BIN_EXE_accounts");
    let folder = tempdir().unwrap();
    let run = |program, arguments: &str| {
        outcome(command(program, &folder, arguments).env("FRODO_PASSWORD", "mellon")).unwrap()
    };
    run(ACCOUNTS, "enrol alice --costs 1024,1,1");
    let (_server, address) = starve(ACCOUNTS, &folder, "serve --address 127.0.0.1:0");
    assert_eq!(
        run(ACCOUNTS, &format!("log-in alice --costs 1024,1,1 --address {address}")),
        "Welcome, alice\n"
    );

    let (_server, address) =
        starve(env!("CARGO_BIN_EXE_https_server"), &folder, "--user alice --address 127.0.0.1:0");
    let page =
        run(env!("CARGO_BIN_EXE_https_client"), &format!("--user alice --address {address}"));
    assert_eq!(page, "Logged in as alice\n");
}
