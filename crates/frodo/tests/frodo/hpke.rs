//! Sealing and opening. The unit tests run the key schedule on published vectors.

use frodo::hpke::{self, Error, Receiver, Sender, Suite};
use frodo::hybrid::*;
use frodo::{DecapsulationKey, Flaw, Kem};
use testkit::{FailingRng, Replay, seeded_rng, to_hex};

use crate::hybrid::counting_from_0x40;
use crate::{fixed_key, message};

type Set = FrodoKem976AesX25519;

/// Takes the seed that is derived from 0, 1, 2 and so on, and the file key 0 to 15 as age's plugin
/// seals it.
fn check_values<K: HybridSet>(id: u16, [derived, wrapped]: [&str; 2]) {
    assert_eq!(K::HPKE_KEM_ID, id);
    let (key, file_key) = (fixed_key::<K>(), Vec::from_iter(0..16));
    let secret = key.raw_seed().unwrap();
    assert_eq!(to_hex(hpke::derive_key::<K>(secret).unwrap().raw_seed().unwrap()), derived);

    let info = format!("age-plugin-frodo/v1/{}", K::NAME.to_lowercase());
    let (suite, rng) = (Suite::Sha256ChaCha20Poly1305, &mut Replay(&counting_from_0x40()));
    let (mut sender, _) =
        Sender::new_with_rng(key.encapsulation_key(), suite, info.as_bytes(), rng).unwrap();
    assert_eq!(to_hex(sender.seal(&[], &file_key).unwrap()), wrapped);
}

/// These are this project's own values.
#[test]
fn each_set_gives_its_check_values() {
    check_values::<FrodoKem976AesX25519>(
        0xFF01,
        [
            "a1a425d7dbddd62df201990ff6637d5e43f4f43df52fcdadfeaea6faa6ad5b28",
            "686f5f9716bd9943252bb6e7a10f38b2fe7d3b620956214dd7117b4895011227",
        ],
    );
    check_values::<FrodoKem976ShakeX25519>(
        0xFF02,
        [
            "b3ab95647d308347e6c1c8f44660bf18dd0cf01be56975fa4ce89de2264fa4df",
            "63e1e5d00a6f6b34c5d3100ad51c020016e18a32caf13f79545867a7845021a7",
        ],
    );
    check_values::<FrodoKem1344AesX448>(
        0xFF03,
        [
            "1a63c3c17173332ce49654c8a8f4972306b55ad374f5d79636870c78dca6968d",
            "8e15c87f00863c5dd14e9043e10266c5a7964e5d750a4253093398f83264ae73",
        ],
    );
    check_values::<FrodoKem1344ShakeX448>(
        0xFF04,
        [
            "477877b536bb1da6fa47f60b704e37b5735769a649600d1fb075b2990bbdae05",
            "cdc42d457c02760f793b4260a37d923f21605dbcd844c194281ce28a1360f053",
        ],
    );
    check_values::<FrodoKem976AesP384>(
        0xFF05,
        [
            "b56606be668d7884e8b8a6fc09589d06a4a5b50ad6ce2a41ab643e965b8f3f3e",
            "03f77e2c3a6a52e523e72c8a067877e3cfc7b86c880da0c8b408533efe54f770",
        ],
    );
    check_values::<FrodoKem976ShakeP384>(
        0xFF06,
        [
            "1c2b21ba16d797162c65c363e1149e39c9df710b0f22781e86d95b223189f503",
            "ba5380c81b27bfca694721288a63401abcc6e56e60882f2e06a7d7255bf7d519",
        ],
    );
}

#[test]
fn a_sealed_message_is_enc_then_the_first_message_of_the_default_suite() {
    let (key, random) = (fixed_key::<Set>(), counting_from_0x40());
    let public = key.encapsulation_key();
    let sealed = hpke::seal_with_rng(public, b"info", b"message", &mut Replay(&random)).unwrap();
    let (mut sender, enc) =
        Sender::new_with_rng(public, Suite::Sha384Aes256Gcm, b"info", &mut Replay(&random))
            .unwrap();
    assert_eq!(sealed, [enc, sender.seal(b"", b"message").unwrap()].concat());
    assert_eq!(
        to_hex(&sealed[Set::CIPHERTEXT_SIZE..]),
        "c4ba35893c728770f481eee4d1d9ac65c32380b97db89f"
    );
    assert_eq!(hpke::open(&key, b"info", &sealed).unwrap(), b"message");
}

#[test]
fn a_wrong_key_a_wrong_purpose_or_a_changed_byte_is_refused() {
    let key = fixed_key::<Set>();
    let sealed = hpke::seal(key.encapsulation_key(), b"info", b"message").unwrap();
    let other = DecapsulationKey::<Set>::generate_with_rng(&mut seeded_rng(1)).unwrap();
    assert_eq!(hpke::open(&other, b"info", &sealed), Err(Error::Rejected));
    let other_set = fixed_key::<FrodoKem976ShakeX25519>();
    assert_eq!(hpke::open(&other_set, b"info", &sealed), Err(Error::Rejected));
    assert_eq!(hpke::open(&key, b"", &sealed), Err(Error::Rejected));

    // FrodoKEM's two matrices and its salt, the point, the message and the tag.
    for place in [0, 15_700, 15_760, 15_800, 15_824, sealed.len() - 1] {
        let mut changed = sealed.clone();
        changed[place] ^= 1;
        assert_eq!(hpke::open(&key, b"info", &changed), Err(Error::Rejected), "byte {place}");
    }
    let mut zero_point = sealed.clone();
    zero_point[15_792..15_824].fill(0);
    let refusal = hpke::open(&key, b"info", &zero_point);
    let is_named =
        |error| matches!(error, frodo::Error::Invalid { flaw: Flaw::SmallOrderPoint, .. });
    assert!(matches!(refusal, Err(Error::Kem(error)) if is_named(error)));
}

#[test]
fn short_input_and_a_failed_generator_are_named() {
    let key = fixed_key::<Set>();
    let empty = hpke::seal(key.encapsulation_key(), b"", b"").unwrap();
    assert_eq!(hpke::open(&key, b"", &empty).unwrap(), b"");
    for length in [0, 15_824, 15_839] {
        let expected = format!("too short: expected at least 15840 bytes, got {length}");
        assert_eq!(message(hpke::open(&key, b"", &empty[..length])), expected);
    }
    assert_eq!(
        message(Receiver::new(&key, Suite::default(), b"", &empty)),
        "a FrodoKEM976-AES-X25519 ciphertext is 15824 bytes, got 15840"
    );
    let refusal = message(hpke::derive_key::<Set>(&[0; 31]));
    assert_eq!(refusal, "too short: expected at least 32 bytes, got 31");
    let failed = hpke::seal_with_rng(key.encapsulation_key(), b"", b"", &mut FailingRng);
    assert_eq!(failed, Err(Error::Kem(frodo::Error::Random)));
}

#[test]
fn a_receiver_takes_each_message_once_and_in_order_and_outlives_a_refusal() {
    let key = fixed_key::<Set>();
    for suite in [Suite::Sha384Aes256Gcm, Suite::Sha256ChaCha20Poly1305] {
        let (mut sender, enc) = Sender::new(key.encapsulation_key(), suite, b"").unwrap();
        let [first, second] = [b"one", b"two"].map(|text| sender.seal(b"data", text).unwrap());
        let mut receiver = Receiver::new(&key, suite, b"", &enc).unwrap();
        assert_eq!(receiver.open(b"data", &second), Err(Error::Rejected));
        assert_eq!(receiver.open(b"other", &first), Err(Error::Rejected));
        assert!(
            message(receiver.open(b"data", &first[..15])).contains("at least 16 bytes, got 15")
        );
        assert_eq!(receiver.open(b"data", &first).unwrap(), b"one");
        assert_eq!(receiver.open(b"data", &first), Err(Error::Rejected));
        assert_eq!(receiver.open(b"data", &second).unwrap(), b"two");
    }
}

#[test]
fn the_calls_in_place_give_the_same_bytes_and_a_refusal_changes_none() {
    let key = fixed_key::<FrodoKem976AesX25519>();
    for suite in [Suite::Sha384Aes256Gcm, Suite::Sha256ChaCha20Poly1305] {
        let [(mut copying, enc), (mut in_place, _)] = [(); 2].map(|()| {
            Sender::new_with_rng(key.encapsulation_key(), suite, b"", &mut seeded_rng(1)).unwrap()
        });
        let mut receiver = Receiver::new(&key, suite, b"", &enc).unwrap();
        for length in [0, 1, 64, 1000] {
            let plain = vec![7; length];
            let mut buffer = plain.clone();
            let tag = in_place.seal_in_place(b"data", &mut buffer).unwrap();
            let sealed = copying.seal(b"data", &plain).unwrap();
            assert_eq!([&buffer[..], &tag].concat(), sealed);

            assert_eq!(receiver.open_in_place(b"other", &mut buffer, &tag), Err(Error::Rejected));
            assert_eq!(buffer, sealed[..length]);
            receiver.open_in_place(b"data", &mut buffer, &tag).unwrap();
            assert_eq!(buffer, plain);
        }
    }
}
