//! ClientHellos that are well formed around any key share. An edit to a whole flight seldom keeps
//! its nested lengths right, so rustls would refuse it before the login saw the share.

use frodo_fuzz::{Channel, Outcome};
use pake::ppk;

use crate::login::answer_to;

/// The acceptor's limit on all that comes before its answer.
const MAX_HELLO: usize = 32 << 10;

fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&u16::try_from(bytes.len()).unwrap().to_be_bytes(), bytes].concat()
}

/// The records of a ClientHello (RFC 8446, section 4.1.2), which may withhold its share.
fn client_hello(group: u16, share: Option<&[u8]>, padding: usize) -> Vec<u8> {
    let group = group.to_be_bytes();
    let entry = share.map_or_else(Vec::new, |share| [&group[..], &with_length(share)].concat());
    let extensions: [(u8, &[u8]); _] = [
        (10, &with_length(&group)), // supported_groups
        (13, &[0, 2, 0xFE, 0xF0]),  // signature_algorithms: the login's placeholder
        (20, &[1, 2]),              // server_certificate_type: a raw key
        (21, &vec![0; padding]),    // padding
        (43, &[2, 3, 4]),           // supported_versions: TLS 1.3
        (51, &with_length(&entry)), // key_share
    ];
    let extensions = extensions.map(|(kind, body)| [vec![0, kind], with_length(body)].concat());
    // No session, TLS_AES_256_GCM_SHA384 and no compression.
    let choices = [0, 0, 2, 0x13, 2, 1, 0];
    let body = [&[3, 3][..], &[7; 32], &choices, &with_length(&extensions.concat())].concat();
    let message = [vec![1, 0], with_length(&body)].concat();
    let records = message.chunks(1 << 14).map(|part| [vec![22, 3, 1], with_length(part)].concat());
    records.collect::<Vec<_>>().concat()
}

/// The server answers no share of the wrong shape or version, and no hello past its limit.
pub fn any_share<const IS_WITHDRAWN: bool>(channel: &mut Channel<'_>) -> Outcome {
    const HANDSHAKE_RECORD: u8 = 22;
    let (group, point) = if IS_WITHDRAWN { (0xFEFF, &[][..]) } else { (0xFEFE, &[9; 32][..]) };
    let name = channel.carry(0, 2, b"alice");
    let length = u8::try_from(name.len()).ok()?;
    let share = channel.carry(1, 2, &[point, &[length], &name, &[9; ppk::Hello::SIZE]].concat());
    let (is_sent, padding) = (channel.seed() != u8::MAX, 128 * usize::from(channel.seed()));
    let hello = client_hello(group, is_sent.then_some(&share), if is_sent { padding } else { 0 });

    let size_for = |&length| point.len() + 1 + usize::from(length) + ppk::Hello::SIZE;
    let has_shape = share.get(point.len()).map(size_for) == Some(share.len());
    let may_answer = !IS_WITHDRAWN && is_sent && has_shape && hello.len() <= MAX_HELLO;
    let is_answered = answer_to(&hello).first() == Some(&HANDSHAKE_RECORD);
    assert!(may_answer || !is_answered);
    (is_answered == may_answer).then(Vec::new)
}
