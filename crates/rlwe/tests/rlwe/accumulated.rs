//! Ten exchanges of each set, folded into one digest.
//!
//! The digests come from a separate Python model of `docs/formats.md`, which multiplies big integers
//! and divides. No other implementation of these encodings exists.

use lattice_core::internal::hash::Xof;
use lattice_core::internal::hooks::same_on_each_backend;
use rlwe::{EphemeralSecret, Kem};
use testkit::{Digest, Replay, Sha256, to_hex};

#[rustfmt::skip]
const DIGESTS: [(&str, &str); 20] = [
    ("Cyclotomic337", "681670794cc1fdb9151f1cb55fd8fe3444b940e0532c7bc89afa408510988ed9"),
    ("Cyclotomic337-Gaussian", "93c44882d48d1919924da400ced670b47afce9a4499a68c7ad8615b7298bc3e2"),
    ("Cyclotomic433", "a168026007095435ff0d65d9956ec7897b65e192d96ac0de84ea88646b393950"),
    ("Cyclotomic433-Gaussian", "e7ee78138efe43c05a741ee7393a4b232feef8b6199b4ff18a5326298fdd5239"),
    ("Cyclotomic541", "abd8174bf64b7fceaffca5fb6d76879e14f1a09b02a5fcaab543130b3632cb3c"),
    ("Cyclotomic541-Gaussian", "05417730c3604880b2069eb8415173f84dd56828c310ad09a35d735cdab4e72b"),
    ("Cyclotomic631", "4bf11ccd2ba998859882de27fc71a65a354b2ecb7c822271f2e41ea524181308"),
    ("Cyclotomic631-Gaussian", "20d6f86aef1963831ca1f09ec7b98f5bdea21fa7c624440e5d0c7f93c4f89264"),
    ("Cyclotomic739", "b0c4ea32f505a86e8dd4d98b6da6fbe2ebfabc07997e6cf84b0532eb2ec34ade"),
    ("Cyclotomic739-Gaussian", "95ca7975a0bf06914206bd0236723299dc5be028a3108eeeac5423d80c973458"),
    ("Cyclotomic821", "732aa6a03fb9064f6f622c46d16e2a0b4e0f9cc7f2efd3dae183ea40539b5a99"),
    ("Cyclotomic821-Gaussian", "72fb9cbc1eea049ef047dc85f8b201a7c5a75f60e9e47a6c0a3e0b7c58c70a33"),
    ("BCNS", "2f3b6dd8fadeb7e371d7a43889d654d2dd52a30a78dcdce643945c3cd8003d01"),
    ("BCNS-512", "6711782f95d23854a8fe3dd91aa6ec08f38e62ca875ba5aba69b6e59d9ebb8ce"),
    ("BCNS-1024", "533cd0f012c1ff41a2567aebbd6bf4a56fa8d3ec3acc41585f9ad3af3353b4c5"),
    ("DXL-512", "ed808041aadafe0f8a7f876ddf4febf84acefc0bc5fca5c8ac40876de5c8137a"),
    ("DXL-1024", "1984062511b410e64c7182ea268a7cbeb50ad54d4381444cfe7eea1ef3312e49"),
    ("LPR-512", "5a1da297f82eb11f00d4281c1624ffa6f639526f724f7a0e2589eb5fab634a36"),
    ("LPR-1024", "a51279610b98de5c850b6a622b026c056107de175baa0695470acbc6197ad41e"),
    ("NewHope-FO", "a4663832c128c71933852bd52a55e23ce821536cdfa612aaa46434fdce270685"),
];

/// The generator is SHAKE128 of the set's name. Every second key decapsulates the ciphertext that
/// was meant for the key before it, so that the digest covers keys that do not agree.
fn digest<K: Kem>() -> String {
    let mut random = [0; 2048];
    Xof::Shake128.hash(&[K::NAME.as_bytes()], &mut random);
    let (mut rng, mut hash, mut previous) = (Replay(&random), Sha256::new(), None);
    for _ in 0..10 {
        let (secret, public) = EphemeralSecret::<K>::generate_with_rng(&mut rng).unwrap();
        let (ciphertext, sent) = public.encapsulate_with_rng(&mut rng).unwrap();
        let received = match previous.take() {
            Some(stale) => secret.decapsulate(&stale),
            None => secret.decapsulate(previous.insert(ciphertext.clone())),
        };
        for part in [public.as_bytes(), ciphertext.as_bytes(), sent.as_bytes(), received.as_bytes()]
        {
            hash.update(part);
        }
    }
    to_hex(hash.finalize())
}

fn case<K: Kem>() -> (&'static str, fn() -> String) {
    (K::NAME, digest::<K>)
}

#[test]
fn each_set_gives_its_digest_on_every_backend() {
    let others = [
        #[cfg(feature = "research")]
        case::<rlwe::NewHopeFo>(),
    ];
    for (name, digest) in each_passive_set!(case()).into_iter().chain(others) {
        let (_, expected) = DIGESTS.into_iter().find(|row| row.0 == name).unwrap();
        assert_eq!(same_on_each_backend(digest), expected, "{name}");
    }
}
