//! A FrodoKEM exchange, and a TLS handshake in memory, in one file that can be copied out.
//!
//! It needs `frodo`, `rustls-pq` and `rcgen`. `checks/run package` builds it outside the checkout.

use std::error::Error;

use frodo::{Ciphertext, DecapsulationKey, EncapsulationKey, FrodoKem976Aes, Kem};
use rustls_pq::rustls::version::TLS13;
use rustls_pq::rustls::{
    ClientConfig, ClientConnection, Connection, RootCertStore, ServerConfig, ServerConnection,
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    exchange()?;
    handshake()
}

fn exchange() -> Result {
    let key = DecapsulationKey::<FrodoKem976Aes>::generate()?;
    let public =
        EncapsulationKey::<FrodoKem976Aes>::from_bytes(key.encapsulation_key().as_bytes())?;
    let (ciphertext, sent) = public.encapsulate()?;
    if key.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes())?) != sent {
        return Err("the shared secrets differ".into());
    }
    println!("{} agreed on a secret, running on {}", FrodoKem976Aes::NAME, frodo::backend::name());
    Ok(())
}

fn handshake() -> Result {
    let identity = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
    let (certificate, key) = (identity.cert.der(), identity.signing_key.serialize_der());
    let mut roots = RootCertStore::empty();
    roots.add(certificate.clone())?;

    let server = ServerConfig::builder_with_provider(rustls_pq::provider().into())
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.clone()], key.try_into()?)?;
    let client = ClientConfig::builder_with_provider(rustls_pq::provider().into())
        .with_protocol_versions(&[&TLS13])?
        .with_root_certificates(roots)
        .with_no_client_auth();

    let mut server = ServerConnection::new(server.into())?.into();
    let mut client = ClientConnection::new(client.into(), "localhost".try_into()?)?.into();
    carry(&mut client, &mut server)?;
    carry(&mut server, &mut client)?;
    carry(&mut client, &mut server)?;
    if client.is_handshaking() || server.is_handshaking() {
        return Err("the handshake did not finish".into());
    }

    let group = client.negotiated_key_exchange_group().ok_or("no group was negotiated")?.name();
    let name = rustls_pq::kx_group::name_of(group).ok_or("the group has no name")?;
    println!("TLS 1.3 agreed on {name}");
    Ok(())
}

/// Delivers one flight.
fn carry(from: &mut Connection, to: &mut Connection) -> Result {
    let mut flight = Vec::new();
    while from.wants_write() {
        from.write_tls(&mut flight)?;
    }
    let mut unread = &flight[..];
    while !unread.is_empty() {
        to.read_tls(&mut unread)?;
        to.process_new_packets()?;
    }
    Ok(())
}

#[test]
fn runs() -> Result {
    main()
}
