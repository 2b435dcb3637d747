//! PAK and PPK in both suites. Each program derives the key from the password itself.

use compatibility::{PARTIES, PASSWORD, Result, stretching};
use pake::{PasswordKey, UnconfirmedKey};

use crate::link::Link;

pub(crate) fn key() -> Result<PasswordKey> {
    Ok(PasswordKey::derive_with(PASSWORD, &PARTIES, &stretching())?)
}

pub(crate) fn run(link: &mut Link) -> Result {
    let key = key()?;
    // In the release the suites share no trait.
    macro_rules! suite {
        ($name:literal, $($module:ident)::+) => {{
            use $($module)::+::{pak, ppk};

            link.both_ways(
                concat!("PAK, ", $name),
                |link| {
                    let (client, hello) = pak::Client::start(&key, &PARTIES)?;
                    link.send(hello)?;
                    let (session, tag) = client.finish(&link.receive()?)?;
                    link.send(tag)?;
                    Ok(session.as_bytes().to_vec())
                },
                |link| {
                    let (server, reply) = pak::Server::respond(&key, &PARTIES, &link.receive()?)?;
                    link.send(reply)?;
                    Ok(server.finish(&link.receive()?)?.as_bytes().to_vec())
                },
            )?;
            link.both_ways(
                concat!("PPK, ", $name),
                |link| {
                    let (client, hello) = ppk::Client::start(&key, &PARTIES)?;
                    link.send(hello)?;
                    confirm(client.finish(&link.receive()?)?, link)
                },
                |link| {
                    let (session, reply) = ppk::respond(&key, &PARTIES, &link.receive()?)?;
                    link.send(reply)?;
                    confirm(session, link)
                },
            )
        }};
    }
    suite!("default suite", pake)?;
    suite!("paper's suite", pake::paper)
}

fn confirm(key: UnconfirmedKey, link: &mut Link) -> Result<Vec<u8>> {
    let tag = link.swap(key.tag())?;
    Ok(key.confirm(&tag)?.as_bytes().to_vec())
}
