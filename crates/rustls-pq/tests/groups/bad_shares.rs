//! Key shares damaged on the wire, in both directions.

use rustls::{AlertDescription, Connection, Error, PeerMisbehaved};
use rustls_pq::kx_group::{self, EFRODO640_AES, FRODO640_AES};
use rustls_pq::{Renumbered, provider_with_fallback_from};

use crate::support::{Group, Pair, curves, deliver, flight, only};

const INVALID: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
const HANDSHAKE_RECORD: u8 = 22;
const CLIENT_HELLO: u8 = 1;
const KEY_SHARE: [u8; 2] = [0, 51];

/// Takes a vector with a big-endian length of `width` bytes off the front of `bytes`.
fn take<'a>(bytes: &mut &'a [u8], width: usize) -> &'a [u8] {
    let prefix = bytes.split_off(..width).unwrap();
    let length = prefix.iter().fold(0, |length, &byte| length << 8 | usize::from(byte));
    bytes.split_off(..length).unwrap()
}

fn prefixed(bytes: &[u8], width: usize) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes()[4 - width..], bytes].concat()
}

/// Edits the one key share in the hello that starts `flight`, and mends the lengths around it.
fn with_edited_share(mut flight: &[u8], edit: &dyn Fn(&mut Vec<u8>)) -> Vec<u8> {
    let mut hello = Vec::new();
    while flight.first() == Some(&HANDSHAKE_RECORD) {
        flight = &flight[3..];
        hello.extend(take(&mut flight, 2));
    }
    let from_client = hello[0] == CLIENT_HELLO;

    // Past the header, version and random: a session id, then suites and compression.
    let mut rest = &hello[4 + 2 + 32..];
    take(&mut rest, 1);
    if from_client {
        take(&mut rest, 2);
        take(&mut rest, 1);
    } else {
        rest = &rest[3..];
    }
    let before_extensions = &hello[4..hello.len() - rest.len()];

    let (mut old, mut extensions) = (take(&mut rest, 2), Vec::new());
    while let Some(kind) = old.split_off(..2) {
        let mut body = take(&mut old, 2).to_vec();
        if kind == KEY_SHARE {
            let entry = &body[if from_client { 2 } else { 0 }..];
            let mut share = entry[4..].to_vec();
            edit(&mut share);
            let entry = [&entry[..2], &prefixed(&share, 2)].concat();
            body = if from_client { prefixed(&entry, 2) } else { entry };
        }
        extensions.extend([kind, &prefixed(&body, 2)].concat());
    }

    let body = [before_extensions, &prefixed(&extensions, 2)].concat();
    let hello = [&hello[..1], &prefixed(&body, 3)].concat();
    let record = |fragment| [vec![HANDSHAKE_RECORD, 3, 3], prefixed(fragment, 2)].concat();
    hello.chunks(1 << 14).flat_map(record).chain(flight.iter().copied()).collect()
}

/// Delivers an edited hello, and returns the receiver's error and what it sends back.
fn refusal(
    sender: &mut Connection,
    receiver: &mut Connection,
    edit: &dyn Fn(&mut Vec<u8>),
) -> (Error, Vec<u8>) {
    let error = deliver(&with_edited_share(&flight(sender), edit), receiver).unwrap_err();
    assert!(receiver.is_handshaking());
    (error, flight(receiver))
}

/// The server's refusal of an edited client share, then the client's of an edited server share.
fn refusals(group: Group, edit: &dyn Fn(&mut Vec<u8>)) -> [(Error, Vec<u8>); 2] {
    let [mut first, mut second] = [(); 2].map(|()| Pair::new(only(&[group]), only(&[group])));
    deliver(&flight(&mut second.client), &mut second.server).unwrap();
    assert_eq!(second.server.negotiated_key_exchange_group().unwrap().name(), group.name());
    [
        refusal(&mut first.client, &mut first.server, edit),
        refusal(&mut second.server, &mut second.client, edit),
    ]
}

fn fatal_alert(description: AlertDescription) -> Vec<u8> {
    vec![21, 3, 3, 0, 2, 2, description.into()]
}

#[track_caller]
fn assert_illegal(group: Group, edit: &dyn Fn(&mut Vec<u8>)) {
    for refusal in refusals(group, edit) {
        assert_eq!(
            refusal,
            (INVALID, fatal_alert(AlertDescription::IllegalParameter)),
            "{group:?}"
        );
    }
}

#[test]
fn the_editor_changes_nothing_by_itself() {
    let group = kx_group::EFRODO1344_AES;
    let mut pair = Pair::new(only(&[group]), only(&[group]));
    deliver(&with_edited_share(&flight(&mut pair.client), &|_| ()), &mut pair.server).unwrap();
    deliver(&with_edited_share(&flight(&mut pair.server), &|_| ()), &mut pair.client).unwrap();
    pair.agrees_on(group.name());
}

#[test]
fn short_and_long_shares_get_an_alert() {
    for &group in kx_group::ALL {
        assert_illegal(group, &|share| share.truncate(1));
        assert_illegal(group, &|share| share.truncate(share.len() - 1));
        assert_illegal(group, &|share| share.push(0));
    }
}

#[test]
fn empty_shares_get_an_alert() {
    for &group in kx_group::ALL {
        // rustls's parser stops these, so the group is asked directly too.
        for (error, alert) in refusals(group, &Vec::clear) {
            assert!(matches!(error, Error::InvalidMessage(_)), "{group:?}: {error}");
            assert_eq!(alert, fatal_alert(AlertDescription::DecodeError));
        }
        assert_eq!(group.start_and_complete(&[]).err(), Some(INVALID));
        assert_eq!(group.start().unwrap().complete(&[]).err(), Some(INVALID));
    }
}

#[test]
fn invalid_points_get_an_alert() {
    for &group in kx_group::ALL.iter().filter(|group| kx_group::is_hybrid(group.name())) {
        let size = group.start().unwrap().hybrid_component().unwrap().1.len();
        // Zero has low order on X25519 and X448, and (0, 0) is on no NIST curve. Those keep their tag.
        assert_illegal(group, &|share| share[size % 2..size].fill(0));
    }
}

#[test]
#[cfg(feature = "aws-lc-rs")]
fn a_p521_point_in_the_hybrid_form_gets_an_alert() {
    // SEC 1's hybrid form has both coordinates, and the parity of y in its tag.
    assert_illegal(kx_group::SECP521R1_EFRODO1344_AES, &|share| share[0] = 6 | share[132] & 1);
}

#[test]
#[cfg(feature = "x448")]
fn an_x448_point_that_is_zero_once_reduced_gets_an_alert() {
    assert_illegal(kx_group::X448_EFRODO976_AES, &|share| {
        share[..56].fill(0xFF);
        share[28] = 0xFE;
    });
}

#[test]
fn damaged_shares_of_the_ml_kem_hybrid_that_we_supply_get_an_alert() {
    let group = provider_with_fallback_from(curves()).kx_groups[0];
    assert_illegal(group, &|share| share.truncate(1));
    assert_illegal(group, &|share| share.push(0));
    assert_illegal(group, &|share| share.last_chunk_mut::<32>().unwrap().fill(0));
    // Coefficients of 4095, which FIPS 203 has the server refuse.
    let [server, _] = refusals(group, &|share| share[..3].fill(0xFF));
    assert_eq!(server, (INVALID, fatal_alert(AlertDescription::IllegalParameter)));
}

#[test]
fn coefficients_out_of_range_fail_the_handshake() {
    use kx_group::{NEWHOPE, NEWHOPE1024_CCA, X25519_NEWHOPE, X25519_NEWHOPE1024_CCA};
    for group in [NEWHOPE, X25519_NEWHOPE, NEWHOPE1024_CCA, X25519_NEWHOPE1024_CCA] {
        let [server, (client, alert)] = refusals(group, &|share| share[100..104].fill(0xFF));
        assert_eq!(server, (INVALID, fatal_alert(AlertDescription::IllegalParameter)));
        // NewHope takes any ciphertext of the right length, so this alert is already encrypted.
        assert_eq!(client, Error::DecryptError);
        assert!(!alert.is_empty());
    }
}

#[test]
fn the_salted_kem_under_the_unsalted_number_gets_an_alert() {
    static SALTED: Renumbered = Renumbered::new(FRODO640_AES, 0xFE00);
    let mut pair = Pair::new(only(&[EFRODO640_AES]), only(&[&SALTED]));
    assert_eq!(pair.run(usize::MAX), Err(INVALID));
    assert_eq!(flight(&mut pair.client), fatal_alert(AlertDescription::IllegalParameter));
}

#[test]
fn a_changed_ciphertext_changes_the_secret() {
    for &group in kx_group::ALL {
        let client = group.start().unwrap();
        let mut server = group.start_and_complete(client.pub_key()).unwrap();
        // Zeros keep every coefficient in range.
        server.pub_key[200..264].fill(0);
        let secret = client.complete(&server.pub_key).unwrap();
        assert_ne!(secret.secret_bytes(), server.secret.secret_bytes(), "{group:?}");
    }
}
