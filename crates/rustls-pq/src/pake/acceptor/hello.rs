//! Reads a ClientHello, and checks all of it that needs no password.
//!
//! rustls shows a key share only to the group, in the middle of a synchronous call, and looks at ALPN
//! only after it has queued its own. So a throw-away connection goes through the whole first flight
//! under a secret of no worth. Nothing of that flight is sent. The real connection gets the same bytes
//! once the guess is charged.

use std::io::ErrorKind;
use std::sync::Arc;

use rustls::{AlertDescription, InvalidMessage, PeerIncompatible, ServerConfig, ServerConnection};

use crate::pake::error::OVERLOAD;
use crate::pake::exchange::Claim;
use crate::pake::group::Task;
use crate::pake::io::{self, Link};
use crate::pake::transport::Transport;
use crate::pake::{Error, PakeError};

/// Bounds what a stranger can make us hold. Our own ClientHello is under 2.5 KiB without ALPN.
const MAX_HELLO: usize = 32 << 10;

/// A ClientHello that names a user.
pub(super) struct Hello {
    pub(super) bytes: Vec<u8>,
    pub(super) claim: Claim,
    /// What rustls found wrong after it had taken the share.
    pub(super) objection: Option<Error>,
}

impl Hello {
    pub(super) async fn read(
        link: &mut Link<impl Transport>,
        config: &Arc<ServerConfig>,
    ) -> Result<Self, Error> {
        let mut probe = ServerConnection::new(config.clone()).map(Box::new).map_err(Error::Tls)?;
        let mut bytes = Vec::new();
        loop {
            let piece = link.receive().await?;
            if bytes.len() + piece.len() > MAX_HELLO {
                return Err(Error::Tls(InvalidMessage::HandshakePayloadTooLarge.into()));
            }
            bytes.extend_from_slice(piece);
            match Task::Probe.during(|| io::feed(&mut probe, piece)) {
                (fed, Some(Task::Claimed(group, share))) => {
                    let claim = Claim::read(group, share).inspect_err(|e| refuse(link, e))?;
                    return Ok(Self { bytes, claim, objection: fed.err() });
                }
                (Err(error), _) => {
                    link.alert(&io::drain(&mut probe));
                    return Err(error);
                }
                // A HelloRetryRequest. A client with no other group has no reason to withhold its share.
                _ if probe.wants_write() => {
                    return Err(Error::Tls(PeerIncompatible::KeyShareExtensionRequired.into()));
                }
                _ => {}
            }
        }
    }
}

/// Tells the client why its hello is refused. The probe's own alert would follow a ServerHello.
pub(super) fn refuse(link: &mut Link<impl Transport>, error: &Error) {
    let description = match error {
        Error::Tls(rustls::Error::NoApplicationProtocol) => AlertDescription::NoApplicationProtocol,
        Error::Tls(rustls::Error::PeerMisbehaved(_)) | Error::Pake(PakeError::Malformed(_)) => {
            AlertDescription::IllegalParameter
        }
        Error::OtherVersion => AlertDescription::ProtocolVersion,
        Error::Busy => OVERLOAD,
        Error::Store(error) | Error::Limiter(error) if error.kind() == ErrorKind::TimedOut => {
            OVERLOAD
        }
        Error::Store(_) | Error::Limiter(_) => AlertDescription::InternalError,
        _ => AlertDescription::HandshakeFailure,
    };
    // An alert record of two bytes in the clear, at the level "fatal".
    link.alert(&[21, 3, 3, 0, 2, 2, description.into()]);
}
