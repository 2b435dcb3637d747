//! The program's side of the plugin protocol, where only rage would take it.

use std::fs::File;

use crate::{DEFAULT, Folder, fixed_key};

/// What the plugin answers to a client that gives it every recipient at once.
fn answer(recipients: usize) -> String {
    let folder = Folder::new();
    let add = format!("-> add-recipient {}\n\n", fixed_key(DEFAULT, 0).to_recipient());
    let wrap = "-> wrap-file-key\nAAAAAAAAAAAAAAAAAAAAAA\n-> extension-labels\n\n-> done\n\n";
    folder.write("client", add.repeat(recipients) + wrap + &"-> ok\n\n".repeat(400));
    let input = File::open(folder.path("client")).unwrap();
    folder.run("age-plugin-frodo --age-plugin=recipient-v1", input.into()).1
}

#[test]
fn more_recipients_than_age_opens_get_an_error_and_no_stanza() {
    let counts =
        |answer: String| ["-> recipient-stanza", "-> error"].map(|it| answer.matches(it).count());
    assert_eq!(counts(answer(97)), [97, 0]);
    assert_eq!(counts(answer(98)), [0, 1]);
}
