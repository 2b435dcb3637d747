//! The hyper server and the reqwest client.

use std::io::{Read, Write};
use std::net::TcpStream;

use frodo_examples::{client_config, group_name};
use rustls::crypto::CryptoProvider;
use rustls::crypto::aws_lc_rs::{default_provider, kx_group};
use rustls::{ClientConnection, StreamOwned};
use tempfile::tempdir;

use crate::support::{assert_fails, command, listen, outcome, write_certificates};

const SERVER: &str = env!("CARGO_BIN_EXE_https_server");
const CLIENT: &str = env!("CARGO_BIN_EXE_https_client");
const FILES: &str = "--cert server.pem --key server.key";

#[test]
fn the_defaults_fit_together() {
    let folder = tempdir().unwrap();
    let (_server, address) = listen(&mut command(SERVER, &folder, ""));
    let page = outcome(&mut command(CLIENT, &folder, &address)).unwrap();
    assert_eq!(page, "Group: SECP384R1_EFRODO976_AES, post-quantum: true\n");
}

#[test]
fn they_take_certificate_files_and_a_group() {
    let folder = tempdir().unwrap();
    write_certificates(&folder);
    let options = format!("{FILES} --group efrodo1344-aes");
    let (_server, address) = listen(&mut command(SERVER, &folder, &options));
    let fetch = |more| {
        outcome(&mut command(CLIENT, &folder, &format!("{address} --ca trusted/ca.pem {more}")))
    };
    let page = fetch("--group EFRODO1344_AES").unwrap();
    assert_eq!(page, "Group: EFRODO1344_AES, post-quantum: true\n");
    assert_eq!(fetch("--group EFRODO1344_AES --name 127.0.0.1").unwrap(), page);
    assert_fails(fetch(""), "HandshakeFailure");
    assert_fails(fetch("--group EFRODO1344_AES --name other.localhost"), "not valid for name");
}

#[test]
fn bad_options_are_explained() {
    let folder = tempdir().unwrap();
    write_certificates(&folder);
    for (program, options, cause) in [
        (SERVER, "--group rot13", "the groups are SECP384R1_EFRODO976_AES, "),
        (SERVER, "--group p384_frodo976aes:x25519", "X25519 is not post-quantum"),
        (SERVER, "--fallback --user alice", "cannot be used with"),
        (SERVER, "--cert server.pem", "--key"),
        (SERVER, "--cert server.pem --key missing.key", "missing.key: "),
        (SERVER, "--user alice", "needs a password in FRODO_PASSWORD"),
        (CLIENT, "--ca trusted/ca.pem --name ::1", "must be the one in --address"),
        (CLIENT, "--ca server.key", "server.key: it holds no PEM certificate"),
    ] {
        let mut command = command(program, &folder, options);
        assert_fails(outcome(command.args(["--address", "127.0.0.1:0"])), cause);
    }
}

#[test]
fn a_password_replaces_the_certificate() {
    let folder = tempdir().unwrap();
    let mut server = command(SERVER, &folder, "--user alice");
    let (_server, address) = listen(server.env("FRODO_PASSWORD", "mellon"));
    let log_in = |user, password| {
        let mut client = command(CLIENT, &folder, &format!("{address} --user {user}"));
        outcome(client.env("FRODO_PASSWORD", password))
    };
    assert_eq!(log_in("alice", "mellon").unwrap(), "Logged in as alice\n");
    assert_fails(log_in("alice", "melon"), "password authentication failed");
    assert_fails(log_in("bob", "mellon"), "password authentication failed");
}

#[test]
fn the_fallback_serves_everyone_and_prefers_our_groups() {
    let folder = tempdir().unwrap();
    let (_, ca) = write_certificates(&folder);
    let (_server, address) = listen(&mut command(SERVER, &folder, &format!("{FILES} --fallback")));
    let only = |group| CryptoProvider { kx_groups: vec![group], ..default_provider() };
    for (provider, group, post_quantum) in [
        (rustls_pq::provider_with_fallback(), "SECP384R1_EFRODO976_AES", true),
        (only(kx_group::X25519MLKEM768), "X25519MLKEM768", true),
        (only(kx_group::SECP384R1), "secp384r1", false),
    ] {
        let config = client_config(provider, std::slice::from_ref(&ca)).unwrap();
        let connection = ClientConnection::new(config.into(), "localhost".try_into().unwrap());
        let socket = TcpStream::connect(address.trim_start_matches("--address ")).unwrap();
        let mut tls = StreamOwned::new(connection.unwrap(), socket);
        let mut response = String::new();
        tls.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
        tls.read_to_string(&mut response).unwrap();
        assert_eq!(group_name(&tls.conn), group);
        assert!(response.ends_with(&format!("{group}, post-quantum: {post_quantum}\n")));
    }
}
