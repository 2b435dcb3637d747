//! Stored keys and ciphertexts: DER, PEM, encrypted files, certificates and serde, and the text of
//! their errors.
#![no_main]

use std::sync::LazyLock;

use frodo::pkcs8::der::asn1::{AnyRef, ObjectIdentifier};
use frodo::pkcs8::der::pem::encode_string;
use frodo::pkcs8::der::{Decode, Encode, Tag, TagNumber};
use frodo::pkcs8::pkcs5::pbes2::{Kdf, Parameters};
use frodo::pkcs8::pkcs5::scrypt;
use frodo::pkcs8::{
    AssociatedOid, EncodePrivateKey, EncodePublicKey, EncryptedPrivateKeyInfoRef, LineEnding,
    PrivateKeyInfoRef,
};
use frodo::{Ciphertext, DecapsulationKey, EncapsulationKey, FrodoKem976Aes};
use frodo_fuzz::{Case, Channel, Outcome};
use newhope::NewHope512Cca;
use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Visitor};

type PublicKey = EncapsulationKey<FrodoKem976Aes>;
type PrivateKey = DecapsulationKey<FrodoKem976Aes>;

const CASES: &[Case] = &[
    public_der,
    public_pem,
    private_der,
    private_pem,
    any_bytes,
    serde_public,
    serde_private,
    other_libraries,
    annotated_pem,
    escaped_pem,
    encrypted_der,
    encrypted_pem,
    certificate_der,
    certificate_pem,
];

const PASSPHRASE: &str = "right";

/// A key and its four files.
struct Files {
    key: PrivateKey,
    public_der: Vec<u8>,
    public_pem: String,
    private_der: Vec<u8>,
    private_pem: String,
}

static FILES: LazyLock<Files> = LazyLock::new(|| {
    let key = fixed_key::<FrodoKem976Aes>();
    Files {
        public_der: key.encapsulation_key().to_public_key_der().unwrap().into_vec(),
        public_pem: key.encapsulation_key().to_public_key_pem(LineEnding::LF).unwrap(),
        private_der: key.to_pkcs8_der().unwrap().as_bytes().to_vec(),
        private_pem: key.to_pkcs8_pem(LineEnding::LF).unwrap().to_string(),
        key,
    }
});

/// The private key as oqs-provider and as Botan write it.
static FOREIGN: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let (expanded, public) = (FILES.key.to_expanded_bytes(), FILES.key.encapsulation_key());
    let appended = value(Tag::OctetString, &[&expanded, public.as_bytes()]);
    let botan = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.25258.1.15.2");
    [(FrodoKem976Aes::OID, &appended[..]), (botan, &expanded[..])].map(|(oid, field)| {
        let algorithm = sequence(&[&oid.to_der().unwrap()]);
        sequence(&[&[2, 1, 0], &algorithm, &value(Tag::OctetString, &[field])])
    })
});

/// The private key under each way to derive a key and each mode of AES, at the least cost.
static ENCRYPTED: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let costs = scrypt::Params::new(1, 1, 1).unwrap();
    [
        Parameters::generate_pbkdf2_sha256_aes128cbc(1, b"s", [0; 16]),
        Parameters::generate_scrypt_aes256cbc(costs, b"s", [0; 16]),
        Parameters::scrypt_aes256gcm(costs, b"s", [0; 12]),
    ]
    .map(|scheme| {
        let info = PrivateKeyInfoRef::from_der(&FILES.private_der).unwrap();
        info.encrypt_with_params(scheme.unwrap(), PASSPHRASE).unwrap().as_bytes().to_vec()
    })
});

/// A certificate for the public key, with names and an extension, and a signature of zeros.
static CERTIFICATE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let oid = |text| ObjectIdentifier::new_unwrap(text).to_der().unwrap();
    let field = |number, part: &[u8]| {
        value(Tag::ContextSpecific { constructed: true, number: TagNumber(number) }, &[part])
    };
    let signer = sequence(&[&oid("1.3.101.112")]);
    let common_name = sequence(&[&oid("2.5.4.3"), &value(Tag::Utf8String, &[b"a"])]);
    let name = sequence(&[&value(Tag::Set, &[&common_name])]);
    let time = value(Tag::UtcTime, &[b"260101000000Z"]);
    let usage = sequence(&[&oid("2.5.29.15"), &value(Tag::OctetString, &[&[3, 2, 5, 0x20]])]);
    let (version, extensions) = (field(0, &[2, 1, 2]), field(3, &sequence(&[&usage])));
    let head =
        [version, vec![2, 1, 1], signer.clone(), name.clone(), sequence(&[&time, &time]), name];
    let body = sequence(&[&head.concat(), &FILES.public_der, &extensions]);
    sequence(&[&body, &signer, &value(Tag::BitString, &[&[0; 2]])])
});

fn value(tag: Tag, parts: &[&[u8]]) -> Vec<u8> {
    AnyRef::new(tag, &parts.concat()).unwrap().to_der().unwrap()
}

fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    value(Tag::Sequence, parts)
}

fn block(label: &str, der: &[u8]) -> String {
    encode_string(label, LineEnding::LF, der).unwrap()
}

/// serde is written once for all sets. This one is quick, and its public keys can be malformed.
static SMALL_KEY: LazyLock<DecapsulationKey<NewHope512Cca>> = LazyLock::new(fixed_key);

fn fixed_key<K: frodo::CcaSecure>() -> DecapsulationKey<K> {
    DecapsulationKey::from_seed(&vec![7; K::SEED_SIZE]).unwrap()
}

fn explained<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(error.to_string(), "")).ok()
}

fn public_der(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, &FILES.public_der);
    let key = explained(PublicKey::from_public_key_der(&file))?;
    // Under Botan's identifier the file is longer, and is not what we write.
    assert!(file.ends_with(key.as_bytes()));
    assert!(
        file.len() != FILES.public_der.len() || key.to_public_key_der().unwrap().as_bytes() == file
    );
    Some(file)
}

fn public_pem(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, FILES.public_pem.as_bytes());
    let key = explained(PublicKey::from_public_key_pem(&file))?;
    let again = key.to_public_key_pem(LineEnding::CRLF).unwrap();
    assert_eq!(PublicKey::from_public_key_pem(again).unwrap(), key);
    Some(file)
}

fn private_der(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, &FILES.private_der);
    let expanded = explained(PrivateKey::from_pkcs8_der(&file))?.to_expanded_bytes();
    assert!(file.windows(expanded.len()).any(|window| window == expanded.as_bytes()));
    Some(file)
}

fn private_pem(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, FILES.private_pem.as_bytes());
    same_key(PrivateKey::from_pkcs8_pem(file))
}

/// The public key is checked against its hash, so no edit can replace it.
fn same_key(read: Result<PrivateKey, frodo::KeyFileError>) -> Outcome {
    assert_eq!(explained(read)?.encapsulation_key(), FILES.key.encapsulation_key());
    Some(Vec::new())
}

fn other_libraries(channel: &mut Channel<'_>) -> Outcome {
    let file = &FOREIGN[usize::from(channel.seed()) % FOREIGN.len()];
    same_key(PrivateKey::from_pkcs8_der(&channel.carry(0, 1, file)))
}

/// Any short text above and below a key leaves it readable, unless that text is a block itself.
fn annotated_pem(channel: &mut Channel<'_>) -> Outcome {
    let note =
        channel.carry(0, 1, b"# From -----BEGIN PUBLIC KEY----- to -----END PUBLIC KEY-----");
    let note = &note[..note.len().min(127)];
    let file = [note, b"\n", FILES.public_pem.as_bytes(), note].concat();
    match PublicKey::from_public_key_pem(file) {
        Ok(key) => assert_eq!(&key, FILES.key.encapsulation_key()),
        Err(error) => assert_eq!(error, frodo::KeyFileError::SeveralKeys),
    }
    Some(Vec::new())
}

fn escaped_pem(channel: &mut Channel<'_>) -> Outcome {
    static ESCAPED: LazyLock<String> = LazyLock::new(|| {
        FILES.private_pem.replace('\n', r"\r\\n").replace('/', r"\/").replace('+', r"\u002B")
    });
    same_key(PrivateKey::from_pkcs8_pem(channel.carry(0, 1, ESCAPED.as_bytes())))
}

/// Whether a file's costs are within the reader's limits, or near them, but too high to fuzz with.
fn is_slow(der: &[u8]) -> bool {
    let Ok(info) = EncryptedPrivateKeyInfoRef::from_der(der) else { return false };
    let work = match info.encryption_algorithm.pbes2().map(|scheme| &scheme.kdf) {
        Some(Kdf::Pbkdf2(costs)) => costs.iteration_count.into(),
        Some(Kdf::Scrypt(costs)) => {
            let blocks = u64::from(costs.block_size) * u64::from(costs.parallelization);
            costs.cost_parameter.saturating_mul(blocks)
        }
        _ => 0,
    };
    (1 << 10..=1 << 24).contains(&work)
}

/// Edits the algorithm's parameters or the ciphertext, so that each is within an edit's reach.
fn encrypted_der(channel: &mut Channel<'_>) -> Outcome {
    let file = &ENCRYPTED[usize::from(channel.seed()) % ENCRYPTED.len()];
    let fields = Vec::<AnyRef>::from_der(file).unwrap();
    let [algorithm, ciphertext] = [0, 1].map(|index| {
        let field = fields[usize::from(index)];
        channel.carry(index, 2, field.value())
    });
    let file = sequence(&[&sequence(&[&algorithm]), &value(Tag::OctetString, &[&ciphertext])]);
    (!is_slow(&file)).then(|| same_key(PrivateKey::from_pkcs8_encrypted_der(&file, PASSPHRASE)))?
}

/// Edits the text or the passphrase. The first lines, which hold the costs, stay as they are.
fn encrypted_pem(channel: &mut Channel<'_>) -> Outcome {
    static PEM: LazyLock<String> = LazyLock::new(|| block("ENCRYPTED PRIVATE KEY", &ENCRYPTED[1]));
    let (head, tail) = PEM.as_bytes().split_at(200);
    let file = [head, &channel.carry(0, 2, tail)].concat();
    same_key(PrivateKey::from_pkcs8_encrypted_pem(file, channel.carry(1, 2, PASSPHRASE.as_bytes())))
}

fn certificate_der(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, &CERTIFICATE);
    let key = explained(PublicKey::from_certificate_der(&file))?;
    assert!(file.windows(key.as_bytes().len()).any(|window| window == key.as_bytes()));
    Some(file)
}

/// A chain of two, of which the second is no certificate for a key of ours.
fn certificate_pem(channel: &mut Channel<'_>) -> Outcome {
    static CHAIN: LazyLock<String> = LazyLock::new(|| {
        block("CERTIFICATE", &CERTIFICATE) + &block("CERTIFICATE", &[0x30, 4, 0x30, 0, 0x30, 0])
    });
    let file = channel.carry(0, 1, CHAIN.as_bytes());
    let key = explained(PublicKey::from_certificate_pem(&file))?;
    assert!(!channel.is_intact() || &key == FILES.key.encapsulation_key());
    Some(file)
}

/// Files of any structure, which are too short to hold a key.
fn any_bytes(channel: &mut Channel<'_>) -> Outcome {
    let file = &channel.script()[..channel.script().len().min(4096)];
    assert!(explained(PublicKey::from_public_key_der(file)).is_none());
    assert!(explained(PublicKey::from_public_key_pem(file)).is_none());
    assert!(explained(PrivateKey::from_pkcs8_der(file)).is_none());
    assert!(explained(PrivateKey::from_pkcs8_pem(file)).is_none());
    assert!(explained(PublicKey::from_certificate_der(file)).is_none());
    assert!(explained(PublicKey::from_certificate_pem(file)).is_none());
    if !is_slow(file) {
        assert!(explained(PrivateKey::from_pkcs8_encrypted_der(file, PASSPHRASE)).is_none());
    }
    Some(Vec::new())
}

/// What a text or a binary format hands over once it has read a string.
enum Field<'a> {
    Text(&'a str),
    Binary(&'a [u8]),
    /// Bytes that serde kept for a tagged enum, and hands over as if from a text format.
    Replayed(&'a [u8]),
}

impl<'de> Deserializer<'de> for Field<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Text(text) => visitor.visit_str(text),
            Self::Binary(bytes) | Self::Replayed(bytes) => visitor.visit_bytes(bytes),
        }
    }

    fn is_human_readable(&self) -> bool {
        !matches!(self, Self::Binary(_))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// Loads message `index` of two, in the form that the seed chooses. The result must hold exactly the
/// bytes that arrived.
fn load<T: DeserializeOwned>(
    channel: &mut Channel<'_>,
    index: u8,
    stored: &[u8],
    bytes_of: impl Fn(&T) -> Vec<u8>,
) -> Outcome {
    let hex = |bytes: &[u8]| -> String {
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
    };
    if channel.seed().is_multiple_of(2) {
        let text = String::from_utf8(channel.carry(index, 2, hex(stored).as_bytes())).ok()?;
        let value = explained(T::deserialize(Field::Text(&text)))?;
        assert!(hex(&bytes_of(&value)).eq_ignore_ascii_case(&text));
    } else {
        let bytes = channel.carry(index, 2, stored);
        let field = if channel.seed() % 4 == 1 { Field::Binary } else { Field::Replayed };
        assert_eq!(bytes_of(&explained(T::deserialize(field(&bytes)))?), bytes);
    }
    Some(Vec::new())
}

fn serde_public(channel: &mut Channel<'_>) -> Outcome {
    let public = SMALL_KEY.encapsulation_key();
    let (ciphertext, _) = public.encapsulate_with_rng(&mut channel.rng()).unwrap();
    load(channel, 0, public.as_bytes(), |key: &EncapsulationKey<NewHope512Cca>| {
        key.as_bytes().to_vec()
    })?;
    load(channel, 1, ciphertext.as_bytes(), |ciphertext: &Ciphertext<NewHope512Cca>| {
        ciphertext.as_bytes().to_vec()
    })
}

fn serde_private(channel: &mut Channel<'_>) -> Outcome {
    let bytes_of = |key: &DecapsulationKey<NewHope512Cca>| {
        key.seed().map_or_else(|| key.to_expanded_bytes().to_vec(), <[u8]>::to_vec)
    };
    load(channel, 0, SMALL_KEY.seed().unwrap(), bytes_of)?;
    load(channel, 1, &SMALL_KEY.to_expanded_bytes(), bytes_of)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    frodo_fuzz::run(CASES, input);
});
