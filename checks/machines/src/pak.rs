//! One run of PAK against the check values in `crates/pake/tests/pake/check_values.rs`.

use hex_literal::hex;
use pake::{Parties, PasswordKey, pak};
use sha3::{Digest, Sha3_256};

use crate::generator::Generator;

const PASSWORD_KEY: [u8; 32] =
    hex!("ff8bf48ad36ed5e45642fd629e5b20fa9525e2bb61dc7a0a86b11cfdb73a49b8");
const HELLO_DIGEST: [u8; 32] =
    hex!("c4c20279ec4ef17ae5e48ab141b41c2e791af64c6ce6f61f9b5f852bbba00c10");
const REPLY_DIGEST: [u8; 32] =
    hex!("61f85c51b14e39ee7c94ef4a13fa0dde7d1da7117f1a632476cde328ae7d3096");
const CLIENT_TAG: [u8; 32] =
    hex!("bbfb4db0cc15bb8b290ecab146bacf406f067cccdab139574311a91377c769b5");
pub(crate) const SESSION_KEY: [u8; 32] =
    hex!("3c37fe79103dcadb03cc39093cd5b68967e45ba9d318e0193b3675bd5deb844e");

/// The agreed key, or `None` if a step fails or a message is not the expected one.
pub(crate) fn session_key() -> Option<[u8; 32]> {
    let parties = Parties::new(b"alice", b"server").with_context(b"test");
    let key = PasswordKey::from_bytes(&PASSWORD_KEY);
    let repeat = |byte| Generator(move |output: &mut [u8]| output.fill(byte));

    let (client, hello) = pak::Client::start_with_rng(&key, &parties, &mut repeat(1)).ok()?;
    let (server, reply) =
        pak::Server::respond_with_rng(&key, &parties, hello.as_bytes(), &mut repeat(2)).ok()?;
    let (client_key, tag) = client.finish(reply.as_bytes()).ok()?;
    let server_key = server.finish(tag.as_bytes()).ok()?;

    let is_expected = Sha3_256::digest(&hello) == HELLO_DIGEST
        && Sha3_256::digest(&reply) == REPLY_DIGEST
        && tag.as_bytes() == CLIENT_TAG
        && client_key == server_key;
    is_expected.then(|| *server_key.as_bytes())
}
