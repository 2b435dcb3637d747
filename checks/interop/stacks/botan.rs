//! Every group that Botan has too, in both roles, with and without a HelloRetryRequest, and
//! what Botan gets from the fallback client and the preferring server.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use frodo_examples::{Identity, client_config, group_name};
use rustls::crypto::aws_lc_rs::kx_group::X25519;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::pki_types::CertificateDer;
use rustls::{
    ClientConfig, ClientConnection, CommonState, HandshakeKind, ServerConfig, ServerConnection,
    StreamOwned,
};
use rustls_pq::kx_group::*;
use tempfile::{TempDir, tempdir};

use crate::support::{PATIENCE, Process, command, outcome, preference, write_certificates};

type Group = &'static dyn SupportedKxGroup;

const LINE: &[u8] = b"Speak, friend\n";

/// Our groups under Botan's names. It has no salted FrodoKEM group, and no NewHope.
static SHARED: [(Group, &str); 16] = [
    (EFRODO640_AES, "eFrodoKEM-640-AES"),
    (EFRODO640_SHAKE, "eFrodoKEM-640-SHAKE"),
    (EFRODO976_AES, "eFrodoKEM-976-AES"),
    (EFRODO976_SHAKE, "eFrodoKEM-976-SHAKE"),
    (EFRODO1344_AES, "eFrodoKEM-1344-AES"),
    (EFRODO1344_SHAKE, "eFrodoKEM-1344-SHAKE"),
    (X25519_EFRODO640_AES, "x25519/eFrodoKEM-640-AES"),
    (X25519_EFRODO640_SHAKE, "x25519/eFrodoKEM-640-SHAKE"),
    (SECP256R1_EFRODO640_AES, "secp256r1/eFrodoKEM-640-AES"),
    (SECP256R1_EFRODO640_SHAKE, "secp256r1/eFrodoKEM-640-SHAKE"),
    (SECP384R1_EFRODO976_AES, "secp384r1/eFrodoKEM-976-AES"),
    (SECP384R1_EFRODO976_SHAKE, "secp384r1/eFrodoKEM-976-SHAKE"),
    (X448_EFRODO976_AES, "x448/eFrodoKEM-976-AES"),
    (X448_EFRODO976_SHAKE, "x448/eFrodoKEM-976-SHAKE"),
    (SECP521R1_EFRODO1344_AES, "secp521r1/eFrodoKEM-1344-AES"),
    (SECP521R1_EFRODO1344_SHAKE, "secp521r1/eFrodoKEM-1344-SHAKE"),
];

struct Botan {
    program: PathBuf,
    folder: TempDir,
    identity: Identity,
    ca: CertificateDer<'static>,
}

/// One handshake. For a retry, the client sends an X25519 share that the server will not take.
#[derive(Clone, Copy)]
struct Case {
    group: Group,
    botan_name: &'static str,
    retry: bool,
}

impl Botan {
    fn build() -> Self {
        static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
            let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../checks/tools/build-botan.sh");
            outcome(Command::new(script).stderr(Stdio::inherit())).unwrap().trim().into()
        });
        let folder = tempdir().unwrap();
        let (identity, ca) = write_certificates(&folder);
        Self { program: PROGRAM.clone(), folder, identity, ca }
    }

    fn start(&self, arguments: &str, groups: &str, offer: &str) -> Process {
        let policy = format!(
            "allow_tls13 = true\nallow_tls12 = false\nrequire_cert_revocation_info = false\n\
             key_exchange_groups = {groups}\nkey_exchange_groups_to_offer = {offer}\n"
        );
        std::fs::write(self.folder.path().join("policy.txt"), policy).unwrap();
        Process::start(command(&self.program, &self.folder, arguments).arg("--policy=policy.txt"))
    }

    /// A server for `clients` connections, and its port.
    fn server(&self, groups: &str, clients: usize) -> (Process, u16) {
        let arguments =
            format!("tls_server server.pem server.key --port=0 --max-clients={clients}");
        let botan = self.start(&arguments, groups, "none");
        let port = botan.line_after("Listening for new connections on tcp port ").parse().unwrap();
        (botan, port)
    }

    fn rustls_client(&self, provider: CryptoProvider) -> Arc<ClientConfig> {
        client_config(provider, std::slice::from_ref(&self.ca)).unwrap().into()
    }

    fn serve_rustls(&self, case: Case) {
        let (_botan, port) = self.server(case.botan_name, 1);
        let groups = case.retry.then_some(X25519).into_iter().chain([case.group]).collect();
        case.check(&echo(self.rustls_client(offering(groups)), port));
    }

    /// Botan lists `groups`. It sends a share for the case's group, or for X25519 to force a retry.
    fn call_rustls(&self, case: Case, groups: &str, config: ServerConfig) {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        // On a thread, so that a Botan that never connects fails the test and cannot hang it.
        let server = std::thread::spawn(move || {
            let (socket, _) = listener.accept().unwrap();
            socket.set_read_timeout(Some(PATIENCE)).unwrap();
            let mut tls = StreamOwned::new(ServerConnection::new(config.into()).unwrap(), socket);
            expect_line(&mut tls);
            tls.write_all(b"and enter\n").unwrap();
            tls
        });

        let arguments = format!(
            "tls_client 127.0.0.1 --port={port} --skip-system-cert-store --trusted-cas=trusted"
        );
        let offer = if case.retry { "x25519" } else { case.botan_name };
        let mut botan = self.start(&arguments, groups, offer);
        assert_eq!(botan.line_after("Key exchange using "), case.botan_name);
        botan.child.stdin.as_mut().unwrap().write_all(LINE).unwrap();
        let tls = server.join().unwrap();
        case.check(&tls.conn);
        // Botan flushes what it received when the connection ends.
        drop(tls);
        assert_eq!(botan.line_after("and "), "enter");
    }
}

impl Case {
    fn check(self, connection: &CommonState) {
        assert_eq!(connection.negotiated_key_exchange_group().unwrap().name(), self.group.name());
        let retried = connection.handshake_kind() == Some(HandshakeKind::FullWithHelloRetryRequest);
        assert_eq!(retried, self.retry);
    }
}

fn offering(kx_groups: Vec<Group>) -> CryptoProvider {
    CryptoProvider { kx_groups, ..rustls_pq::provider() }
}

/// Has Botan's server echo a line.
fn echo(config: Arc<ClientConfig>, port: u16) -> ClientConnection {
    let connection = ClientConnection::new(config, "localhost".try_into().unwrap());
    let socket = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut tls = StreamOwned::new(connection.unwrap(), socket);
    tls.write_all(LINE).unwrap();
    expect_line(&mut tls);
    tls.conn.send_close_notify();
    tls.flush().unwrap();
    tls.conn
}

fn expect_line(tls: &mut impl Read) {
    let mut line = [0; LINE.len()];
    tls.read_exact(&mut line).unwrap();
    assert_eq!(line, LINE);
}

#[test]
#[ignore = "builds Botan; run checks/run botan"]
fn every_shared_group_works_in_both_roles() {
    let botan = Botan::build();
    for (group, botan_name) in SHARED {
        assert_eq!(by_name(botan_name).unwrap().name(), group.name());
        for retry in [false, true] {
            botan.serve_rustls(Case { group, botan_name, retry });
            let server = botan.identity.server_config(offering(vec![group])).unwrap();
            botan.call_rustls(
                Case { group, botan_name, retry },
                &format!("{botan_name} x25519"),
                server,
            );
        }
        println!("{botan_name}: passed as client and as server, with and without a retry");
    }
}

#[test]
#[ignore = "builds Botan; run checks/run botan"]
fn the_fallback_client_gets_the_best_that_botan_has() {
    let botan = Botan::build();
    for (groups, expected) in [
        ("secp384r1/eFrodoKEM-976-AES secp384r1 x25519", "SECP384R1_EFRODO976_AES"),
        ("secp521r1/eFrodoKEM-1344-AES secp384r1", "SECP521R1_EFRODO1344_AES"),
        ("x25519/eFrodoKEM-640-AES x25519", "X25519_EFRODO640_AES"),
        ("x25519 secp256r1", "X25519"),
    ] {
        let (_server, port) = botan.server(groups, 3);
        let client = botan.rustls_client(rustls_pq::provider_with_fallback());
        for _ in 0..3 {
            assert_eq!(group_name(&echo(client.clone(), port)), expected);
        }
    }
}

#[test]
#[ignore = "builds Botan; run checks/run botan"]
fn a_preference_gives_frodo_to_botan_though_it_leads_with_curves() {
    let botan = Botan::build();
    let (group, botan_name) = (SECP384R1_EFRODO976_AES, "secp384r1/eFrodoKEM-976-AES");
    let groups = format!("x25519 secp384r1 x25519/eFrodoKEM-640-AES {botan_name}");
    let server = preference(&botan.identity).into();
    botan.call_rustls(Case { group, botan_name, retry: true }, &groups, server);
}
