//! Both ends of each kind of handshake.

use std::net::TcpStream;
use std::sync::Arc;

use frodo_examples::{Counted, Identity, Result, client_config};
use rustls::client::Resumption;
use rustls::crypto::aws_lc_rs::ALL_KX_GROUPS;
use rustls::{ClientConfig, ClientConnection, ServerConfig, ServerConnection, StreamOwned};
use rustls_pq::pake::{Credentials, MemoryStore, PakeAcceptor, PakeConnector, PasswordKey};
use rustls_pq::pake::{Parties, Record, Stretching, Verifier};

const SERVER_ID: &str = "frodo example";

pub(crate) enum Setup {
    Certificate(Arc<ClientConfig>, Arc<ServerConfig>),
    Password(PakeConnector, PakeAcceptor<MemoryStore>),
}

/// Stretching a password is paid once, not for each connection, so the key is given outright.
fn key() -> PasswordKey {
    PasswordKey::from_bytes(&[7; 32])
}

impl Setup {
    pub(crate) fn named(name: &str) -> Result<Self> {
        if name == "password" {
            let store = MemoryStore::new();
            for user in 0..crate::clients()? {
                let name = user.to_string();
                let parties = Parties::new(name.as_bytes(), SERVER_ID.as_bytes());
                let record = Record::new(key(), &parties, &Stretching::new())?;
                store.insert_account(&name, Verifier::new(&record)?)?;
            }
            let acceptor = PakeAcceptor::v2(SERVER_ID, store);
            return Ok(Self::Password(PakeConnector::v2(SERVER_ID), acceptor));
        }
        let mut stock = ALL_KX_GROUPS.iter().copied();
        let group = rustls_pq::kx_group::by_name(name)
            .or_else(|| {
                stock.find(|group| format!("{:?}", group.name()).eq_ignore_ascii_case(name))
            })
            .ok_or_else(|| format!("no group is called {name}"))?;
        let mut provider = rustls_pq::provider();
        provider.kx_groups = vec![group];

        let identity = Identity::generate()?;
        let mut client = client_config(provider.clone(), &identity.chain)?;
        let mut server = identity.server_config(provider)?;
        client.resumption = Resumption::disabled();
        server.send_tls13_tickets = 0;
        Ok(Self::Certificate(client.into(), server.into()))
    }

    /// Each client is a user of its own, so that none waits for another's login.
    pub(crate) fn connect(
        &self,
        user: usize,
        socket: TcpStream,
    ) -> Result<StreamOwned<ClientConnection, Counted<TcpStream>>> {
        let mut socket = Counted::new(socket);
        match self {
            Self::Certificate(config, _) => {
                let mut connection =
                    ClientConnection::new(config.clone(), "localhost".try_into()?)?;
                while connection.is_handshaking() || connection.wants_write() {
                    connection.complete_io(&mut socket)?;
                }
                Ok(StreamOwned::new(connection, socket))
            }
            Self::Password(connector, _) => Ok(connector
                .connect_blocking_over(&Credentials::new(user.to_string(), key())?, socket)?),
        }
    }

    pub(crate) fn accept(
        &self,
        socket: TcpStream,
    ) -> Result<StreamOwned<ServerConnection, TcpStream>> {
        match self {
            Self::Certificate(_, config) => {
                Ok(StreamOwned::new(ServerConnection::new(config.clone())?, socket))
            }
            Self::Password(_, acceptor) => Ok(acceptor.accept_blocking(socket, None)?.0),
        }
    }
}
