//! Round and Rec of the prime cyclotomic sets, on every input.

use lattice_core::internal::hooks::same_on_each_backend;
use lattice_core::internal::ring32::Modulus;
use rlwe::parameters::{Parameters, Set};
use testkit::sha256_hex;

/// q, then the SHA-256 of Round as in Singh and Chopra's paper and of Rec as in their code
/// (vscrypto/ringlwe 6fedbee). A table has one byte for each input, first with the bit clear and
/// then with it set: key + 2 · hint for Round, and the key for Rec.
const DIGESTS: [(u32, &str, &str); 6] = [
    (
        32353,
        "61f361c904cdc429fcfa6e152bd279d57252d605cdd82671bb46ab8f215ef4a8",
        "dc0074f91c0df3625be7f1f1c05af4e490b087263bb7427b7618699f8fccea63",
    ),
    (
        35507,
        "20d1933d3bea14c409101883ff32e7f13e30240e076fb2c78d72264f2f3017af",
        "8e2ef3c22ed5c1a4a69e03382e7260680c0113e3ba6a8ab9f1a17d426d271852",
    ),
    (
        41117,
        "58b2333828540cb12fe37a3bdfaa660bf652e89c51b953e9d0d97078048a0999",
        "fc475cee9581421ecbebdca2749c1ba01073081dc411fddb3d5cc050d8e32c7a",
    ),
    (
        44171,
        "6cd8235e52305e9b96e5d2f9ffee9059ec9884b247b70144503c745d653b3f52",
        "a3b8849fc50319a9fce0b97e49293673572c156723a1c800dbddbaf07233b559",
    ),
    (
        47297,
        "faa1fa2ba33534f6047841e103cc303574eec43dbb8a31831e030fcfa849537f",
        "baaf676f82ae8e6e80c0b19ad06140e7a1139084151a61c59e5f2408c6164cd4",
    ),
    (
        49261,
        "c26010ac34363e9804e2e660d76b8f76df5ded146e707e2b5da6654cd73c9291",
        "726dd8a51d0a647fa4cc33aaffbe79297a4ee988972387360209a500c9f34beb",
    ),
];

fn parameters<K: Set>() -> Parameters {
    K::PARAMETERS
}

fn digests(set: &Parameters) -> (String, String) {
    let (modulus, q) = (Modulus::new(set.modulus), set.modulus);
    let every_value = || (0..q).collect::<Vec<_>>();
    let bit = |bytes: &[u8], index: u32| bytes[index as usize / 8] >> (index % 8) & 1;
    let (mut round, mut rec) = (Vec::new(), Vec::new());
    for byte in [0, 0xFF] {
        let given = vec![byte; q.div_ceil(8) as usize];
        let (mut hint, mut key) = (given.clone(), given.clone());
        set.reconciliation.send(modulus, &every_value(), &given, &mut hint, &mut key);
        round.extend((0..q).map(|v| bit(&key, v) + 2 * bit(&hint, v)));
        set.reconciliation.receive(modulus, &every_value(), &given, &mut key);
        rec.extend((0..q).map(|y| bit(&key, y)));
    }
    (sha256_hex(round), sha256_hex(rec))
}

#[test]
fn round_and_rec_match_the_published_rules() {
    for set in each_passive_set!(parameters()).iter().filter(|set| set.is_prime_cyclotomic()) {
        let q = set.modulus;
        let (_, round, rec) = DIGESTS.into_iter().find(|row| row.0 == q).unwrap();
        assert_eq!(same_on_each_backend(|| digests(set)), (round.into(), rec.into()), "q = {q}");
    }
}
