//! The age plugin's key files, and the keys and stanzas that age hands to it.
//!
//! The plugin seals with the system's generator, so a finding in a stanza may need a few runs to repeat.

use std::sync::LazyLock;

use age_core::format::{FileKey, Stanza};
use age_core::secrecy::ExposeSecret;
use age_plugin_frodo::key::{Identity, PrivateKey, PublicKey};
use age_plugin_frodo::{stanza, text};
use frodo_fuzz::{Channel, Outcome, explained};

const FILE_KEY: [u8; 16] = [9; 16];

/// A key for each curve, by the number of its set.
static KEYS: LazyLock<[PrivateKey; 3]> = LazyLock::new(|| {
    [1, 3, 5].map(|set| match Identity::from_payload(&private_payload(set)).unwrap() {
        Identity::Private(key) => key,
        Identity::Public(_) => unreachable!(),
    })
});

fn private_payload(set: u8) -> Vec<u8> {
    [set].into_iter().chain(0..32).collect()
}

fn public_payload(key: &PublicKey) -> Vec<u8> {
    [&[key.set.number][..], &key.bytes].concat()
}

fn last_line(file: &str) -> &str {
    file.lines().last().unwrap()
}

/// Whatever loads is the private key's public half or stands in the file, and no error quotes a secret.
pub fn files(channel: &mut Channel<'_>) -> Outcome {
    static FILES: LazyLock<[String; 6]> = LazyLock::new(|| {
        let private = text::identity_file(&KEYS[0]).to_string();
        let windows = format!("\u{FEFF}{private}\n {private}").replace('\n', "\r\n");
        let public = &KEYS[0].public;
        let [binary, armoured] =
            ["age-encryption.org/v1\n", "-----BEGIN AGE ENCRYPTED FILE-----\n"].map(String::from);
        [private, windows, text::public_file(public), text::recipient(public), binary, armoured]
    });
    let sent = frodo_fuzz::choose(&FILES.each_ref(), channel.seed());
    let file = channel.carry(0, 1, sent.as_bytes());
    match text::keys(&file) {
        Ok(keys) => {
            assert!(!keys.is_empty());
            let file = String::from_utf8(file).unwrap().to_ascii_lowercase();
            let holds = |lines: String| file.contains(&last_line(&lines).to_ascii_lowercase());
            for key in
                keys.iter().map(Identity::public).filter(|key| key.bytes != KEYS[0].public.bytes)
            {
                assert!(holds(text::recipient(key)) || holds(text::public_file(key)));
            }
            Some(Vec::new())
        }
        Err(error) => {
            let (message, secret) = (error.to_string().to_ascii_uppercase(), last_line(&FILES[0]));
            let mut pieces = secret.rsplit('1').next().unwrap().as_bytes().chunks_exact(8);
            assert!(!pieces.any(|piece| message.contains(str::from_utf8(piece).unwrap())));
            message.contains("ENCRYPTED").then(Vec::new)
        }
    }
}

/// A checksum stops nearly every edit to a file, so these are made to the bytes behind it.
pub fn payloads(channel: &mut Channel<'_>) -> Outcome {
    let ours = &frodo_fuzz::choose(&KEYS.each_ref(), channel.seed()).public;
    let sent = [private_payload(ours.set.number), public_payload(ours)];
    let payload = channel.carry(0, 1, &sent[usize::from(channel.seed() % 2)]);
    let recipient = explained(PublicKey::from_payload(&payload)).map(|key| public_payload(&key));
    match explained(Identity::from_payload(&payload)) {
        Some(Identity::Private(key)) => {
            assert!(recipient.is_none() && payload.len() == 33);
            assert_eq!(key.public.fingerprint == ours.fingerprint, payload == sent[0]);
        }
        Some(Identity::Public(key)) => {
            let [Identity::Public(again)] =
                &text::keys(text::recipient(&key).as_bytes()).unwrap()[..]
            else {
                panic!("a recipient is one public key")
            };
            assert!(public_payload(again) == payload && recipient.as_ref() == Some(&payload));
        }
        None => {
            assert!(recipient.is_none());
            return None;
        }
    }
    Some(payload)
}

/// A changed stanza never gives a file key.
pub fn stanzas(channel: &mut Channel<'_>) -> Outcome {
    static STANZAS: LazyLock<[Stanza; 3]> = LazyLock::new(|| {
        let file_key = FileKey::new(FILE_KEY.into());
        KEYS.each_ref().map(|key| stanza::wrap(&key.public, &file_key).unwrap())
    });
    let index = usize::from(channel.seed()) % KEYS.len();
    let stanza = Stanza {
        tag: String::from_utf8(channel.carry(0, 3, STANZAS[index].tag.as_bytes())).ok()?,
        args: channel.carry(1, 3, &[]).iter().map(u8::to_string).collect(),
        body: channel.carry(2, 3, &STANZAS[index].body),
    };
    let file_key = explained(stanza::unwrap(&KEYS[index], &stanza))??;
    assert!(channel.is_intact() && *file_key.expose_secret() == FILE_KEY);
    Some(Vec::new())
}
