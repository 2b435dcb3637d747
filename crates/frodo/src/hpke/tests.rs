//! The key schedule against draft-ietf-hpke-pq's vectors and the `hpke` crate, over ML-KEM hybrids.

use std::format;
use std::vec::Vec;

use ::hpke::aead::{Aead, AesGcm256, ChaCha20Poly1305};
use ::hpke::kdf::{HkdfSha256, HkdfSha384, Kdf};
use ::hpke::{Deserializable, OpModeS, Serializable, setup_sender_with_rng};
use testkit::{Replay, from_hex, seeded_rng, sha256_hex, to_hex};

use super::*;
use crate::hybrid::tests::{MlKem1024P384, XWing};

/// Takes `ikmR`, `ikmE` and `skRm`, then the SHA-256 of `enc`, of the ten encryptions joined, and of
/// the five exports joined.
fn check_vector<K: HybridSet>(suite: Suite, vector: [&str; 6]) {
    // The file has both of these in hexadecimal twice over.
    let [info, message] = ["Ode on a Grecian Urn", "Beauty is truth, truth beauty"].map(to_hex);
    let key = derive_key::<K>(&from_hex(vector[0])).unwrap();
    let rng = &mut Replay(&from_hex(vector[1]));
    let (mut sender, enc) =
        Sender::new_with_rng(key.encapsulation_key(), suite, info.as_bytes(), rng).unwrap();
    let mut receiver = Receiver::new(&key, suite, info.as_bytes(), &enc).unwrap();

    let encryptions = Vec::from_iter((0..10).flat_map(|count| {
        let data = format!("Count-{count}");
        let sealed = sender.seal(data.as_bytes(), message.as_bytes()).unwrap();
        assert_eq!(receiver.open(data.as_bytes(), &sealed).unwrap(), message.as_bytes());
        sealed
    }));
    let exports = Vec::from_iter((0..5).flat_map(|count| {
        let (purpose, [mut sent, mut received]) = (format!("pseudorandom{count}"), [[0; 32]; 2]);
        sender.export(purpose.as_bytes(), &mut sent).unwrap();
        receiver.export(purpose.as_bytes(), &mut received).unwrap();
        assert_eq!(sent, received);
        sent
    }));
    assert_eq!(to_hex(key.raw_seed().unwrap()), vector[2]);
    assert_eq!([enc, encryptions, exports].map(sha256_hex), vector[3..]);
}

/// test-vectors.json in github.com/hpkewg/hpke-pq at 74dafaa.
#[test]
fn both_suites_give_the_drafts_vectors() {
    let x_wing = [
        "b86e76a59fabfc87b30cd7b1f7aaa28a834eb64e7a261c197b9a842893fbce56",
        "2a1c0a3745fe8a48fb62034d300f54dfe1974a5b2e169e580a8789cb1cf5fd190fc00f3fd899594e01a8b15334b9f3fa03d8de44da86e19f5776850fb689e6c8",
        "3ec47fa82dd5689d27c6190e724c74ec8f608df3331ce331929e37b829676630",
        "95c0a5fca31ea59f29bbc66255ad6637b5a476b3212886af11afdc8930aeb772",
        "b66ec170b0acf5b3522560d5644b2aba47bc647528b07fa5e6d03e43f909f3f5",
        "cdfa68656dfea5a6ebc9d52a295a29c6e320d9e55eeb5f02068bc36441acc10f",
    ];
    check_vector::<XWing>(Suite::Sha256ChaCha20Poly1305, x_wing);
    let p384 = [
        "0fce198c0c1ccfca5cd1ca8bc495b06696cbb8c733e708ead4531b2b294c38d2",
        "bd1207854ec0963347d5218f900783d6ca0ff62c5e2181ca5a932e2d6d8d96cc9b092a9d709468d10f7e8ec8d9eccd7e7a647d351133e2a2f4b438154d1dd70850af7f7841c1dbd0699feb9852d99c08",
        "dbdae0423ba0e5db3d6322601b8dc302d3051d4677142079c7bdf441f4c448dd",
        "f2efb14c611a8637a214286298706af1433acb4f3bdc2f6a25c0d72dd3decf13",
        "8937171e89d2cb20213a6d52b793510f047cf85ffd2c3331cdf86363e2ec8507",
        "fe200bd5c8a4112f7c81befc8db165795bff15568acc90981dea14986fa52eaf",
    ];
    check_vector::<MlKem1024P384>(Suite::Sha384Aes256Gcm, p384);
}

/// The vectors stop before the counter carries, and export less than one digest.
#[test]
fn long_runs_and_long_exports_are_those_of_the_hpke_crate() {
    fn check<A: Aead, D: Kdf>(suite: Suite, longest_export: usize) {
        type Theirs = ::hpke::kem::XWing;
        let key = derive_key::<XWing>(&[1; 40]).unwrap();
        let public = key.encapsulation_key();
        let their_key = Deserializable::from_bytes(public.as_bytes()).unwrap();
        let (enc, mut theirs) = setup_sender_with_rng::<A, D, Theirs>(
            &OpModeS::Base,
            &their_key,
            b"",
            &mut seeded_rng(1),
        )
        .unwrap();
        let mut ours = Receiver::new(&key, suite, b"", &enc.to_bytes()).unwrap();
        for count in 0..260 {
            let (data, message) = (&[3; 20][..count % 20], &[count as u8; 260][..count]);
            assert_eq!(ours.open(data, &theirs.seal(message, data).unwrap()).unwrap(), message);
        }
        for length in [0, 49, longest_export] {
            let [mut found, mut expected] = [(); 2].map(|()| std::vec![0; length]);
            ours.export(b"purpose", &mut found).unwrap();
            theirs.export(b"purpose", &mut expected).unwrap();
            assert_eq!(found, expected);
        }
        let refusal = ours.export(b"", &mut std::vec![0; longest_export + 1]);
        assert_eq!(refusal, Err(Error::TooLong { maximum: longest_export as u64 }));
    }
    check::<AesGcm256, HkdfSha384>(Suite::Sha384Aes256Gcm, 12240);
    check::<ChaCha20Poly1305, HkdfSha256>(Suite::Sha256ChaCha20Poly1305, 8160);
}

// Either library leaves both ends every auto trait.
const _: () = {
    use core::panic::{RefUnwindSafe, UnwindSafe};
    const fn has_all<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_all::<(Sender, Receiver)>();
};
