//! PEM files as people save, paste and annotate them.

use super::*;

#[test]
fn pem_loads_as_people_save_it() {
    let (private, public) = files();
    let certificate = block("CERTIFICATE", b"not looked at");
    let variants = |pem: String| {
        let lines: Vec<&str> = pem.lines().collect();
        let (first, last, digits) =
            (lines[0], lines[lines.len() - 1], lines[1..lines.len() - 1].concat());
        let rewrapped = |width| {
            let body: Vec<_> =
                digits.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
            format!("{first}\n{}\n{last}\n", body.join("\n"))
        };
        let texts = [
            pem.replace('\n', "\r\n"),
            pem.replace('\n', "\r"),
            pem.replace('\n', " \t\n  "),
            format!("\u{FEFF}{pem}"),
            format!("Bag Attributes\n  friendlyName: clé\n------\n{pem}and a note\n"),
            format!("\n\n  {pem}\n\n  "),
            pem.replace('\n', "\n\u{B}\u{C}"),
            pem.replace(' ', "\u{A0}").replace('\n', "\u{200B}\u{2028}"),
            format!("KEY=\"{}\"", pem.replace('\n', r"\n")),
            pem.replace('\n', r"\\r\\n"),
            pem.replace('\n', "\\\n"),
            serde_json::json!({ "key": pem.replace('\n', "\r\n\t") }).to_string(),
            serde_json::json!({ "about": "ours\n# rotate yearly", "key": pem }).to_string(),
            pem.replace('/', r"\/").replace('+', r"\u002B").replace('=', r"\u003d"),
            [r"C:\users\u", &pem, r"\"].concat(),
            pem.trim_end().to_owned(),
            rewrapped(76),
            rewrapped(61),
            rewrapped(usize::MAX),
            format!("{certificate}{pem}"),
            format!("{pem}{certificate}"),
        ];
        let utf16 = format!("\u{FEFF}{pem}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        texts
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16, [b"cl\xE9\n", pem.as_bytes()].concat()])
    };
    for (index, file) in variants(block("PRIVATE KEY", &private)).enumerate() {
        let key = Private::from_pkcs8_pem(file).unwrap_or_else(|error| panic!("{index}: {error}"));
        assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), private);
    }
    for file in variants(block("PUBLIC KEY", &public)) {
        assert_eq!(Public::from_public_key_pem(file).unwrap().as_bytes(), &public[21..]);
    }
}

#[test]
fn text_that_mentions_a_header_is_only_text() {
    let (private, public) = files();
    for (label, der) in [("PRIVATE KEY", private), ("PUBLIC KEY", public)] {
        let pem = block(label, &der);
        let (begin, end) = (format!("-----BEGIN {label}-----"), format!("-----END {label}-----"));
        for note in [
            format!("# paste the block that starts {begin} below\n"),
            format!("{begin} marks the start\n"),
            format!("{begin}\n"),
            format!("It starts -----BEGIN {label}\n"),
            format!("Copy from {begin} to {end}.\n"),
            format!("Copy from {begin} up to {end}.\n"),
            format!("{begin}\n{}...\n{end}\n", pem.lines().nth(1).unwrap()),
            format!("{begin}\n{}\n{end}\n", pem.lines().nth(1).unwrap()),
            format!("{}\n...\n{end}\n", &pem[..begin.len() + 3 * 65]),
            format!("{begin} Must be followed by {}\n", "a good many words, ".repeat(2000)),
            "------------\nBEGIN of my keys\n".to_owned(),
            "-----BEGIN NOTES-----\n".to_owned(),
            pem.lines().map(|line| format!("# {line}\n")).collect(),
            format!("# REVOKED={}\n", pem.replace('\n', r"\n")),
        ] {
            for file in [format!("{note}{pem}"), format!("{pem}{note}")] {
                let read = match label {
                    "PUBLIC KEY" => Public::from_public_key_pem(file)
                        .map(|key| key.to_public_key_der().unwrap().into_vec()),
                    _ => Private::from_pkcs8_pem(file)
                        .map(|key| key.to_pkcs8_der().unwrap().as_bytes().to_vec()),
                };
                assert!(read.as_ref() == Ok(&der), "{note:.80}: {:?}", read.err());
            }
        }
    }
    let mention = Public::from_public_key_pem("# -----BEGIN PUBLIC KEY----- goes here");
    assert_eq!(message(mention), "expected a public key, found no PEM block");
}

#[test]
fn a_key_that_is_commented_out_does_not_load() {
    let pem = fixed_key::<Set>().to_pem();
    for file in [
        format!("# REVOKED={}\n", pem.replace('\n', r"\n")),
        format!("A=1\r\n  #KEY=\"{}\"", pem.replace('\n', " ")),
        format!("\u{FEFF}#{}", *pem),
    ] {
        let refusal = message(Private::from_pem(&file));
        assert!(refusal.contains("commented out with `#`"), "{file:.40}: {refusal}");
    }
}

#[test]
fn a_broken_key_is_not_skipped_in_favour_of_another() {
    let pem = block("PUBLIC KEY", &files().1);
    let (header, rest) = pem.split_at(pem.find('\n').unwrap() + 1);
    let damaged =
        [0, 70, 1000, 20_000].map(|at| format!("{header}{}*{}", &rest[..at], &rest[at + 1..]));
    let others = [
        (format!("{header}Comment: new\n{rest}"), KeyFileError::Base64),
        (format!("{header}{}", &rest[1..]), KeyFileError::Base64),
        (pem.replace('\n', "\n> "), KeyFileError::Base64),
        (format!("{header}Proc-Type: 4,ENCRYPTED\n\n{rest}"), KeyFileError::Encrypted),
        (format!("{header}# rotated\n{rest}"), KeyFileError::SeveralKeys),
        (pem[..1000].to_owned(), KeyFileError::Truncated),
        (format!("{header}Comment: new\n{}", &rest[..2000]), KeyFileError::Truncated),
        (damaged[1][..2000].to_owned(), KeyFileError::Truncated),
    ];
    for (broken, error) in
        damaged.map(|text| (text, KeyFileError::Base64)).into_iter().chain(others)
    {
        for file in [format!("{broken}\n{pem}"), format!("{pem}{broken}")] {
            assert_eq!(Public::from_public_key_pem(file), Err(error));
        }
    }
}

#[test]
fn a_file_that_is_cut_anywhere_says_so() {
    let pem = block("PUBLIC KEY", &files().1);
    let end = pem.trim_end().len();
    for length in ("-----BEGIN".len()..300).chain(end - 100..end) {
        let refusal = Public::from_public_key_pem(&pem[..length]);
        assert_eq!(refusal, Err(KeyFileError::Truncated), "{length}");
    }
    let after_a_certificate = block("CERTIFICATE", b"not looked at") + &pem[..100];
    assert_eq!(Public::from_public_key_pem(after_a_certificate), Err(KeyFileError::Truncated));
}
