//! A stream of HPKE messages beside AWS-LC's bare cipher.

use std::hint::black_box;

use aws_lc_rs::aead::{
    AES_256_GCM, Aad, Algorithm, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey,
};
use benches::Table;
use frodo::DecapsulationKey;
use frodo::hpke::{Receiver, Sender, Suite};
use frodo::hybrid::FrodoKem976AesX25519;
use testkit::seeded_rng;

pub(crate) fn rows(table: &mut Table) {
    for size in [32, 1500, 65536] {
        row(table, "AES-GCM", (Suite::Sha384Aes256Gcm, &AES_256_GCM), size);
    }
    row(table, "ChaCha20-Poly1305", (Suite::Sha256ChaCha20Poly1305, &CHACHA20_POLY1305), 65536);
}

fn row(table: &mut Table, cipher: &str, (suite, peer): (Suite, &'static Algorithm), size: usize) {
    let works =
        ["seals", "seals and opens"].map(|it| format!("HPKE {it} {size} bytes with {cipher}"));
    if !works.iter().any(|work| table.wants(work)) {
        return;
    }
    let rng = &mut seeded_rng(0);
    let key = DecapsulationKey::<FrodoKem976AesX25519>::generate_with_rng(rng).unwrap();
    let peer = LessSafeKey::new(UnboundKey::new(peer, &[1; 32]).unwrap());
    let nonce = || Nonce::assume_unique_for_key(black_box([0; 12]));
    for (work, opens) in works.iter().zip([false, true]) {
        let (mut sender, enc) =
            Sender::new_with_rng(key.encapsulation_key(), suite, b"", rng).unwrap();
        let mut receiver = Receiver::new(&key, suite, b"", &enc).unwrap();
        let [mut our_message, mut their_message] = [(); 2].map(|()| vec![0; size]);
        let ours = || {
            let tag = black_box(sender.seal_in_place(b"", &mut our_message).unwrap());
            if opens {
                receiver.open_in_place(b"", &mut our_message, &tag).unwrap();
            }
        };
        let theirs = || {
            let (data, message) = (Aad::empty, &mut their_message);
            let tag = black_box(peer.seal_in_place_separate_tag(nonce(), data(), message).unwrap());
            if opens {
                peer.open_in_place_separate_tag(nonce(), data(), tag.as_ref(), message).unwrap();
            }
        };
        table.row((work, ours), ("aws-lc", theirs));
    }
}
