//! Malformed handshakes end in an error that names the cause.

use std::io::{self, ErrorKind};

use pake::Flaw;
use rustls::{InvalidMessage, PeerIncompatible, PeerMisbehaved};
use rustls_pq::pake::{Error, MemoryLimiter, PakeError};

use crate::lax::{self, p384, pake, tampering};
use crate::wire::Recording;
use crate::{accept, acceptor, client, client_config, connector, credentials, watched};

#[test]
fn a_share_of_the_wrong_shape_is_refused_without_a_charge() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let faults: [fn(&mut Vec<u8>); 5] =
        [|s| s.truncate(33), |s| s.truncate(38), |s| s.push(0), |s| s[32] = 0, |s| s[32] = 255];
    for fault in faults {
        let mut wire = client(&lax::client(&[tampering("right", fault)]));
        let error = accept(&acceptor, &mut wire).unwrap_err();
        assert!(matches!(error, Error::Tls(e) if e == PeerMisbehaved::InvalidKeyShare.into()));
        assert!(matches!(wire.error, Some(rustls::Error::AlertReceived(_))));
    }
    assert_eq!(limiter.total_charges(), 0);
}

#[test]
fn a_coefficient_out_of_range_is_refused_by_either_side() {
    let group = tampering("right", |share| share[200..210].fill(0xFF));
    let credentials = credentials("alice", "right");
    let connected = connector().connect_blocking_over(&credentials, lax::server(&[group]));
    for error in [connected.err(), accept(&acceptor(), &mut client(&lax::client(&[group]))).err()] {
        let malformed = PakeError::Malformed(Flaw::CoefficientOutOfRange);
        assert!(matches!(error, Some(Error::Pake(error)) if error == malformed));
    }
    assert_eq!(credentials.failures_left(), 10);
}

#[test]
fn a_client_that_withholds_its_share_is_refused() {
    let error = accept(&acceptor(), &mut client(&lax::client(&[p384(), pake("right")])));
    let expected = PeerIncompatible::KeyShareExtensionRequired.into();
    assert!(matches!(error, Err(Error::Tls(error)) if error == expected));
}

#[test]
fn a_hello_that_is_cut_or_damaged_never_logs_in() {
    // With no queue, a faulty limiter fails its own tests and does not stall this one.
    let acceptor = acceptor().with_queue(0, std::time::Duration::ZERO);
    let hello = client(&client_config("alice", "right")).said;
    for at in (0..hello.len()).filter(|at| *at < 200 || at % 29 == 0) {
        let cut = acceptor.accept_blocking_over(Recording(&hello[..at]), None);
        assert!(matches!(cut, Err(Error::Io(error)) if error.kind() == ErrorKind::UnexpectedEof));
        let mut damaged = hello.clone();
        damaged[at] ^= 0x55;
        assert!(acceptor.accept_blocking_over(Recording(&damaged[..]), None).is_err());
    }
}

#[test]
fn a_second_hello_gets_no_second_answer() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let mut wire = client(&client_config("alice", "wrong"));
    wire.said.extend(client(&client_config("alice", "right")).said);
    assert!(accept(&acceptor, &mut wire).is_err());
    let hellos = crate::wire::records(&wire.heard).into_iter().filter(|(kind, _)| *kind == 22);
    assert_eq!((hellos.count(), limiter.charges("alice")), (1, 1));
}

#[test]
fn an_endless_hello_is_cut_off_after_32_kib() {
    let header = [22, 3, 1, 0, 4, 1, 0, 0xF0, 0];
    let record = [&[22, 3, 1, 1, 0][..], &[0; 256]].concat();
    let endless = [header.to_vec(), record.repeat(200)].concat();
    let [within, beyond] = [32 << 10, (32 << 10) + 1]
        .map(|length| acceptor().accept_blocking_over(Recording(&endless[..length]), None).err());
    assert!(matches!(within, Some(Error::Io(error)) if error.kind() == ErrorKind::UnexpectedEof));
    let expected = InvalidMessage::HandshakePayloadTooLarge.into();
    assert!(matches!(beyond, Some(Error::Tls(error)) if error == expected));
}

#[test]
fn plain_text_is_not_tls() {
    let error =
        acceptor().accept_blocking_over(Recording(&b"GET / HTTP/1.1\r\n\r\n"[..]), None).err();
    assert_eq!(io::Error::from(error.unwrap()).kind(), ErrorKind::InvalidData);
}
