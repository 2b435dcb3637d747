//! Known answers that include the secret, which the public interface does not give out.

use lattice_core::internal::hash::Xof;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::hooks::with_chacha20;
use testkit::{Digest, Replay, Sha256, to_hex, vectors};

use super::*;

/// SHA-256 over `public key || secret || ciphertext || key` of 1000 exchanges. Exchange `i` draws
/// from SHAKE128 of the label and `i`.
fn accumulate<const N: usize, S: Scheme<KeptKey = [u8; 0], Secret = Ntt<N>>>(
    label: &str,
) -> std::string::String {
    let mut digest = Sha256::new();
    for index in 0..1000u32 {
        let mut random = [0; 96];
        Xof::Shake128.hash(&[label.as_bytes(), &index.to_le_bytes()], &mut random);
        let rng = &mut Replay(&random);
        let (mut secret, mut public, mut ciphertext, mut sent, mut received) =
            lattice_core::internal::secret::Zeroable::zeroed();
        S::generate(rng, &mut secret, &mut public).unwrap();
        S::encapsulate(rng, &public, &mut ciphertext, &mut sent).unwrap();
        S::decapsulate(&secret, &[], &ciphertext, &mut received);
        assert!(sent == received);
        let mut packed = std::vec![0; packed_size(N)];
        secret.pack(&mut packed);
        for bytes in [public.as_ref(), &packed, ciphertext.as_ref(), sent.as_ref()] {
            digest.update(bytes);
        }
    }
    to_hex(digest.finalize())
}

#[test]
fn newhope_matches_its_authors_code() {
    // From `ref` in newhopecrypto/newhope-usenix, commit 5548624.
    let expected = "5dc5c3794c21365ac9bcf68cf958e676b4c0f801a27387aa562ca42203c2ab99";
    let digest = || accumulate::<1024, <crate::NewHope as crate::Kem>::Scheme>("newhope-usenix");
    each_backend(|| assert_eq!(with_chacha20(digest), expected));
}

#[test]
fn jarjar_matches_a_separate_model() {
    // The authors published neither code nor vectors for this set.
    let expected = "c105d947b63730543850f125ccbc8de7c0dcf110221e6ad70c4e6065557ae4d0";
    let digest = || accumulate::<512, Usenix<512, 24, 928, 1024>>("jarjar");
    each_backend(|| assert_eq!(with_chacha20(digest), expected));
}

#[test]
#[ignore = "needs LATTICE_VECTORS"]
fn reconciliation_matches_the_authors_code_at_its_thresholds() {
    let records = vectors::records("newhope/newhope_rec_edges.txt");
    assert_eq!(records.len(), 2);
    for record in records {
        let key = record.bytes("dither_key").try_into().unwrap();
        each_backend(|| {
            let (mut v, mut dither, mut hints) = (Poly::<1024>::zero(), [0; 32], [0; 256]);
            with_chacha20(|| KeyStreams::new(&key).fill(DITHER_NONCE, &mut dither));
            v.unpack(&record.bytes("v")).unwrap();
            v.help_rec(&dither, &mut hints);
            assert_eq!(to_hex(hints), record.text("r"));
            for [poly, hints, expected] in [["v", "r", "nu"], ["w", "r2", "nu2"]] {
                let mut bits = [0; 32];
                v.unpack(&record.bytes(poly)).unwrap();
                v.rec(&record.bytes(hints), &mut bits);
                assert_eq!(to_hex(bits), record.text(expected));
            }
        });
    }
}
