//! Damaged ciphertexts. The known-answer files have none, and real libraries have failed here.

use frodo::*;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::hooks::imitate;
use shake::ExtendableOutput;
use testkit::from_hex;
use testkit::nist::Drbg;

/// The key and ciphertext of a known-answer record.
fn record<K: CcaSecure>(count: usize) -> (DecapsulationKey<K>, Vec<u8>) {
    let mut rng = Drbg::for_record(count);
    let key = DecapsulationKey::<K>::generate_with_rng(&mut rng).unwrap();
    let ciphertext = key.encapsulation_key().encapsulate_with_rng(&mut rng).unwrap().0;
    (key, ciphertext.as_bytes().to_vec())
}

fn damaged<K: Kem>(ciphertext: &[u8], index: usize, mask: u8) -> Ciphertext<K> {
    let mut bytes = ciphertext.to_vec();
    bytes[index] ^= mask;
    Ciphertext::from_bytes(&bytes).unwrap()
}

#[test]
fn damage_anywhere_gives_the_hash_of_the_ciphertext_and_the_rejection_secret() {
    fn check<K: CcaSecure>() {
        let (key, ciphertext) = record::<K>(0);
        let (size, end) = (K::SHARED_SECRET_SIZE, K::CIPHERTEXT_SIZE);
        // Each eighth of B', and steps through C and the salt.
        let places = (0..8).map(|eighth| eighth * end / 8).chain((end - 193..end).step_by(12));
        for (turn, index) in places.enumerate() {
            let ciphertext = damaged::<K>(&ciphertext, index, 0x80 >> (turn % 8));
            let input = [ciphertext.as_bytes(), &key.raw_seed().unwrap()[..size]].concat();
            let mut expected = vec![0; size];
            match size {
                16 => shake::Shake128::digest_xof(input, &mut expected),
                _ => shake::Shake256::digest_xof(input, &mut expected),
            }
            assert_eq!(
                key.decapsulate(&ciphertext).as_bytes(),
                expected,
                "{} byte {index}",
                K::NAME
            );
        }
    }
    for_each_kem!(check);
    imitate(|| {
        for_each!(check: FrodoKem640Aes EFrodoKem640Shake EFrodoKem976Aes);
    });
}

#[test]
#[ignore = "needs LATTICE_VECTORS"]
fn the_reference_code_rejects_to_the_same_secrets() {
    fn check<K: CcaSecure>() {
        let text = testkit::vectors::read_text("frodo/reject.txt");
        let cases: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
        let cases: Vec<_> = cases.iter().filter(|case| case[0] == K::NAME).collect();
        assert!(cases.len() >= 20, "{}", K::NAME);
        let records = [record::<K>(0), record::<K>(1)];
        each_backend(|| {
            for case in &cases {
                let (key, ciphertext) = &records[case[1].parse::<usize>().unwrap()];
                let ciphertext =
                    damaged(ciphertext, case[2].parse().unwrap(), from_hex(case[3])[0]);
                assert_eq!(key.decapsulate(&ciphertext).as_bytes(), from_hex(case[4]), "{case:?}");
            }
        });
    }
    for_each_kem!(check);
}
