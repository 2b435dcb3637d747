//! The authenticated exchanges, their keys and files, and BLISS. No changed message may be accepted.
#![no_main]

use std::sync::LazyLock;

use ake::internal::SignatureOperations;
use ake::signature::{Bliss128, Bliss192, MlDsa65, SignatureScheme, SigningKey, VerifyingKey};
use ake::zzdsd::{OnePass, OnePass81, TwoPass, TwoPass100};
use ake::{FsxyNewHope, NewHope, Parties, Peikert, PeikertNewHope, UnconfirmedKey};
use ake::{fsxy, peikert, zzdsd};
use chacha20::ChaCha20Rng;
use frodo_fuzz::{Case, Channel, Outcome, explained};
use lattice_core::rand_core::SeedableRng;
use newhope::NewHope1024Cca;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{Encode, pem};
use pkcs8::pkcs5::pbes2::Parameters;
use pkcs8::{EncryptedPrivateKeyInfoRef, LineEnding};

const PARTIES: Parties<'_> = Parties::new(b"alice", b"bob");

/// Alice's and Bob's long-term keys, made once because that costs more than an exchange.
macro_rules! keys {
    ($key:ty) => {{
        static KEYS: LazyLock<[$key; 2]> = LazyLock::new(|| {
            [0, 1].map(|seed| {
                <$key>::generate_with_rng(&mut ChaCha20Rng::from_seed([seed; 32])).unwrap()
            })
        });
        &KEYS
    }};
}

/// A case for the two files of a key. Each has a check, so whatever loads is the key that was saved.
macro_rules! files {
    ($private:ty, $public:ty, $public_of:ident) => {
        |channel| {
            let [key, _]: &[_; 2] = keys!($private);
            let file = channel.carry(0, 2, key.to_pem().as_bytes());
            assert_eq!(*explained(<$private>::from_pem(file))?.to_bytes(), *key.to_bytes());
            let file = channel.carry(1, 2, key.$public_of().to_pem().as_bytes());
            let public = explained(<$public>::from_pem(&file))?;
            assert_eq!(public.as_bytes(), key.$public_of().as_bytes());
            Some(file)
        }
    };
}

/// Every protocol and signature scheme.
const CASES: &[Case] = &[
    fsxy,
    |channel| peikert::<MlDsa65>(channel, keys!(SigningKey<MlDsa65>)),
    |channel| peikert::<Bliss128>(channel, keys!(SigningKey<Bliss128>)),
    two_pass,
    one_pass,
    |channel| BLISS_128.verify(channel),
    |channel| BLISS_192.verify(channel),
    fsxy_from_a_seed,
    peikert_with_long_names,
    seeds,
    stored_key,
    files!(fsxy::SecretKey, fsxy::PublicKey, public_key),
    files!(SigningKey, VerifyingKey, verifying_key),
    files!(SigningKey<Bliss128>, VerifyingKey<Bliss128>, verifying_key),
    files!(zzdsd::SecretKey<OnePass81>, zzdsd::PublicKey<OnePass81>, public_key),
    encrypted_file,
    fsxy_without_a_seed,
];

/// Sends the tag, which is the last of `count` messages.
fn confirm(channel: &mut Channel<'_>, count: u8, [own, peer]: [UnconfirmedKey; 2]) -> Outcome {
    assert_eq!(own == peer, channel.is_intact());
    let keys = [&own.as_bytes()[..], &peer.as_bytes()[..]].concat();
    let tag = channel.carry(count - 1, count, own.tag().as_bytes());
    assert_eq!(peer.confirm(&tag).is_ok(), channel.is_intact());
    Some(keys)
}

fn fsxy(channel: &mut Channel<'_>) -> Outcome {
    let rng = &mut channel.rng();
    let [alice, bob]: &[_; 2] = keys!(fsxy::SecretKey<NewHope1024Cca>);
    let public = channel.carry(0, 4, bob.public_key().as_bytes());
    let public = explained(fsxy::PublicKey::from_bytes(&public))?;
    let (initiator, hello) = explained(FsxyNewHope::start_with_rng(alice, &public, &PARTIES, rng))?;
    let hello = channel.carry(1, 4, hello.as_bytes());
    let (at_bob, reply) =
        explained(FsxyNewHope::respond_with_rng(bob, alice.public_key(), &PARTIES, &hello, rng))?;
    let at_alice = explained(initiator.finish(alice, &channel.carry(2, 4, reply.as_bytes())))?;
    confirm(channel, 4, [at_alice, at_bob])
}

fn peikert<S: SignatureScheme>(channel: &mut Channel<'_>, keys: &[SigningKey<S>; 2]) -> Outcome {
    let rng = &mut channel.rng();
    let alice = peikert::Credentials::new(b"alice", &keys[0]).unwrap();
    let bob = peikert::Credentials::new(b"bob", &keys[1]).unwrap();
    let public = channel.carry(0, 4, keys[1].verifying_key().as_bytes());
    let public = explained(VerifyingKey::<S>::from_bytes(&public))?;

    let (initiator, hello) = Peikert::<NewHope, S>::start_with_rng(b"", rng).unwrap();
    let hello = channel.carry(1, 4, hello.as_bytes());
    let (responder, reply) =
        explained(Peikert::<NewHope, S>::respond_with_rng(&bob, b"", &hello, rng))?;
    let reply = channel.carry(2, 4, reply.as_bytes());
    let (at_alice, proof) = explained(initiator.finish(&alice, b"bob", &public, &reply))?;
    assert!(channel.is_intact());
    let proof = channel.carry(3, 4, proof.as_bytes());
    // Trusting every name leaves a changed one to the protocol's own checks.
    let at_bob = explained(responder.finish(&proof, |_| Some(keys[0].verifying_key())))?;
    assert!(channel.is_intact() && at_alice.key() == at_bob.key());
    Some(at_bob.key().as_bytes().to_vec())
}

/// With Alice's key loaded from its bare seed.
fn fsxy_from_a_seed(channel: &mut Channel<'_>) -> Outcome {
    let rng = &mut channel.rng();
    let [enrolled, bob]: &[_; 2] = keys!(fsxy::SecretKey<NewHope1024Cca>);
    let enrolled_seed = enrolled.raw_seed().unwrap();
    let seed = channel.carry(0, 4, enrolled_seed);
    let alice = explained(fsxy::SecretKey::from_bytes(&seed))?;
    let public = channel.carry(1, 4, enrolled.public_key().as_bytes());
    let public = explained(fsxy::PublicKey::from_bytes(&public))?;

    let (initiator, hello) =
        FsxyNewHope::start_with_rng(&alice, bob.public_key(), &PARTIES, rng).unwrap();
    let hello = channel.carry(2, 4, hello.as_bytes());
    let (at_bob, reply) =
        explained(FsxyNewHope::respond_with_rng(bob, &public, &PARTIES, &hello, rng))?;
    let at_alice = explained(initiator.finish(&alice, &channel.carry(3, 4, reply.as_bytes())))?;
    // The seed's second half serves only to reject ciphertexts, so the key pair stays the same.
    let is_still_hers = seed != enrolled_seed && seed[..32] == enrolled_seed[..32];
    assert_eq!(at_alice == at_bob, channel.is_intact() || is_still_hers);
    Some(at_alice.as_bytes().to_vec())
}

/// With identities as long as the seed says, and a store that knows no others.
fn peikert_with_long_names(channel: &mut Channel<'_>) -> Outcome {
    let rng = &mut channel.rng();
    let keys: &[_; 2] = keys!(SigningKey<MlDsa65>);
    let names = [b'a', b'b'].map(|letter| vec![letter; channel.seed().into()]);
    let [alice, bob] = [0, 1].map(|i| peikert::Credentials::new(&names[i], &keys[i]).unwrap());
    let trust = |name: &[u8]| (name == names[0]).then(|| keys[0].verifying_key());

    let (initiator, hello) = PeikertNewHope::start_with_rng(b"", rng).unwrap();
    let hello = channel.carry(0, 3, hello.as_bytes());
    let (responder, reply) = explained(PeikertNewHope::respond_with_rng(&bob, b"", &hello, rng))?;
    let reply = channel.carry(1, 3, reply.as_bytes());
    let (at_alice, proof) =
        explained(initiator.finish(&alice, &names[1], &keys[1].verifying_key(), &reply))?;
    assert!(channel.is_intact() && at_alice.peer() == names[1]);
    let at_bob = explained(responder.finish(&channel.carry(2, 3, proof.as_bytes()), trust))?;
    assert!(channel.is_intact() && at_alice.key() == at_bob.key());
    Some(at_bob.key().as_bytes().to_vec())
}

fn two_pass(channel: &mut Channel<'_>) -> Outcome {
    type Protocol = TwoPass<TwoPass100>;
    let rng = &mut channel.rng();
    let [alice, bob]: &[_; 2] = keys!(zzdsd::SecretKey<TwoPass100>);
    let (initiator, hello) =
        explained(Protocol::start_with_rng(alice, bob.public_key(), &PARTIES, rng))?;
    let public = channel.carry(0, 4, alice.public_key().as_bytes());
    let public = explained(zzdsd::PublicKey::from_bytes(&public))?;
    let hello = channel.carry(1, 4, hello.as_bytes());
    let (at_bob, reply) =
        explained(Protocol::respond_with_rng(bob, &public, &PARTIES, &hello, rng))?;
    let at_alice = explained(initiator.finish(&channel.carry(2, 4, reply.as_bytes())))?;
    confirm(channel, 4, [at_alice, at_bob])
}

fn one_pass(channel: &mut Channel<'_>) -> Outcome {
    type Protocol = OnePass<OnePass81>;
    let rng = &mut channel.rng();
    let [alice, bob]: &[_; 2] = keys!(zzdsd::SecretKey<OnePass81>);
    let (at_alice, message) =
        explained(Protocol::send_with_rng(alice, bob.public_key(), &PARTIES, rng))?;
    let message = channel.carry(0, 2, message.as_bytes());
    let at_bob =
        explained(Protocol::receive_with_rng(bob, alice.public_key(), &PARTIES, &message, rng))?;
    confirm(channel, 2, [at_alice, at_bob])
}

/// A long-term key loads from any seed of the right length, and gives it back.
fn seeds(channel: &mut Channel<'_>) -> Outcome {
    let seed = channel.carry(0, 1, &[channel.seed(); 32]);
    let loaded = match channel.seed() % 3 {
        0 => SigningKey::<MlDsa65>::from_seed(&seed).map(|key| key.raw_seed().to_vec()),
        1 => SigningKey::<Bliss128>::from_seed(&seed).map(|key| key.raw_seed().to_vec()),
        _ => zzdsd::SecretKey::<OnePass81>::from_seed(&seed).map(|key| key.raw_seed().to_vec()),
    };
    assert_eq!(explained(loaded), (seed.len() == 32).then(|| seed.clone()));
    Some(seed)
}

/// Only the bytes that were stored load, unless the edits have made a bare seed of them.
fn stored_key(channel: &mut Channel<'_>) -> Outcome {
    let [key, _]: &[_; 2] = keys!(SigningKey<MlDsa65>);
    let bytes = channel.carry(0, 1, &key.to_bytes());
    let loaded = explained(SigningKey::<MlDsa65>::from_bytes(&bytes))?;
    assert_eq!(loaded.raw_seed(), if channel.is_intact() { key.raw_seed() } else { &bytes });
    Some(bytes)
}

/// Edits the stored key before it is encrypted, or the passphrase. The costs stay low.
fn encrypted_file(channel: &mut Channel<'_>) -> Outcome {
    let [key, _]: &[_; 2] = keys!(SigningKey<MlDsa65>);
    let scheme = Parameters::generate_pbkdf2_sha256_aes256cbc(1, b"salt", [0; 16]).unwrap();
    let encrypted = scheme.encrypt("right", &channel.carry(0, 2, &key.to_bytes())).unwrap();
    let container = EncryptedPrivateKeyInfoRef {
        encryption_algorithm: scheme.into(),
        encrypted_data: OctetStringRef::new(&encrypted).unwrap(),
    };
    let der = container.to_der().unwrap();
    let file = pem::encode_string("ENCRYPTED FRODO PRIVATE KEY", LineEnding::LF, &der).unwrap();
    let loaded = explained(<SigningKey>::from_encrypted_pem(file, channel.carry(1, 2, b"right")))?;
    assert_eq!(loaded.raw_seed(), key.raw_seed());
    Some(der)
}

/// With Alice's key loaded from its expanded form. Any that loads must serve its own public key.
fn fsxy_without_a_seed(channel: &mut Channel<'_>) -> Outcome {
    let rng = &mut channel.rng();
    let [enrolled, bob]: &[_; 2] = keys!(fsxy::SecretKey<NewHope1024Cca>);
    let expanded = channel.carry(0, 1, &enrolled.decapsulation_key().to_expanded_bytes());
    let alice = explained(fsxy::SecretKey::from_bytes(&expanded))?;
    let (initiator, hello) =
        FsxyNewHope::start_with_rng(&alice, bob.public_key(), &PARTIES, rng).unwrap();
    let (at_bob, reply) =
        FsxyNewHope::respond_with_rng(bob, alice.public_key(), &PARTIES, hello.as_bytes(), rng)
            .unwrap();
    assert_eq!(initiator.finish(&alice, reply.as_bytes()).unwrap(), at_bob);
    Some(at_bob.as_bytes().to_vec())
}

static BLISS_128: LazyLock<Signed<Bliss128>> = LazyLock::new(Signed::new);
static BLISS_192: LazyLock<Signed<Bliss192>> = LazyLock::new(Signed::new);

/// A public key, and a signature under it.
struct Signed<S: SignatureScheme>(
    <S::Scheme as SignatureOperations>::PublicKey,
    <S::Scheme as SignatureOperations>::Signature,
);

impl<S: SignatureScheme> Signed<S> {
    fn new() -> Self {
        let signer = S::Scheme::signer(&[7; 32]);
        Self(
            S::Scheme::public_key(&signer),
            S::Scheme::sign(&signer, b"", b"message", &[0; 32]).unwrap(),
        )
    }

    fn verify(&self, channel: &mut Channel<'_>) -> Outcome {
        let (bytes, mut public) = (channel.carry(0, 2, self.0.as_ref()), self.0);
        VerifyingKey::<S>::from_bytes(&bytes).ok()?;
        public.as_mut().copy_from_slice(&bytes);
        let signature = channel.carry(1, 2, self.1.as_ref());
        let is_accepted =
            S::Scheme::verify(&S::Scheme::verifier(&public), b"", b"message", &signature);
        assert_eq!(is_accepted, channel.is_intact());
        Some(signature)
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| frodo_fuzz::run_and_compare(CASES, input));
