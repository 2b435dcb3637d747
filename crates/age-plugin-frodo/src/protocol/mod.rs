//! The two conversations that age has with a plugin, from c2sp.org/age-plugin.
//!
//! In each, age says all that it has to say, and we then answer. A command that we do not know is
//! passed over.

mod connection;

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::slice;

use age_core::format::{FILE_KEY_BYTES, FileKey, Stanza};
use age_core::secrecy::ExposeSecret;
use connection::{Command, Connection, broken};

use crate::payload::Key;
use crate::recipient::LABEL;
use crate::{Error, Identity, Recipient, header, stanza, text};

/// An error for age to show: what it is about, in the protocol's words, and its cause.
type Refusal = (String, Error);

/// Holds the conversation that `--age-plugin` names.
pub fn run(conversation: &str, input: impl BufRead, output: impl Write) -> Result<(), Error> {
    let answer = match conversation {
        "recipient-v1" => wrap,
        "identity-v1" => unwrap,
        _ => return Err(broken("it asked for an unknown conversation")),
    };
    let mut connection = Connection::new(input, output);
    let commands = connection.receive_until_done()?;
    if let Err((subject, cause)) = answer(&commands, &mut connection) {
        connection.tell(&format!("error {subject}"), cause.to_string().as_bytes())?;
    }
    connection.finish()
}

fn internal(cause: impl Into<Error>) -> Refusal {
    ("internal".into(), cause.into())
}

fn named<'a>(commands: &'a [Command], name: &str) -> impl Iterator<Item = &'a Command> {
    commands.iter().filter(move |command| command.words[0] == name)
}

/// The keys that `add-recipient` or `add-identity` gave.
fn keys<T>(
    commands: &[Command],
    kind: &str,
    convert: fn(Key) -> Result<T, Error>,
) -> Result<Vec<T>, Refusal> {
    let name = format!("add-{kind}");
    let parse = |(index, command): (usize, &Command)| {
        let key = match (&command.words[1..], &command.body[..]) {
            _ if index == text::MOST_KEYS => Err(broken("it sent too many keys")),
            ([line], []) => text::parse(line).and_then(convert),
            _ => Err(broken("a key is not one word")),
        };
        key.map_err(|cause| (format!("{kind} {index}"), cause))
    };
    named(commands, &name).enumerate().map(parse).collect()
}

fn wrap<R: BufRead, W: Write>(
    commands: &[Command],
    age: &mut Connection<R, W>,
) -> Result<(), Refusal> {
    let mut recipients: Vec<Recipient> = keys(commands, "recipient", Key::into_recipient)?;
    recipients.extend(keys(commands, "identity", |key| Ok(key.to_recipient()))?);
    // rage gives us every recipient at once. age starts the program for each.
    header::check_room(&recipients).map_err(internal)?;
    if named(commands, "extension-labels").next().is_none() {
        let cause = "this age would add a classical recipient unnoticed: use age 1.2 or later";
        return Err(internal(std::io::Error::other(cause)));
    }
    // No stanza may be sent if there is any error.
    let mut answers = vec![(format!("labels {LABEL}"), Vec::new())];
    for (file, command) in named(commands, "wrap-file-key").enumerate() {
        if command.body.len() != FILE_KEY_BYTES {
            return Err(internal(broken("a file key is not 16 bytes")));
        }
        let file_key = FileKey::init_with_mut(|key| key.copy_from_slice(&command.body));
        for recipient in &recipients {
            let Stanza { tag, body, .. } =
                stanza::wrap(recipient.key(), &file_key).map_err(internal)?;
            answers.push((format!("recipient-stanza {file} {tag}"), body));
        }
    }
    answers.iter().try_for_each(|(words, body)| age.tell(words, body)).map_err(internal)
}

fn unwrap<R: BufRead, W: Write>(
    commands: &[Command],
    age: &mut Connection<R, W>,
) -> Result<(), Refusal> {
    let keys = keys(commands, "identity", Ok)?;
    let identities = Vec::from_iter(keys.iter().filter_map(|key| match key {
        Key::Private(identity) => Some(identity),
        Key::Public(_) => None,
    }));
    for (file, stanzas) in headers(commands).map_err(internal)? {
        let open = |identity: &&Identity| stanza::unwrap(identity.key(), &stanzas).transpose();
        let told = match identities.iter().find_map(open) {
            Some(Ok(key)) => age.tell(&format!("file-key {file}"), key.expose_secret()),
            Some(Err(cause)) => {
                let is_malformed = |one| stanza::check(slice::from_ref(one)).is_err();
                let place = stanzas.iter().position(is_malformed).unwrap_or_default();
                age.tell(&format!("error stanza {file} {place}"), cause.to_string().as_bytes())
            }
            // An error would stop age from trying its other identities, which it does not show us.
            None if identities.len() < keys.len() => {
                age.tell("msg", b"skipping a public key, which can only encrypt")
            }
            None => Ok(()),
        };
        told.map_err(internal)?;
    }
    Ok(())
}

/// The stanzas of each file, by its number.
fn headers(commands: &[Command]) -> Result<BTreeMap<usize, Vec<Stanza>>, Error> {
    let mut headers = BTreeMap::<_, Vec<_>>::new();
    for command in named(commands, "recipient-stanza") {
        let [_, file, tag, args @ ..] = &command.words[..] else {
            return Err(broken("a stanza has no type"));
        };
        let file = file.parse().map_err(|_| broken("a file has no number"))?;
        let stanza = Stanza { tag: tag.clone(), args: args.to_vec(), body: command.body.to_vec() };
        headers.entry(file).or_default().push(stanza);
    }
    Ok(headers)
}
