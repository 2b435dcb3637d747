//! The quinn pair. quinn does not tell the group, so one side offers a single one.

use tempfile::tempdir;

use crate::support::{assert_fails, command, listen, outcome, write_certificates};

const SERVER: &str = env!("CARGO_BIN_EXE_quic_server");
const CLIENT: &str = env!("CARGO_BIN_EXE_quic_client");

#[test]
fn the_default_client_reaches_a_hybrid_with_and_without_a_retry() {
    for group in ["SECP384R1_EFRODO976_AES", "p384_frodo976aes", "p521_efrodo1344aes --fallback"] {
        let folder = tempdir().unwrap();
        let (_server, address) = listen(&mut command(SERVER, &folder, &format!("--group {group}")));
        let reply = outcome(&mut command(CLIENT, &folder, &address));
        assert_eq!(reply.unwrap(), "Take off the ring!\n");
    }
}

#[test]
fn they_take_certificate_files_and_the_largest_group() {
    let folder = tempdir().unwrap();
    write_certificates(&folder);
    let options = "--cert server.pem --key server.key --group FRODO1344_AES";
    let (_server, address) = listen(&mut command(SERVER, &folder, options));
    let call = |group| {
        let options = format!("{address} --ca trusted/ca.pem --group {group} hello");
        outcome(&mut command(CLIENT, &folder, &options))
    };
    assert_eq!(call("FRODO1344_AES").unwrap(), "hello\n");
    assert_fails(call("EFRODO1344_AES"), "NoKxGroupsInCommon");
}
