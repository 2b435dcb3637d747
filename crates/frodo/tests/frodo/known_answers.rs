//! The FrodoKEM team's known-answer files (github.com/microsoft/PQCrypto-LWEKE, commit 7a4e721).

use frodo::*;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::hooks::imitate;
use testkit::nist::{Drbg, record, response_file};
use testkit::sha256_hex;

fn exchange<K: CcaSecure>(rng: &mut Drbg) -> [Vec<u8>; 4] {
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(rng).unwrap();
    assert_eq!(key.decapsulate(&ciphertext), sent);
    let expanded = key.to_expanded_bytes();
    [key.encapsulation_key().as_bytes(), &expanded, ciphertext.as_bytes(), sent.as_bytes()]
        .map(<[u8]>::to_vec)
}

fn exchange_in_place<K: CcaSecure>(rng: &mut Drbg) -> [Vec<u8>; 4] {
    let (slot, ephemeral_slot) = (&mut Slot::new(), &mut Slot::new());
    let (mut public, mut ciphertext) =
        (vec![0xFF; K::ENCAPSULATION_KEY_SIZE], vec![0xFF; K::CIPHERTEXT_SIZE]);
    let key = DecapsulationKey::<K>::generate_in_with_rng(slot, &mut rng.clone()).unwrap();
    let secret =
        EphemeralSecret::<K>::generate_in_with_rng(ephemeral_slot, &mut public, rng).unwrap();
    let borrowed = EncapsulationKey::<K>::ref_from_bytes(&public).unwrap();
    let sent = borrowed.encapsulate_into_with_rng(&mut ciphertext, rng).unwrap();
    assert_eq!(secret.decapsulate(Ciphertext::ref_from_bytes(&ciphertext).unwrap()), sent);
    assert_eq!(key.decapsulate(Ciphertext::ref_from_bytes(&ciphertext).unwrap()), sent);
    let key = DecapsulationKey::<K>::from_bytes(key.to_bytes_into(&mut [0; 200]).unwrap()).unwrap();
    [public, key.to_expanded_bytes().to_vec(), ciphertext, sent.as_bytes().to_vec()]
}

/// Each row is a test's name, a set, and the SHA-256 of its first record and of its whole file.
macro_rules! known_answers {
    ($($test:ident: $set:ident, $first:literal, $file:literal;)+) => {
        mod first_record {
            use super::*;
            $(#[test]
            fn $test() {
                each_backend(|| {
                    let digest = sha256_hex(record(0, exchange::<$set>));
                    assert_eq!(digest, $first, "on {}", backend::name());
                    let digest = sha256_hex(record(0, exchange_in_place::<$set>));
                    assert_eq!(digest, $first, "in place, on {}", backend::name());
                });
                let digest = sha256_hex(imitate(|| record(0, exchange::<$set>)));
                assert_eq!(digest, $first, "on a small device");
            })+
        }

        mod whole_file {
            use super::*;
            $(#[test]
            fn $test() {
                each_backend(|| {
                    // The eFrodoKEM files keep the older name in their heading.
                    let file = response_file($set::NAME.trim_start_matches('e'), exchange::<$set>);
                    assert_eq!(sha256_hex(file), $file, "on {}", backend::name());
                });
            })+
        }
    };
}

known_answers! {
    frodo_640_aes: FrodoKem640Aes,
    "8ce8c56597888db8bebc27854a48444c504bdecf80599e11d03372f582adb900",
    "ed46a5054b2dca53d60df524ffe3a7f8dfbee58c12ea6465a8ef7d59f8c2fbf4";
    frodo_640_shake: FrodoKem640Shake,
    "ceaa59032f4faa06a9d0040802282a391a3e6d91ffb17ce960eab7e988232299",
    "712ed35063d8b8329f610c42d6e3037cd1c24346f85f21651e927d6cb7057b0d";
    frodo_976_aes: FrodoKem976Aes,
    "b0a421f4a94706bb1b124cc7d8acaffe194731f6c3d76a378c078749626fe47d",
    "d1bc19050269a99bfa84038ad466688428ebc98417ba35b48a06f3c05aefc9bd";
    frodo_976_shake: FrodoKem976Shake,
    "4699638b07d1831a4c90719c8c5a2112d48fedc8a997ee2f2b52038fc1dde6f2",
    "e29858b32dbd88f926e2a45d3d464812642e1df7cd45fcf9c3db4b4c683f45f0";
    frodo_1344_aes: FrodoKem1344Aes,
    "181fd24bb8f6b0ceb753f377e84ef8c6c376ac195ea0e6de432f20a89048527a",
    "1c866df7985ef3e3ca1402d046778d49c643ec584b8bf25b30baf7a34bcdde34";
    frodo_1344_shake: FrodoKem1344Shake,
    "d0c10bc93644a079e22dfe0d96870f0c009c19ce602def4abc70c9fbc3546820",
    "05cdb3dad681f448da3b86eaa8404e6555593199b4311b6738fcfabf79f288dd";
    efrodo_640_aes: EFrodoKem640Aes,
    "c1f006531583896c47416e10707d1c8e487fe549df304d7a9c43155d5e47b8b6",
    "d1e69503e9042f9484b6e01a466865baa607471c63d7e45d2409f639ba161206";
    efrodo_640_shake: EFrodoKem640Shake,
    "df2b77b8e108c61d16c78a99e79f3351ab15840a690f25c1f87a8e89295e9219",
    "604a10cfc871dfaed9cb5b057c644ab03b16852cea7f39bc7f9831513b5b1cfa";
    efrodo_976_aes: EFrodoKem976Aes,
    "7e415ab659d0d08d8f43135e1e9d75a8b342f52b65e8326ebf8135521b987615",
    "32ed6b1622c845b487c3170ce6878df7baae07e90bd2819a19e5960ce04a55f7";
    efrodo_976_shake: EFrodoKem976Shake,
    "0d3d3a3ad11b69a93e72f1233b310884e97be8d16c9981bf1eb1321880cd0658",
    "32b0ad60047273fb52696f0516acac7ed083e31f5478b416d579ae5e8d8e734c";
    efrodo_1344_aes: EFrodoKem1344Aes,
    "2f4f1c352c1b343cce386c54234ca39fe29b48e45c66300f7311f5d3060d82b3",
    "9756f7c8cc88d7048ff6e81fa66425bb1392e35c1d30016c190dba17de15221a";
    efrodo_1344_shake: EFrodoKem1344Shake,
    "6e54e319cc590c3f136af81990a04cd0009ef78dec92825d2eb834adfec661dc",
    "591adc09a718afbc0ac36e1f57a191e557fe4eec7899e078104b9706b75e2f96";
}
