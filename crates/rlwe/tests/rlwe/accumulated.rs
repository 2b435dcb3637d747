//! Ten exchanges of each set, folded into one digest.
//!
//! The digests come from a separate Python model of `docs/formats.md`, which multiplies big integers
//! and divides. No other implementation of these encodings exists.

use lattice_core::backend::hooks::same_on_each_backend;
use lattice_core::hash::Xof;
use rlwe::{EphemeralSecret, Kem};
use testkit::{Digest, Replay, Sha256, to_hex};

#[rustfmt::skip]
const DIGESTS: [(&str, &str); 20] = [
    ("Cyclotomic337", "d6263ac04e7cb6e46704f91fcf8696e5bf0c6b3224417ead335851a50a48f8c4"),
    ("Cyclotomic337-Gaussian", "4427a567479684a078b90b2ea9aaf9ecf6c8bd0a407e9fd76223864777aca4ef"),
    ("Cyclotomic433", "e87ff6abc75ca721d8d135bc0bb198467a7f7c7dee14a2c20e3f5cbd76348ca5"),
    ("Cyclotomic433-Gaussian", "b641a18050fc913926b1ec9b740fff3fec6d1f7e26afde8c78af17abe33eb3fd"),
    ("Cyclotomic541", "8f933726255a7f972b4a8b39989ce3933c9daa918354778ab2bf296ecdc4c42a"),
    ("Cyclotomic541-Gaussian", "96a0512930f57c56a6c1d50b670e8cfd2daa4a9df99e34d1cfa0be0e9e6cc3bb"),
    ("Cyclotomic631", "2ea8006aef5df6c8258da52f8902fd0f29812f3418939565e98919f95a25b160"),
    ("Cyclotomic631-Gaussian", "40b935a8fdd4113db99378823f3db5535d6fbd9bcfa6ad9850b87af98f1b8224"),
    ("Cyclotomic739", "4ae6849521f6b87de3b0f46e53acc48f31eec02206ab1d1985c5da1de10c8fc6"),
    ("Cyclotomic739-Gaussian", "43ce1914b83a45531185db73782a374d82428bbe513a0c97bb26fde8d6186bdf"),
    ("Cyclotomic821", "b792461a541ed3a21aa78920c5b7fea473dd289730f037bdbbbdbed871a7abcb"),
    ("Cyclotomic821-Gaussian", "ff2d869ff674e0eac608c4560a6554a1e75b2bf4222023dae4ef94fbd950658a"),
    ("BCNS", "1a7d7bd58718315ff8a301da7ca904efe418ce24dfe886a177c214bc705d0e66"),
    ("BCNS-512", "7f7a3578fe5258a4d020cbc1bb4c71d66290fb92a5e37591aa5f7b909b4dd35e"),
    ("BCNS-1024", "f4e8cae47ac3da473e89ea667515de0d47c409f28e6a1b635d23fc79ccf8118d"),
    ("DXL-512", "426934ab8e68c8ab95b65185a53a62ccc9d95c53b3545c4b24840956ca1de234"),
    ("DXL-1024", "bdf77f3c0a716e9c70ae0356a940c8d295d24d189823dfacba6983402e0569ef"),
    ("LPR-512", "6a6ee9930cbb0361b2aee0624f329d4790063a4e1957736bd148c6e6b201eb94"),
    ("LPR-1024", "cf776b527377caea95ef681290be459c45da836fc8067af846e0f74d71729ee0"),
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
