//! BLISS-B alone, against a schoolbook verifier, and inside Peikert's protocol.

use ake::internal::SignatureOperations;
use ake::signature::{Bliss128, Bliss192, SignatureScheme, VerifyingKey};
use ake::{Error, Flaw, NewHope};

use crate::accumulated::digest;
use crate::model::{fields, product, x};
use crate::peikert;

const Q: i64 = 12289;

/// d, p, κ, B2, B∞ and the bits of an entry of z1, as the BLISS paper and
/// `docs/ake-protocol.md` give them.
type Figures = (u32, i64, usize, i64, i64, usize);
const SET_I: Figures = (10, 24, 23, 12872, 2100, 13);
const SET_IV: Figures = (8, 96, 39, 9901, 1613, 12);

/// The paper's verifier, which works modulo 2q with ζ = 1/(q − 2).
fn model_verifies(
    name: &str,
    set: Figures,
    public: &[u8],
    message: &[u8],
    signature: &[u8],
) -> bool {
    let (d, p, kappa, norm_bound, entry_bound, width) = set;
    let x = |label, parts: &[&[u8]], length| {
        x("bliss-b/v1", label, &[&[name.as_bytes()], parts].concat(), length)
    };
    let signed = |bytes, width| -> Vec<i64> {
        fields(bytes, width).iter().map(|x| x - (x >> (width - 1) << width)).collect()
    };
    let (h, rest) = signature.split_at(32);
    let (z1, hint) = (signed(&rest[..64 * width], width), signed(&rest[64 * width..], 16 - width));
    let entries = || z1.iter().copied().chain(hint.iter().map(|z| z << d));
    let is_short = entries().all(|z| z.abs() <= entry_bound)
        && entries().map(|z| z * z).sum::<i64>() <= norm_bound * norm_bound;

    let mut c = [0; 512];
    for word in x("challenge", &[h], 400).chunks(2) {
        if c.iter().sum::<i64>() < kappa as i64 {
            c[usize::from(word[0]) + 256 * usize::from(word[1] % 2)] = 1;
        }
    }
    let az = product(2 * Q, &fields(public, 14), &z1);
    let level = |i: usize| {
        let u = 18433 * (2 * az[i] + Q * c[i]) % (2 * Q);
        (((u + (1 << (d - 1))) >> d) + hint[i]).rem_euclid(p) as u8
    };
    let mu = x("message", &[public, b"test", message], 64);
    is_short && x("commit", &[&(0..512).map(level).collect::<Vec<_>>(), &mu], 32) == h
}

fn matches_the_model<S: SignatureScheme>(set: Figures) {
    for seed in 0..20 {
        let signer = S::Scheme::signer(&[seed; 32]);
        let public = S::Scheme::public_key(&signer);
        let (verifier, public) = (S::Scheme::verifier(&public), public.as_ref());
        let signature = S::Scheme::sign(&signer, b"test", &[seed], &[0; 32]).unwrap();
        assert_ne!(
            S::Scheme::sign(&signer, b"test", &[seed], &[1; 32]).unwrap().as_ref(),
            signature.as_ref()
        );
        let signature = signature.as_ref();
        assert_eq!((public.len(), signature.len()), (896, 1056));
        for (message, valid) in [([seed], true), ([!seed], false)] {
            assert_eq!(S::Scheme::verify(&verifier, b"test", &message, signature), valid);
            assert_eq!(model_verifies(S::NAME, set, public, &message, signature), valid);
        }
        assert!(!S::Scheme::verify(&verifier, b"other", &[seed], signature));
        let stranger =
            S::Scheme::verifier(&S::Scheme::public_key(&S::Scheme::signer(&[!seed; 32])));
        assert!(!S::Scheme::verify(&stranger, b"test", &[seed], signature));
    }
}

#[test]
fn signatures_pass_the_papers_verifier_for_their_message_alone() {
    matches_the_model::<Bliss128>(SET_I);
    matches_the_model::<Bliss192>(SET_IV);
}

/// No bit is spare, and no other length is read.
fn has_one_encoding<S: SignatureScheme>() {
    let signer = S::Scheme::signer(&[0; 32]);
    let verifier = S::Scheme::verifier(&S::Scheme::public_key(&signer));
    let verifies = |signature: &[u8]| S::Scheme::verify(&verifier, b"", b"message", signature);
    let mut signature =
        S::Scheme::sign(&signer, b"", b"message", &[0; 32]).unwrap().as_ref().to_vec();
    assert!(verifies(&signature));
    for bit in 0..8 * signature.len() {
        signature[bit / 8] ^= 1 << (bit % 8);
        assert!(!verifies(&signature), "bit {bit}");
        signature[bit / 8] ^= 1 << (bit % 8);
    }
    assert!(!verifies(&[]) && !verifies(&signature[..signature.len() - 1]));
    assert!(!verifies(&[&signature[..], &[0]].concat()));
    for byte in [0, 0x80, 0x7F, 0xFF] {
        assert!(!verifies(&vec![byte; signature.len()]));
    }
}

#[test]
fn each_signature_has_one_encoding() {
    has_one_encoding::<Bliss128>();
    has_one_encoding::<Bliss192>();
}

#[test]
fn a_public_key_is_read_strictly() {
    let flaw = Flaw::CoefficientOutOfRange;
    assert_eq!(VerifyingKey::<Bliss128>::from_bytes(&[0xFF; 896]), Err(Error::InvalidKey(flaw)));
}

#[test]
fn peikerts_protocol_runs_on_both_levels() {
    peikert::matches_the_model::<NewHope, Bliss128>();
    peikert::matches_the_model::<NewHope, Bliss192>();
    peikert::notices_changes::<NewHope, Bliss128>();
    peikert::notices_changes::<NewHope, Bliss192>();
}

#[test]
fn accumulated() {
    let runs = [peikert::run::<NewHope, Bliss128>, peikert::run::<NewHope, Bliss192>];
    assert_eq!(
        runs.map(|run| digest(30, run)),
        ["968c48047125d4325710ab5dcd5b0225", "aa1eef99ce2aaccd92e50a29c89b3dd4"]
    );
}
