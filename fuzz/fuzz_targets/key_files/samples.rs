//! One key in each kind of file.

use std::sync::LazyLock;

use frodo::pkcs8::der::asn1::{AnyRef, ObjectIdentifier};
use frodo::pkcs8::der::pem::encode_string;
use frodo::pkcs8::der::{Decode, Encode, Tag, TagNumber};
use frodo::pkcs8::pkcs5::pbes2::Parameters;
use frodo::pkcs8::pkcs5::scrypt;
use frodo::pkcs8::{
    AssociatedOid, EncodePrivateKey, EncodePublicKey, LineEnding, PrivateKeyInfoRef,
};
use frodo::{DecapsulationKey, EncapsulationKey, FrodoKem976Aes};

pub type PublicKey = EncapsulationKey<FrodoKem976Aes>;
pub type PrivateKey = DecapsulationKey<FrodoKem976Aes>;

pub const PASSPHRASE: &str = "right";

/// A key and its four files.
pub struct Files {
    pub key: PrivateKey,
    pub public_der: Vec<u8>,
    pub public_pem: String,
    pub private_der: Vec<u8>,
    pub private_pem: String,
}

pub static FILES: LazyLock<Files> = LazyLock::new(|| {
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
pub static FOREIGN: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let (expanded, public) = (FILES.key.to_expanded_bytes(), FILES.key.encapsulation_key());
    let appended = value(Tag::OctetString, &[&expanded, public.as_bytes()]);
    let botan = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.25258.1.15.2");
    [(FrodoKem976Aes::OID, &appended[..]), (botan, &expanded[..])].map(|(oid, field)| {
        let algorithm = sequence(&[&oid.to_der().unwrap()]);
        sequence(&[&[2, 1, 0], &algorithm, &value(Tag::OctetString, &[field])])
    })
});

/// The private key under each way to derive a key and with the longest salt, at the least cost.
pub static ENCRYPTED: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let costs = scrypt::Params::new(1, 1, 1).unwrap();
    [
        Parameters::generate_pbkdf2_sha256_aes128cbc(1, b"s", [0; 16]),
        Parameters::generate_scrypt_aes256cbc(costs, b"s", [0; 16]),
        Parameters::generate_pbkdf2_sha256_aes256cbc(1, &[7; 32], [0; 16]),
    ]
    .map(|scheme| {
        let info = PrivateKeyInfoRef::from_der(&FILES.private_der).unwrap();
        info.encrypt_with_params(scheme.unwrap(), PASSPHRASE).unwrap().as_bytes().to_vec()
    })
});

pub static CERTIFICATE: LazyLock<Vec<u8>> = LazyLock::new(|| certificate(&FILES.public_der));

/// A certificate for a key of another algorithm.
pub static ISSUER: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let algorithm = sequence(&[&ED25519.to_der().unwrap()]);
    certificate(&sequence(&[&algorithm, &value(Tag::BitString, &[&[0; 33]])]))
});

const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");

/// A certificate with names and an extension, and a signature of zeros.
fn certificate(public_der: &[u8]) -> Vec<u8> {
    let oid = |text| ObjectIdentifier::new_unwrap(text).to_der().unwrap();
    let field = |number, part: &[u8]| {
        value(Tag::ContextSpecific { constructed: true, number: TagNumber(number) }, &[part])
    };
    let signer = sequence(&[&ED25519.to_der().unwrap()]);
    let common_name = sequence(&[&oid("2.5.4.3"), &value(Tag::Utf8String, &[b"a"])]);
    let name = sequence(&[&value(Tag::Set, &[&common_name])]);
    let time = value(Tag::UtcTime, &[b"260101000000Z"]);
    let usage = sequence(&[&oid("2.5.29.15"), &value(Tag::OctetString, &[&[3, 2, 5, 0x20]])]);
    let (version, extensions) = (field(0, &[2, 1, 2]), field(3, &sequence(&[&usage])));
    let head =
        [version, vec![2, 1, 1], signer.clone(), name.clone(), sequence(&[&time, &time]), name];
    let body = sequence(&[&head.concat(), public_der, &extensions]);
    sequence(&[&body, &signer, &value(Tag::BitString, &[&[0; 2]])])
}

pub fn value(tag: Tag, parts: &[&[u8]]) -> Vec<u8> {
    AnyRef::new(tag, &parts.concat()).unwrap().to_der().unwrap()
}

pub fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    value(Tag::Sequence, parts)
}

pub fn block(label: &str, der: &[u8]) -> String {
    encode_string(label, LineEnding::LF, der).unwrap()
}

pub fn fixed_key<K: frodo::CcaSecure>() -> DecapsulationKey<K> {
    DecapsulationKey::from_seed(&vec![7; K::SEED_SIZE]).unwrap()
}
