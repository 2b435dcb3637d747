//! age's files, the plugin's key files, and the keys and stanzas that age hands to it.
//!
//! The plugin seals with the system's generator, so a finding may need a few runs to repeat.

use std::io::{Read, Write};
use std::iter;
use std::sync::LazyLock;

use age_core::format::{FileKey, Stanza};
use age_core::secrecy::ExposeSecret;
use age_plugin_frodo::age::armor::{ArmoredWriter, Format};
use age_plugin_frodo::age::{self, Identity as _, Recipient as _};
use age_plugin_frodo::payload::{Key, of_recipient};
use age_plugin_frodo::{Error, Identity, Recipient, decrypt, key_file, protocol};
use frodo_fuzz::{Channel, Outcome, choose, explained};

const FILE_KEY: [u8; 16] = [9; 16];
/// A set for each curve.
const NUMBERS: [u8; 3] = [1, 3, 5];

static KEYS: LazyLock<[Identity; 3]> = LazyLock::new(|| {
    NUMBERS.map(|set| match Key::from_payload(&private_payload(set)).unwrap() {
        Key::Private(key) => key,
        Key::Public(_) => unreachable!(),
    })
});

fn private_payload(set: u8) -> Vec<u8> {
    [set].into_iter().chain(0..32).collect()
}

fn last_line(file: &str) -> &str {
    file.lines().last().unwrap()
}

fn encrypted(to: &dyn age::Recipient, format: Format, plain: &[u8]) -> Vec<u8> {
    let armour = ArmoredWriter::wrap_output(Vec::new(), format).unwrap();
    let encryptor = age::Encryptor::with_recipients(iter::once(to)).unwrap();
    let mut writer = encryptor.wrap_output(armour).unwrap();
    writer.write_all(plain).unwrap();
    writer.finish().unwrap().finish().unwrap()
}

/// Whatever loads is the private key's public half or stands in the file, and no error quotes a secret.
pub fn files(channel: &mut Channel<'_>) -> Outcome {
    static FILES: LazyLock<[String; 9]> = LazyLock::new(|| {
        let (private, public) = (KEYS[0].to_file().to_string(), KEYS[0].to_recipient());
        let windows = format!("\u{FEFF}{private}\n {private}").replace('\n', "\r\n");
        let mixed = format!("AGE-SECRET-KEY-1QQ\nage1qq\n{private}");
        let [binary, armoured] =
            ["age-encryption.org/v1\n", "-----BEGIN AGE ENCRYPTED FILE-----\n"].map(String::from);
        let (private_pem, public_pem) = (KEYS[0].key().to_pem().to_string(), public.key().to_pem());
        let (file, line) = (public.to_file(), public.to_string());
        [private, windows, file, line, binary, armoured, mixed, private_pem, public_pem]
    });
    let sent = choose(&FILES.each_ref(), channel.seed());
    let file = channel.carry(0, 1, sent.as_bytes());
    explained(Recipient::from_file(&file));
    match key_file::read(&file, || Err(Error::NeedsPassphrase)) {
        Ok(contents) => {
            assert!(!contents.keys.is_empty());
            let file = String::from_utf8_lossy(&file).to_ascii_lowercase();
            let holds = |lines: String| file.contains(&last_line(&lines).to_ascii_lowercase());
            for key in contents.keys.iter().map(Key::to_recipient) {
                let is_ours = key.key() == KEYS[0].key().public_key();
                assert!(is_ours || holds(key.to_string()) || holds(key.to_file()));
            }
            Some(Vec::new())
        }
        Err(error) => {
            let (message, secret) = (error.to_string().to_ascii_uppercase(), last_line(&FILES[0]));
            let mut pieces = secret.rsplit('1').next().unwrap().as_bytes().chunks_exact(8);
            assert!(!pieces.any(|piece| message.contains(str::from_utf8(piece).unwrap())));
            matches!(error, Error::InvalidFile(_)).then(Vec::new)
        }
    }
}

/// A checksum stops nearly every edit to a file, so these are made to the bytes behind it.
pub fn payloads(channel: &mut Channel<'_>) -> Outcome {
    let index = usize::from(channel.seed()) % KEYS.len();
    let ours = KEYS[index].to_recipient();
    let sent = [private_payload(NUMBERS[index]), of_recipient(&ours)];
    let payload = channel.carry(0, 1, &sent[usize::from(channel.seed() % 2)]);
    match explained(Key::from_payload(&payload))? {
        Key::Private(key) => {
            assert_eq!((payload.len(), key.to_recipient() == ours), (33, payload == sent[0]));
        }
        Key::Public(key) => assert_eq!(of_recipient(&key.to_string().parse().unwrap()), payload),
    }
    Some(payload)
}

/// A changed stanza never gives a file key.
pub fn stanzas(channel: &mut Channel<'_>) -> Outcome {
    static STANZAS: LazyLock<[Stanza; 3]> = LazyLock::new(|| {
        let file_key = FileKey::new(FILE_KEY.into());
        KEYS.each_ref().map(|key| key.to_recipient().wrap_file_key(&file_key).unwrap().0.remove(0))
    });
    let index = usize::from(channel.seed()) % KEYS.len();
    let stanza = Stanza {
        tag: String::from_utf8(channel.carry(0, 3, STANZAS[index].tag.as_bytes())).ok()?,
        args: channel.carry(1, 3, &[]).iter().map(u8::to_string).collect(),
        body: channel.carry(2, 3, &STANZAS[index].body),
    };
    let file_key = explained(KEYS[index].unwrap_stanza(&stanza)?)?;
    assert!(channel.is_intact() && *file_key.expose_secret() == FILE_KEY);
    Some(Vec::new())
}

/// A changed file gives its own plaintext or none.
pub fn encrypted_files(channel: &mut Channel<'_>) -> Outcome {
    static FILES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
        [Format::Binary, Format::AsciiArmor]
            .map(|format| encrypted(&KEYS[0].to_recipient(), format, b"plain"))
    });
    let sent = choose(&FILES.each_ref(), channel.seed());
    let (file, mut plain) = (channel.carry(0, 1, sent), Vec::new());
    explained(explained(decrypt(&KEYS[..1], &file[..]))?.read_to_end(&mut plain))?;
    assert!(plain == b"plain" && file.len() >= sent.len() - 1);
    Some(plain)
}

/// A changed key file under a passphrase gives its own key or none.
pub fn encrypted_key_files(channel: &mut Channel<'_>) -> Outcome {
    static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut passphrase = age::scrypt::Recipient::new(String::from("right").into());
        passphrase.set_work_factor(1);
        encrypted(&passphrase, Format::Binary, KEYS[0].to_file().as_bytes())
    });
    let file = channel.carry(0, 2, &FILE);
    let is_slow = |line: &[u8]| (10..=22).any(|cost| line.ends_with(format!(" {cost}").as_bytes()));
    if file.split(|&byte| byte == b'\n').any(is_slow) {
        return None;
    }
    let passphrase = String::from_utf8(channel.carry(1, 2, b"right")).ok()?;
    let keys = explained(Identity::all_from_file_with_passphrase(file, || Ok(passphrase)))?;
    assert_eq!(keys[0].to_recipient(), KEYS[0].to_recipient());
    Some(Vec::new())
}

/// Whatever age says, the plugin gives back no file key but the one that it wrapped.
pub fn conversations(channel: &mut Channel<'_>) -> Outcome {
    const FILE_KEY: &str = "CQkJCQkJCQkJCQkJCQkJCQ\n";
    let converse = |channel: &mut Channel<'_>, index, name, commands: String| {
        let sent = format!("{commands}-> done\n\n") + &"-> ok\n\n".repeat(2);
        let mut answer = Vec::new();
        explained(protocol::run(name, &channel.carry(index, 2, sent.as_bytes())[..], &mut answer))?;
        Some(String::from_utf8(answer).unwrap().strip_suffix("-> done\n\n").unwrap().to_owned())
    };
    let add = format!("-> add-identity {}\n\n", last_line(&KEYS[0].to_file()));
    let wrap = format!("{add}-> extension-labels\n\n-> wrap-file-key\n{FILE_KEY}");
    let stanzas = converse(channel, 0, "recipient-v1", wrap)?;
    let was_wrapped_intact = channel.is_intact();
    let answer = converse(channel, 1, "identity-v1", add + &stanzas)?;
    let file_key = answer.strip_prefix("-> file-key ")?.split_once('\n').unwrap().1;
    assert!(file_key.starts_with(FILE_KEY) || !was_wrapped_intact);
    Some(Vec::new())
}
