//! Each protocol on each suite behind one interface, with PPK's keys confirmed as PAK's are.

use pake::{Error, Parties, PasswordKey, SessionKey, Tag};
use testkit::Replay;

use crate::model::{Model, Run};

/// Takes the reply's body and the server's tag.
pub(crate) type Client = Box<dyn FnOnce(&[u8], &[u8]) -> Result<(SessionKey, Tag), Error>>;
/// Takes the client's tag.
pub(crate) type Server = Box<dyn FnOnce(&[u8]) -> Result<SessionKey, Error>>;

/// The state and the hello.
type Started = Result<(Client, Vec<u8>), Error>;
/// The state, the reply's body and the server's tag.
type Answered = Result<(Server, Vec<u8>, Vec<u8>), Error>;

/// The last argument of each call is all that the generator has to give.
pub(crate) struct Subject {
    pub(crate) model: Model,
    pub(crate) start: fn(&PasswordKey, &Parties<'_>, &[u8]) -> Started,
    pub(crate) respond: fn(&PasswordKey, &Parties<'_>, &[u8], &[u8]) -> Answered,
}

macro_rules! suite {
    ($q:expr, $($suite:ident)::+) => {{
        use $($suite)::+::{pak, ppk};
        let pak = Subject {
            model: Model { q: $q, is_ppk: false },
            start: |key, parties, rc| {
                let (client, hello) = pak::Client::start_with_rng(key, parties, &mut Replay(rc))?;
                let finish = |body: &[u8], tag: &[u8]| client.finish(&[body, tag].concat());
                Ok((Box::new(finish), hello.as_bytes().to_vec()))
            },
            respond: |key, parties, hello, rs| {
                let (server, reply) =
                    pak::Server::respond_with_rng(key, parties, hello, &mut Replay(rs))?;
                let (body, tag) = reply.as_bytes().split_at(pak::Reply::SIZE - Tag::SIZE);
                Ok((Box::new(|tag| server.finish(tag)), body.to_vec(), tag.to_vec()))
            },
        };
        let ppk = Subject {
            model: Model { q: $q, is_ppk: true },
            start: |key, parties, rc| {
                let (client, hello) = ppk::Client::start_with_rng(key, parties, &mut Replay(rc))?;
                let finish = |body: &[u8], tag: &[u8]| {
                    let key = client.finish(body)?;
                    let own_tag = key.tag();
                    Ok((key.confirm(tag)?, own_tag))
                };
                Ok((Box::new(finish), hello.as_bytes().to_vec()))
            },
            respond: |key, parties, hello, rs| {
                let (key, reply) = ppk::respond_with_rng(key, parties, hello, &mut Replay(rs))?;
                let tag = key.tag().as_bytes().to_vec();
                Ok((Box::new(|tag| key.confirm(tag)), reply.as_bytes().to_vec(), tag))
            },
        };
        [pak, ppk]
    }};
}

/// PAK and PPK, the default suite first.
pub(crate) fn suites() -> Vec<[Subject; 2]> {
    vec![
        suite!(12289, pake),
        #[cfg(feature = "research")]
        suite!(1_073_479_681, pake::paper),
    ]
}

pub(crate) fn for_each_subject_and_backend(test: impl Fn(&Subject)) {
    lattice_core::internal::hooks::each_backend(|| {
        for subject in suites().as_flattened() {
            println!("{:?} on {}", subject.model, pake::backend::name());
            test(subject);
        }
    });
}

impl Subject {
    /// An honest run.
    pub(crate) fn run(&self, key: &PasswordKey, parties: &Parties, rc: &[u8], rs: &[u8]) -> Run {
        let (client, hello) = (self.start)(key, parties, rc).unwrap();
        let (server, body, server_tag) = (self.respond)(key, parties, &hello, rs).unwrap();
        let (key, client_tag) = client(&body, &server_tag).unwrap();
        let client_tag = client_tag.as_bytes().to_vec();
        assert_eq!(server(&client_tag).unwrap(), key);
        Run { hello, body, server_tag, client_tag, key: key.as_bytes().to_vec() }
    }
}
