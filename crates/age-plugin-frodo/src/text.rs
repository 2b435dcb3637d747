//! Keys as text: Bech32 lines, and files of them with comments.

use age_core::primitives::{bech32_decode, bech32_encode, bech32_encode_to_fmt};
use bech32::Hrp;
use zeroize::Zeroizing;

use crate::key_file::Contents;
use crate::payload::{self, Key};
use crate::{Error, Identity, Recipient};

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
    bech32_encode(RECIPIENT, &payload::of_recipient(recipient))
}

fn file(comment: &str, payload: &[u8]) -> Zeroizing<String> {
    // Never outgrown, so that no copy is left behind: a byte takes 1.6 characters, and the prefix,
    // the checksum and the line's end take 25.
    let mut text = Zeroizing::new(String::with_capacity(comment.len() + 2 * payload.len() + 25));
    text.push_str(comment);
    bech32_encode_to_fmt(&mut *text, IDENTITY, payload).expect("a String takes any text");
    text[comment.len()..].make_ascii_uppercase();
    text.push('\n');
    text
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
    if !is_ours(line) {
        return Err(Error::invalid_key("not a key of age-plugin-frodo"));
    }
    bech32_decode(
        line,
        |_| Error::invalid_key("the key was changed, cut off or wrapped onto several lines"),
        |_| Ok(()),
        |prefix, bytes| {
            let mut payload = Zeroizing::new(Vec::with_capacity(bytes.len()));
            payload.extend(bytes);
            let key = Key::from_payload(&payload)?;
            if prefix == RECIPIENT { key.into_recipient().map(Key::Public) } else { Ok(key) }
        },
    )
}
