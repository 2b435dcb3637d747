//! The construction against published vectors. Those of X-Wing need ML-KEM in FrodoKEM's place.

// A set must be `pub`, and so must what it names.
#![allow(unreachable_pub)]

use std::boxed::Box;

use bytemuck::{Zeroable, from_bytes};
use lattice_core::internal::scheme::{CcaScheme, ReusableScheme, Scheme, generate_from_seed};
use lattice_core::internal::secret::Random;
use ml_kem::{Decapsulate, KeyExport};
use testkit::{Replay, from_hex, sha256_hex, to_hex};

use super::construction::{Framework, Hybrid, Pair};
use super::curves::p384::P384;
use super::curves::x25519::X25519;
use super::*;
use crate::{CcaSecure, DecapsulationKey, Error, Flaw, Kem};

/// Declares a hybrid of draft-ietf-hpke-pq, on an ML-KEM whose secret is its seed.
macro_rules! ml_kem_hybrid {
    ($set:ident = $label:literal, $id:literal: $raw:ident($ml_kem:ident, $key:literal, $ciphertext:literal), $curve:ident($point:literal)) => {
        lattice_core::internal::kem_set! { $set = $label, Hybrid<$set> }
        impl CcaSecure for $set {}
        impl Reusable for $set {}

        impl HybridSet for $set {
            const HPKE_KEM_ID: u16 = $id;
        }

        impl Pair for $set {
            type Kem = $raw;
            type Curve = $curve;
            type PublicKey = [u8; $key + $point];
            type Ciphertext = [u8; $ciphertext + $point];

            const LABEL: &'static str = $label;
            const FRAMEWORK: Framework = Framework::Cg;
        }

        pub struct $raw;

        impl Scheme for $raw {
            type PublicKey = [u8; $key];
            type Ciphertext = [u8; $ciphertext];
            type SharedSecret = [u8; 32];
            type KeptKey = [u8; $key];
            type Secret = [u8; 64];

            const STACK: lattice_core::internal::secret::Scrubber =
                lattice_core::internal::scrubber!(64);

            fn generate(
                rng: &mut dyn Random,
                seed: &mut [u8; 64],
                key: &mut [u8; $key],
            ) -> Result<(), Error> {
                generate_from_seed::<Self>(rng, seed, key)
            }

            fn encapsulate(
                rng: &mut dyn Random,
                key: &[u8; $key],
                ciphertext: &mut [u8; $ciphertext],
                shared: &mut [u8; 32],
            ) -> Result<(), Error> {
                let mut message = [0; 32];
                rng.fill(&mut message)?;
                let key = ml_kem::EncapsulationKey::<ml_kem::$ml_kem>::new(key.into()).unwrap();
                let made = key.encapsulate_deterministic(&message.into());
                (*ciphertext, *shared) = (made.0.into(), made.1.into());
                Ok(())
            }

            fn decapsulate(
                seed: &[u8; 64],
                _: &[u8; $key],
                ciphertext: &[u8; $ciphertext],
                shared: &mut [u8; 32],
            ) {
                let key = ml_kem::DecapsulationKey::<ml_kem::$ml_kem>::from_seed((*seed).into());
                *shared = key.decapsulate(ciphertext.into()).into();
            }
        }

        impl CcaScheme for $raw {
            type Seed = [u8; 64];
            type ExpandedKey = [u8; 64];

            fn expand_seed(seed: &[u8; 64], secret: &mut [u8; 64], public: &mut [u8; $key]) {
                let key = ml_kem::DecapsulationKey::<ml_kem::$ml_kem>::from_seed((*seed).into());
                (*secret, *public) = (*seed, key.encapsulation_key().to_bytes().into());
            }

            fn export(_: &[u8; 64], _: &[u8; $key], _: &mut [u8; 64]) {
                unreachable!("a hybrid stores only its own seed");
            }

            fn import(_: &[u8; 64], _: &mut [u8; 64], _: &mut [u8; $key]) -> Result<(), Flaw> {
                unreachable!("a hybrid stores only its own seed");
            }
        }

        impl ReusableScheme for $raw {
            type Prepared = ();

            fn prepare(_: &[u8; $key], _: &mut ()) {}

            fn encapsulate_prepared(
                rng: &mut dyn Random,
                key: &[u8; $key],
                _: &(),
                ciphertext: &mut [u8; $ciphertext],
                shared: &mut [u8; 32],
            ) -> Result<(), Error> {
                Self::encapsulate(rng, key, ciphertext, shared)
            }

            fn decapsulate_prepared(
                seed: &[u8; 64],
                key: &[u8; $key],
                _: &(),
                ciphertext: &[u8; $ciphertext],
                shared: &mut [u8; 32],
            ) {
                Self::decapsulate(seed, key, ciphertext, shared);
            }
        }
    };
}

ml_kem_hybrid!(XWing = r"\.//^\", 0x647a: Raw768(MlKem768, 1184, 1088), X25519(32));
ml_kem_hybrid!(MlKem1024P384 = "MLKEM1024-P384", 0x0051: Raw1024(MlKem1024, 1568, 1568), P384(97));

/// All three of spec/test-vectors.json in github.com/dconnolly/draft-connolly-cfrg-xwing-kem at
/// 9b6ce9e: `seed`, `eseed`, the SHA-256 of `pk` and of `ct`, and `ss`.
const X_WING: [[&str; 5]; 3] = [
    [
        "7f9c2ba4e88f827d616045507605853ed73b8093f6efbc88eb1a6eacfa66ef26",
        "3cb1eea988004b93103cfb0aeefd2a686e01fa4a58e8a3639ca8a1e3f9ae57e235b8cc873c23dc62b8d260169afa2f75ab916a58d974918835d25e6a435085b2",
        "2e816deebcd76c5c80d0cd2d174478871658e8e2ff42bc9d4a6e486372e856bb",
        "17cd532d657e44c897ca6583e548a5424fc70bf54f99515a4d2bcf99e3469f33",
        "d2df0522128f09dd8e2c92b1e905c793d8f57a54c3da25861f10bf4ca613e384",
    ],
    [
        "badfd6dfaac359a5efbb7bcc4b59d538df9a04302e10c8bc1cbf1a0b3a5120ea",
        "17cda7cfad765f5623474d368ccca8af0007cd9f5e4c849f167a580b14aabdefaee7eef47cb0fca9767be1fda69419dfb927e9df07348b196691abaeb580b32d",
        "c42ba5f8430d7d2c83739338203819f090e8303ce9c8b02107c272bfa5376916",
        "1661ea86d608a1924ba30840cb0a65f13ae051e3aec9cf0f064efc0bc92f2154",
        "f2e86241c64d60f6649fbc6c5b7d17180b780a3f34355e64a85749949c45f150",
    ],
    [
        "ef58538b8d23f87732ea63b02b4fa0f4873360e2841928cd60dd4cee8cc0d4c9",
        "22a96188d032675c8ac850933c7aff1533b94c834adbb69c6115bad4692d8619f90b0cdf8a7b9c264029ac185b70b83f2801f2f4b3f70c593ea3aeeb613a7f1b",
        "6b080d6b84f095342092fa7a22423e58bd681397ad0ef00eac92bd254db4fa95",
        "d3ca5578500344b5896cffc4fd740c9311946b82951df155e6fd86a7966b43c6",
        "953f7f4e8c5b5049bdc771d1dffada0dd961477d1a2ae0988baa7ea6898d893f",
    ],
];

#[test]
fn the_construction_over_ml_kem_is_x_wing() {
    for [seed, random, public_digest, ciphertext_digest, shared] in X_WING {
        let key = DecapsulationKey::<XWing>::from_seed(&from_hex(seed)).unwrap();
        let public = key.encapsulation_key();
        let (ciphertext, sent) =
            public.encapsulate_with_rng(&mut Replay(&from_hex(random))).unwrap();
        assert_eq!(sha256_hex(public), public_digest);
        assert_eq!(sha256_hex(&ciphertext), ciphertext_digest);
        assert_eq!(to_hex(sent.as_bytes()), shared);
        assert_eq!(key.decapsulate(&ciphertext), sent);
    }
}

/// Takes FrodoKEM's secret, the curve's, the ciphertext's point, the key's, and the result.
fn check_combiner<P: Pair>(vector: [&str; 5]) {
    let [kem_shared, product, sent_point, key_point, expected] = vector.map(from_hex);
    let ending_in = |size: usize, point: &[u8]| [&std::vec![7; size - point.len()], point].concat();
    let ciphertext = ending_in(size_of::<P::Ciphertext>(), &sent_point);
    let public = ending_in(size_of::<P::PublicKey>(), &key_point);
    let mut shared = [0; 32];
    Hybrid::<P>::combine(
        from_bytes(&kem_shared),
        from_bytes(&product),
        from_bytes(&ciphertext),
        from_bytes(&public),
        &mut shared,
    );
    assert_eq!(shared, *expected, "{}", P::LABEL);
}

/// vectors/combiner-intermediates.txt in github.com/ligefeiBouncycastle/composite-frodokem-drafts at
/// 9b1a9c6.
#[test]
fn the_combiners_are_those_of_the_composite_draft() {
    check_combiner::<FrodoKem976ShakeX25519>([
        "8b27efb5cd93e69cfa34c85858d96275d421a66968940f48",
        "f53eb0fa218bd824b157ad6dba9c41787adc051babbabe1a14d1e977b1024e51",
        "a35504ebc2468943541240a58fae9ef9dbbd1b3a6ba3fdcf6d05e5ff68d2d771",
        "42b37d00e5c2e1d63c9432590b332a3596cf336d98f1b020090a32c0fc9a0936",
        "51a81bdd1c95e46638ceb1e699e27d5311ccdf21e4055ff55babf0016c98f258",
    ]);
    check_combiner::<FrodoKem1344ShakeX448>([
        "2d411b071b5f3937349de871279441d23bafec80a8ff07876460d12af768c707",
        "6ccbb35d5c86c587c5c40a564297665c3a21ccd1c16386958f05f608f25dc8687b2bc77352b7b810e7da1a56e69441b2c484b343c5dc6dd6",
        "4ec58e912f61ac1581a1656ff89f7e84a379955addb1382a136bec26bbc235ee95925378708f41312f72092bce954d0994c5cfccf782cb66",
        "70b93cc893639712b25e9c049a3a7c13ce77c75a30db708f7880b8141e3e85896ce0ac83af05e71634877ac64ce50f422b2e4345be0e154a",
        "ec191e53ae76c8c6671b8e8c803ca6e8e95b20c9da6e108327f62a3e92e48790",
    ]);
    check_combiner::<FrodoKem976AesX25519>([
        "2d8208e1462a5575bcb4ccd08edf4c6c0f1eb3e88ce6cbf1",
        "539c4cffb53c32b630eacffdf54d835b46a0eb3a0d7333561b6352f4fa0c391e",
        "f3792fd5908f775cf535b43633c7a73d054e81f9c6b32634a86dbc3ca1194d03",
        "06a5762997e36c726abba4225e740f99a223603caed439860b7d7f82674ccc57",
        "191a64fe8e75bda806f9fa7693731e8f334005dfd619b432a23b454f28dfd207",
    ]);
    check_combiner::<FrodoKem1344AesX448>([
        "2586affbe68da3eff28cd128b7c1ba4ab6918522d18c692a1998f323cdf8f76f",
        "a1da867a22f3ac829183d3adc52858e15c1c4f275d774ff2ced42d9c6e8e0543f5be0c3e6a333fa1f5e0230bb07cf5ec869cf6741e8c79d9",
        "bed84542443dd095ccafbdb5387742fefd75947b34e177b2ccfa3f999ec82a01eff67ec50eb460194c7a710a5978cb587dd8e0dc58a015f2",
        "aa3b184b85e489ac79644202bf1436a43e46e31b0de249a8cbb163d9a84b0034d5fbe0032fc2f6f0504164511f226bcd248f2a1321aaf4b8",
        "893d9b739da938f26ddbddfb5f161575114eb4f02adcd510722f59b606378fe8",
    ]);
}

/// The KEM's values in vectors/cms-example-authenveloped-frodokem976-shake-x25519.txt, from there too.
#[test]
fn a_whole_exchange_is_that_of_the_composite_draft() {
    type Raw = <FrodoKem976ShakeX25519 as Kem>::Scheme;
    let kem_seed = from_hex(&[
        "2ba64b904de67eefa18f9a8b3b96560cc95796cf02bfa800",
        "c0f5702a60d8779f3eb4c66637563d864c79f885d2211cdbfb9e717c967480e36bfdba5612eea3e2060a75312aab51aa",
        "3b3bb24252ca8d544b489b050fe34e5d",
    ].concat());
    let scalar = from_hex("86407feedd6781b64c5b8d5642ce1319428510fe3900de5a4dd5c638cfb6c761");
    let random = from_hex(&[
        "b70b68fe606db8d1cd3831a5bce81236519b10357d864df5",
        "6a119a492f59b5339781f7de909baca0abe504af334ccb3ca9faf68ded2b2c854393fe1197c9074d037cc9d52b6e7289",
        "e8f9a9b681a36369fa64546d9eb06efb8256064296e6d8831641a1143ddfc6fd",
    ].concat());

    let mut secret = Box::new(Zeroable::zeroed());
    let (mut public, mut ciphertext) = ([0; 15664], [0; 15824]);
    let [mut sent, mut received] = [[0; 32]; 2];
    Raw::expand_parts(from_bytes(&kem_seed), from_bytes(&scalar), &mut secret, &mut public);
    Raw::encapsulate(&mut Replay(&random), &public, &mut ciphertext, &mut sent).unwrap();
    Raw::decapsulate(&secret, &public, &ciphertext, &mut received);

    let found = [&public[15632..], &ciphertext[..32], &ciphertext[15792..], &sent].map(to_hex);
    let expected = [
        "4c3736372c5a844baf80a1f6926430c6e01dfbf893701662dcfdab361b0c5973",
        "85df3820d21b28340c06e030d15ede1d4d001bb28d0ff63e1ffda11f6c3f842b",
        "02f3a1e253128c99c7f7f7352c722cb326c6cfc6bb7fcdb6679fdd4b2fc33b35",
        "5871fb07bad7db0ae0d14143ee737ca442d41e234550ad7b34b7810bd36e0243",
    ];
    assert_eq!(found, expected);
    assert_eq!(received, sent);
}

/// No seed is known that gives such a scalar, so this curve refuses them all.
#[test]
fn a_seed_whose_scalar_is_refused_gives_no_key() {
    pub struct Refusing;

    impl super::curves::Curve for Refusing {
        type Scalar = [u8; 32];
        type Point = [u8; 32];
        type Product = [u8; 32];

        fn check_scalar(_: &[u8; 32]) -> Result<(), Flaw> {
            Err(Flaw::ScalarOutOfRange)
        }

        fn check_point(_: &[u8; 32]) -> Result<(), Flaw> {
            unreachable!()
        }

        fn multiply_base(_: &[u8; 32], _: &mut [u8; 32]) {
            unreachable!()
        }

        fn multiply(_: &[u8; 32], _: &[u8; 32], _: &mut [u8; 32]) {
            unreachable!()
        }
    }
    ml_kem_hybrid!(Set = "Refusing", 0: Raw(MlKem768, 1184, 1088), Refusing(32));

    let refusals = [
        DecapsulationKey::<Set>::from_seed(&[0; 32]),
        DecapsulationKey::from_expanded_bytes(&[0; 32]),
    ];
    for refusal in refusals {
        assert!(matches!(refusal, Err(Error::Invalid { flaw: Flaw::ScalarOutOfRange, .. })));
    }
    let generated = DecapsulationKey::<Set>::generate_with_rng(&mut Replay(&[0; 32]));
    assert_eq!(generated.err(), Some(Error::Random));
}

/// The key types read such a key as a seed, so nothing else reaches this part of the contract.
#[test]
fn an_expanded_key_is_imported_as_its_seed() {
    type Raw = <FrodoKem976AesX25519 as Kem>::Scheme;
    let key = DecapsulationKey::<FrodoKem976AesX25519>::from_seed(&[7; 32]).unwrap();
    let (mut secret, mut public) = Zeroable::zeroed();
    Raw::import(&[7; 32], &mut secret, &mut public).unwrap();
    assert_eq!(public, key.encapsulation_key().as_bytes());
}
