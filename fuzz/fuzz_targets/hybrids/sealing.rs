//! HPKE, where a changed message never opens.

use frodo::hpke::{self, Receiver, Sender, Suite};
use frodo::hybrid::FrodoKem976AesX25519;
use frodo_fuzz::{Channel, Outcome, explained};

use crate::sets::Subject;

const INFO: &[u8] = b"purpose";

/// The seed gives the message's length.
pub fn one_message<K: Subject>(channel: &mut Channel<'_>) -> Outcome {
    let (key, message) = (K::key(), vec![b'm'; channel.seed().into()]);
    let sealed = hpke::seal_with_rng(key.encapsulation_key(), INFO, &message, &mut channel.rng());
    let (sealed, info) = (channel.carry(0, 2, &sealed.unwrap()), channel.carry(1, 2, INFO));
    let opened = explained(hpke::open(key, &info, &sealed))?;
    assert!(channel.is_intact() && opened == message);
    Some(opened)
}

/// A message opens once and in its turn, even after a changed copy was refused.
pub fn many_messages(channel: &mut Channel<'_>) -> Outcome {
    let suites = [(Suite::Sha384Aes256Gcm, 48), (Suite::Sha256ChaCha20Poly1305, 32)];
    let (suite, digest_size) = frodo_fuzz::choose(&suites, channel.seed());
    let key = FrodoKem976AesX25519::key();
    let (mut sender, enc) =
        Sender::new_with_rng(key.encapsulation_key(), suite, INFO, &mut channel.rng()).unwrap();
    let mut receiver = explained(Receiver::new(key, suite, INFO, &channel.carry(0, 3, &enc)))?;
    let is_same_context = channel.is_intact();

    let length = 64 * usize::from(channel.seed());
    let [mut ours, mut theirs] = [(); 2].map(|()| vec![0; length]);
    let exports = [sender.export(INFO, &mut ours), receiver.export(INFO, &mut theirs)];
    assert_eq!(exports.map(|export| explained(export).is_some()), [length <= 255 * digest_size; 2]);
    assert!(ours == theirs || !is_same_context);

    for message in [&b""[..], b"one message that fills two blocks"] {
        let sealed = sender.seal(b"data", message).unwrap();
        let (arrived, data) = (channel.carry(1, 3, &sealed), channel.carry(2, 3, b"data"));
        if arrived != sealed || data != b"data" {
            assert_eq!(explained(receiver.open(&data, &arrived)), None);
        }
        let opened = explained(receiver.open(b"data", &sealed));
        assert_eq!(opened.as_deref(), is_same_context.then_some(message));
        assert!(receiver.open(b"data", &sealed).is_err());
    }
    Some(ours)
}

/// Any 32 bytes or more stand for a key.
pub fn derived_key(channel: &mut Channel<'_>) -> Outcome {
    let key = explained(hpke::derive_key::<FrodoKem976AesX25519>(channel.script()));
    assert_eq!(key.is_some(), channel.script().len() >= 32);
    Some(Vec::new())
}
