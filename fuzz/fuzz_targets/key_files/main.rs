//! Stored keys and ciphertexts: DER, PEM, encrypted files, certificates and serde, and the text of
//! their errors.
#![no_main]

mod any_set;
mod assembled;
mod edited;
mod samples;
mod serialised;

use frodo_fuzz::Case;

const CASES: &[Case] = &[
    edited::public_der,
    edited::public_pem,
    edited::private_der,
    edited::private_pem,
    edited::other_libraries,
    edited::annotated_pem,
    edited::escaped_pem,
    edited::encrypted_der,
    edited::encrypted_pem,
    edited::certificate_der,
    edited::certificate_pem,
    assembled::any_bytes,
    assembled::any_kind,
    assembled::private_fields,
    assembled::pem_pieces,
    serialised::public,
    serialised::private,
    serialised::labelled,
    assembled::unsupported,
    serialised::wrong_type,
    any_set::private_pem,
    any_set::public_pem,
    any_set::labelled,
    any_set::encrypted_pem,
    any_set::name,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    frodo_fuzz::run(CASES, input);
});
