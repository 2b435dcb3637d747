//! The plugin's side of its protocol, where age itself would not take it.

use age_core::format::read::age_stanza;
use age_plugin_frodo::protocol::run;

use crate::{DEFAULT, IDENTITY, fixed_key};

const WRAP: &str = "-> wrap-file-key\nAAAAAAAAAAAAAAAAAAAAAA\n-> extension-labels\n\n";

fn converse(conversation: &str, commands: &str) -> Result<String, String> {
    let (input, mut output) =
        (format!("{commands}-> done\n\n") + &"-> ok\n\n".repeat(99), Vec::new());
    run(conversation, input.as_bytes(), &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

/// Each command's words and body, as the `age-core` crate reads them.
fn commands(mut answer: &str) -> Vec<(String, Vec<u8>)> {
    let next = || {
        let (rest, stanza) = age_stanza(answer.as_bytes()).ok()?;
        answer = str::from_utf8(rest).unwrap();
        Some(([&[stanza.tag][..], &stanza.args].concat().join(" "), stanza.body()))
    };
    std::iter::from_fn(next).collect()
}

#[track_caller]
fn refuses(conversation: &str, sent: &str, subject: &str, cause: &str) {
    let [(words, body), done] =
        commands(&converse(conversation, sent).unwrap()).try_into().unwrap();
    assert_eq!((words, done.0), (format!("error {subject}"), "done".into()));
    assert!(String::from_utf8(body).unwrap().contains(cause));
}

fn add_recipient() -> String {
    format!("-> add-recipient {}\n\n", fixed_key(DEFAULT, 0).to_recipient())
}

#[test]
fn each_of_two_files_gets_its_own_key_back_whatever_else_is_said() {
    let (unknown, second) =
        ("-> x-grease a b\nAAAA\n", "-> wrap-file-key\nAQEBAQEBAQEBAQEBAQEBAQ\n");
    let wrapped = converse("recipient-v1", &(add_recipient() + WRAP + unknown + second)).unwrap();
    let stanzas = wrapped.strip_prefix("-> labels postquantum\n\n").unwrap();
    let stanzas = stanzas.strip_suffix("-> done\n\n").unwrap();

    let sent = format!("-> add-identity {IDENTITY}\n\n{unknown}{stanzas}");
    let expected = [("file-key 0", vec![0; 16]), ("file-key 1", vec![1; 16]), ("done", Vec::new())];
    let expected = expected.map(|(words, body)| (words.to_owned(), body));
    assert_eq!(commands(&converse("identity-v1", &sent).unwrap()), expected);

    let malformed = format!("-> recipient-stanza 1 {}\n\n", DEFAULT.name().to_lowercase());
    let answer = commands(&converse("identity-v1", &(sent + &malformed)).unwrap());
    assert_eq!((&answer[0], &answer[1].0[..]), (&expected[0], "error stanza 1 1"));
}

#[test]
fn more_recipients_than_age_opens_get_an_error_and_no_stanza() {
    let answer = converse("recipient-v1", &(add_recipient().repeat(97) + WRAP)).unwrap();
    assert_eq!(answer.matches("-> recipient-stanza 0 ").count(), 97);
    refuses("recipient-v1", &(add_recipient().repeat(98) + WRAP), "internal", "holds 97 of");
}

#[test]
fn a_mistake_is_named() {
    let (good, bad) = (add_recipient(), "-> add-recipient age1frodo1qq\n\n");
    refuses("recipient-v1", &format!("{good}{bad}{WRAP}"), "recipient 1", "was changed");
    refuses("recipient-v1", &format!("{good}{}", &WRAP[..40]), "internal", "age 1.2 or later");
    refuses("identity-v1", "-> add-identity a b\n\n", "identity 0", "not one word");
    refuses("identity-v1", "-> recipient-stanza 0\n\n", "internal", "has no type");
    refuses("identity-v1", "-> recipient-stanza x y\n\n", "internal", "has no number");
    refuses("recipient-v1", &format!("{good}{WRAP}-> wrap-file-key\nAA\n"), "internal", "16 bytes");

    let many = format!("->{}\n\n", " a".repeat(1 << 19));
    for (sent, cause) in [("hello\n", "no arrow"), ("-> a\n*\n", "not Base64"), (&many, "too many")]
    {
        assert!(converse("identity-v1", sent).unwrap_err().contains(cause));
    }
    let cut = run("identity-v1", &b"-> done\n"[..], Vec::new());
    assert!(cut.unwrap_err().to_string().contains("stopped in the middle"));
}
