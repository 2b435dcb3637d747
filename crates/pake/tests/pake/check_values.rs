//! The default suite against an independent Python model, which was given `PARTIES`, `KEY`, and
//! generators that repeat the byte 1 for the client and 2 for the server.

use lattice_core::internal::hooks::same_on_each_backend;
use pake::{Tag, pak, ppk};
use sha3::{Digest, Sha3_256};
use testkit::to_hex;

use crate::subjects::suites;
use crate::{PARTIES, key};

/// SHA3-256 of each of the first two messages, the client's tag, and the key.
fn check_values(protocol: usize) -> [String; 4] {
    let subject = &suites()[0][protocol];
    let run = same_on_each_backend(|| subject.run(&key(), &PARTIES, &[1; 32], &[2; 32]));
    let reply = if subject.model.is_ppk { run.body } else { [run.body, run.server_tag].concat() };
    let digest = |message| to_hex(Sha3_256::digest(message));
    [digest(run.hello), digest(reply), to_hex(run.client_tag), to_hex(run.key)]
}

#[test]
fn pak_gives_its_check_values() {
    let expected = [
        "c4c20279ec4ef17ae5e48ab141b41c2e791af64c6ce6f61f9b5f852bbba00c10",
        "61f85c51b14e39ee7c94ef4a13fa0dde7d1da7117f1a632476cde328ae7d3096",
        "bbfb4db0cc15bb8b290ecab146bacf406f067cccdab139574311a91377c769b5",
        "3c37fe79103dcadb03cc39093cd5b68967e45ba9d318e0193b3675bd5deb844e",
    ];
    assert_eq!(check_values(0), expected);
}

#[test]
fn ppk_gives_its_check_values() {
    let expected = [
        "901a5dc500b051e8603e3c5d55d53af3aa550ed02fb404fb29fe2121d3be35ea",
        "462e3c2b3cfa22959b0f5144c109ea059fb101f61c1889f20b530d5e70108bff",
        "c07d7b1e096377b862dff5cdcecede029603347d2e156fd03ec92fb147946515",
        "3f229c06324267ab3da410138ce37710a17a2992d7fc8518d8d1e672a9993411",
    ];
    assert_eq!(check_values(1), expected);
}

#[test]
fn messages_have_their_documented_sizes() {
    assert_eq!([pak::Hello::SIZE, pak::Reply::SIZE, Tag::SIZE], [1888, 1952, 32]);
    assert_eq!([ppk::Hello::SIZE, ppk::Reply::SIZE], [1888, 1984]);
    #[cfg(feature = "research")]
    {
        use pake::paper::{pak, ppk};
        assert_eq!([pak::Hello::SIZE, pak::Reply::SIZE], [3872, 4000]);
        assert_eq!([ppk::Hello::SIZE, ppk::Reply::SIZE], [3872, 3968]);
    }
}
