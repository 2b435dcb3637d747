//! Keys as text: Bech32 lines, and files of them with comments.

use age_core::primitives::{bech32_decode, bech32_encode, bech32_encode_to_fmt};
use bech32::Hrp;
use zeroize::Zeroizing;

use crate::key::{Identity, PrivateKey, PublicKey, Result};

const IDENTITY: Hrp = Hrp::parse_unchecked("age-plugin-frodo-");
const RECIPIENT: Hrp = Hrp::parse_unchecked("age1frodo");

/// How the two forms of an encrypted file begin.
const ENCRYPTED: [&str; 2] = ["age-encryption.org/", "-----BEGIN AGE ENCRYPTED FILE-----"];

pub fn identity_file(key: &PrivateKey) -> Zeroizing<String> {
    let PublicKey { set, fingerprint, .. } = key.public;
    let comment =
        format!("# PRIVATE key, {}. Never share it.\n# Fingerprint: {fingerprint}\n", set.name);
    file(&comment, &Zeroizing::new([&[set.number], &key.seed[..]].concat()))
}

/// It states no fingerprint, which a reader might trust in place of computing one.
pub fn public_file(key: &PublicKey) -> String {
    let comment =
        format!("# Public key, {}. Encrypt to it with: age -e -i THIS_FILE\n", key.set.name);
    file(&comment, &public_payload(key)).to_string()
}

pub fn recipient(key: &PublicKey) -> String {
    bech32_encode(RECIPIENT, &public_payload(key))
}

fn public_payload(key: &PublicKey) -> Vec<u8> {
    [&[key.set.number], &key.bytes[..]].concat()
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

/// Each private key, public key or recipient in a file.
pub fn keys(file: &[u8]) -> Result<Vec<Identity>> {
    if ENCRYPTED.iter().any(|start| file.starts_with(start.as_bytes())) {
        return Err("it is encrypted: pipe it through `age -d`, and give `-` as the file".into());
    }
    let text = str::from_utf8(file).map_err(|_| "it is not UTF-8 text")?;
    let keys = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| parse(line).map_err(|error| format!("line {number}: {error}").into()))
        .collect::<Result<Vec<_>>>()?;
    if keys.is_empty() { Err("it holds no key".into()) } else { Ok(keys) }
}

/// The errors quote nothing, because the line may be secret.
fn parse(line: &str) -> Result<Identity> {
    let prefix = line.rsplit_once('1').and_then(|(prefix, _)| Hrp::parse(prefix).ok());
    if prefix != Some(IDENTITY) && prefix != Some(RECIPIENT) {
        return Err("not a key of age-plugin-frodo".into());
    }
    bech32_decode(
        line,
        |_| "the key was changed, cut off or wrapped onto several lines".into(),
        |_| Ok(()),
        |prefix, bytes| {
            let mut payload = Zeroizing::new(Vec::with_capacity(bytes.len()));
            payload.extend(bytes);
            if prefix == RECIPIENT {
                PublicKey::from_payload(&payload).map(Identity::Public)
            } else {
                Identity::from_payload(&payload)
            }
        },
    )
}
