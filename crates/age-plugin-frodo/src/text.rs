//! Keys as text: Bech32 lines, and files of them with comments.

use bech32::Hrp;
use zeroize::Zeroizing;

use crate::key_file::Contents;
use crate::payload::{self, Key};
use crate::{Error, Identity, Recipient, digits};

const IDENTITY: Hrp = Hrp::parse_unchecked("age-plugin-frodo-");
const RECIPIENT: Hrp = Hrp::parse_unchecked("age1frodo");
/// A short line expands to a key of up to 90 kB.
pub(crate) const MOST_KEYS: usize = 1000;

pub(crate) fn private_file(identity: &Identity) -> Zeroizing<String> {
    let (set, fingerprint) = (identity.key().set(), identity.key().fingerprint());
    let comment = format!("# PRIVATE key, {set}. Never share it.\n# Fingerprint: {fingerprint}\n");
    file(&comment, &payload::of_identity(identity))
}

/// It states no fingerprint, which a reader might trust in place of computing one.
pub(crate) fn public_file(recipient: &Recipient) -> String {
    let set = recipient.key().set();
    let comment = format!("# Public key, {set}. Encrypt to it with: age -e -i THIS_FILE\n");
    file(&comment, &payload::of_recipient(recipient)).to_string()
}

pub(crate) fn recipient(recipient: &Recipient) -> String {
    let mut text = Vec::new();
    digits::encode(RECIPIENT.as_str(), &payload::of_recipient(recipient), &mut text);
    String::from_utf8(text).expect("Bech32 is ASCII")
}

fn file(comment: &str, payload: &[u8]) -> Zeroizing<String> {
    // Never outgrown, so that no copy is left behind: a byte takes 1.6 characters, and the prefix,
    // the checksum and the line's end take 25.
    let mut text = Vec::with_capacity(comment.len() + 2 * payload.len() + 25);
    text.extend(comment.bytes());
    digits::encode(IDENTITY.as_str(), payload, &mut text);
    text[comment.len()..].make_ascii_uppercase();
    text.push(b'\n');
    Zeroizing::new(String::from_utf8(text).expect("Bech32 is ASCII"))
}

/// The lines that are not blank or comments, with their numbers.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split('\r').map(move |part| (number, part.trim())))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn prefix(line: &str) -> Option<Hrp> {
    line.rsplit_once('1').and_then(|(prefix, _)| Hrp::parse(prefix).ok())
}

fn is_ours(line: &str) -> bool {
    prefix(line).is_some_and(|prefix| prefix == IDENTITY || prefix == RECIPIENT)
}

/// Whether the line has the look of an identity or a recipient of any kind.
fn is_a_key(line: &str) -> bool {
    let is_recipient = || line.starts_with("age1") && !line.contains(char::is_uppercase);
    let is_identity = || line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("age-"));
    let is_ssh = || ["ssh-ed25519 ", "ssh-rsa "].iter().any(|kind| line.starts_with(kind));
    is_ours(line) || is_recipient() || (is_identity() && prefix(line).is_some()) || is_ssh()
}

pub(crate) fn has_a_key(text: &str) -> bool {
    lines(text).any(|(_, line)| is_a_key(line))
}

pub(crate) fn keys(text: &str) -> Result<Contents, Error> {
    if lines(text).nth(MOST_KEYS).is_some() {
        return Err(Error::InvalidKey(format!("a key file may list {MOST_KEYS} keys at most")));
    }
    let mut contents = Contents { keys: Vec::new(), foreign: 0 };
    for (number, line) in lines(text) {
        if is_a_key(line) && !is_ours(line) {
            contents.foreign += 1;
        } else {
            let on_line = |error| Error::InvalidKey(format!("line {number}: {error}"));
            contents.keys.push(parse(line).map_err(on_line)?);
        }
    }
    if contents.keys.is_empty() {
        return Err(Error::invalid_key(
            "the file holds no key of age-plugin-frodo, only other kinds",
        ));
    }
    Ok(contents)
}

/// The errors quote nothing, because the line may be secret.
pub(crate) fn parse(line: &str) -> Result<Key, Error> {
    let Some((start, digits)) = line.rsplit_once('1').filter(|_| is_ours(line)) else {
        return Err(Error::invalid_key("not a key of age-plugin-frodo"));
    };
    let mut payload = Zeroizing::new(Vec::with_capacity(digits.len()));
    if !digits::decode(start, digits.as_bytes(), &mut payload) {
        return Err(Error::invalid_key(
            "the key was changed, cut off or wrapped onto several lines",
        ));
    }
    let key = Key::from_payload(&payload)?;
    if prefix(line) == Some(RECIPIENT) { key.into_recipient().map(Key::Public) } else { Ok(key) }
}

#[cfg(test)]
mod tests {
    use age_core::primitives::{bech32_decode, bech32_encode};
    use bech32::{Bech32, ByteIterExt, Fe32, Fe32IterExt};
    use frodo::rand_core::Rng;

    use super::*;

    fn random_bytes(length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        testkit::seeded_rng(length as u64).fill_bytes(&mut bytes);
        bytes
    }

    #[track_caller]
    fn assert_read_as_by_age(line: &str) {
        let theirs = bech32_decode(line, drop, |_| Ok(()), |_, bytes| Ok(Vec::from_iter(bytes)));
        let ((start, digits), mut ours) = (line.rsplit_once('1').unwrap(), Vec::new());
        let is_sound = digits::decode(start, digits.as_bytes(), &mut ours);
        assert_eq!(is_sound.then_some(ours), theirs.ok(), "{line}");
    }

    #[test]
    fn every_length_is_written_and_read_as_by_age() {
        for length in 0..300 {
            let (payload, mut ours) = (random_bytes(length), Vec::new());
            digits::encode(IDENTITY.as_str(), &payload, &mut ours);
            let theirs = bech32_encode(IDENTITY, &payload);
            assert_eq!(ours, theirs.as_bytes());
            assert_read_as_by_age(&theirs);
            assert_read_as_by_age(&theirs.to_uppercase());
        }
    }

    #[test]
    fn any_changed_character_or_cut_is_judged_as_by_age() {
        let lower = bech32_encode(RECIPIENT, &random_bytes(33));
        for line in [lower.to_uppercase(), lower] {
            for place in RECIPIENT.len() + 1..line.len() {
                assert_read_as_by_age(&line[..place]);
                for other in '\0'..='ÿ' {
                    assert_read_as_by_age(&format!(
                        "{}{other}{}",
                        &line[..place],
                        &line[place + 1..]
                    ));
                }
            }
            let (first, rest) = line.split_at(1);
            assert_read_as_by_age(&(first.to_lowercase() + rest));
            assert_read_as_by_age(&(first.to_uppercase() + rest));
        }
    }

    #[test]
    fn padding_under_a_right_checksum_is_judged_as_by_age() {
        for (length, last) in
            (0..10).flat_map(|length| Fe32::iter_alpha().map(move |last| (length, last)))
        {
            let digits = [7; 8].into_iter().bytes_to_fes().take(length).chain([last]);
            assert_read_as_by_age(&String::from_iter(
                digits.with_checksum::<Bech32>(&RECIPIENT).chars(),
            ));
        }
    }
}
