//! Files of a structure that edits would not reach, each given to every reader.

use std::sync::LazyLock;

use frodo::pkcs8::der::{Encode, Tag, TagNumber};
use frodo::pkcs8::pkcs5::EncryptionScheme;
use frodo::pkcs8::pkcs5::pbes2::{Kdf, Parameters, Pbkdf2Params, Pbkdf2Prf};
use frodo::pkcs8::{AssociatedOid, DecodePrivateKey, DecodePublicKey};
use frodo::pkcs8::{EncryptedPrivateKeyInfoRef, ObjectIdentifier};
use frodo::{FrodoKem976Aes, FrodoKem976Shake, KeyFileError};
use frodo_fuzz::{Channel, Outcome, choose, explained};

use crate::edited::is_slow;
use crate::samples::{CERTIFICATE, ENCRYPTED, FILES, PASSPHRASE};
use crate::samples::{PrivateKey, PublicKey, block, sequence, value};

/// One byte more than a reader takes.
const TOO_LARGE: usize = (1 << 20) + 1;

fn private(read: Result<PrivateKey, KeyFileError>) -> Option<PublicKey> {
    explained(read).map(|key| key.encapsulation_key().clone())
}

/// The public key in a DER file. At most one reader takes it, and `pkcs8`'s traits agree with ours.
fn read_der(der: &[u8]) -> Option<PublicKey> {
    let keys = [
        explained(PublicKey::from_public_key_der(der)),
        private(PrivateKey::from_pkcs8_der(der)),
        explained(PublicKey::from_certificate_der(der)),
        (!is_slow(der))
            .then_some(der)
            .and_then(|der| private(PrivateKey::from_encrypted_der(der, PASSPHRASE))),
    ];
    assert_eq!(explained(DecodePublicKey::from_public_key_der(der)), keys[0]);
    let by_trait = explained(<PrivateKey as DecodePrivateKey>::from_pkcs8_der(der));
    assert_eq!(by_trait.as_ref().map(PrivateKey::encapsulation_key), keys[1].as_ref());
    assert!(keys.iter().flatten().count() <= 1);
    keys.into_iter().flatten().next()
}

/// The public keys in a PEM file, which may hold one block of each kind.
fn read_pem(pem: &[u8]) -> Vec<PublicKey> {
    let keys = [
        explained(PublicKey::from_public_key_pem(pem)),
        private(PrivateKey::from_pkcs8_pem(pem)),
        explained(PublicKey::from_certificate_pem(pem)),
        private(PrivateKey::from_encrypted_pem(pem, PASSPHRASE)),
    ];
    keys.into_iter().flatten().collect()
}

/// Files too short to hold a key, and for one seed too long.
pub fn any_bytes(channel: &mut Channel<'_>) -> Outcome {
    let mut file = channel.script().to_vec();
    file.resize(if channel.seed() == u8::MAX { TOO_LARGE } else { file.len().min(4096) }, 0);
    assert!(read_der(&file).is_none() && read_pem(&file).is_empty());
    Some(Vec::new())
}

pub fn any_kind(channel: &mut Channel<'_>) -> Outcome {
    let files = [&FILES.public_der[..], &FILES.private_der, &CERTIFICATE, &ENCRYPTED[0]];
    let key = read_der(&channel.carry(0, 1, choose(&files, channel.seed())))?;
    assert!(&key == FILES.key.encapsulation_key() || !channel.is_intact());
    Some(Vec::new())
}

/// Sound files that no reader takes: another set's key, ML-KEM's `seed` form, the wrong hash for PBKDF2,
/// and a derived key whose length is not the cipher's.
pub fn unsupported(channel: &mut Channel<'_>) -> Outcome {
    let private = |oid: ObjectIdentifier, field: &[u8]| {
        let algorithm = sequence(&[&oid.to_der().unwrap()]);
        sequence(&[&[2, 1, 0], &algorithm, &value(Tag::OctetString, &[field])])
    };
    let encrypted = |change: fn(&mut Pbkdf2Params)| {
        let mut info = EncryptedPrivateKeyInfoRef::try_from(&ENCRYPTED[0][..]).unwrap();
        if let EncryptionScheme::Pbes2(Parameters { kdf: Kdf::Pbkdf2(costs), .. }) =
            &mut info.encryption_algorithm
        {
            change(costs);
        }
        info.to_der().unwrap()
    };
    let files = [
        &private(FrodoKem976Shake::OID, &[4, 1, 0]),
        &private(FrodoKem976Aes::OID, &[0x80, 1, 0]),
        &encrypted(|costs| costs.prf = Pbkdf2Prf::HmacWithSha1),
        &encrypted(|costs| costs.key_length = Some(17)),
    ];
    let file: &Vec<u8> = choose(&files, channel.seed());
    assert!(read_der(&channel.carry(0, 1, file)).is_none() || !channel.is_intact());
    Some(Vec::new())
}

/// Edits a field of a version 2 private key, and mends the lengths around it.
pub fn private_fields(channel: &mut Channel<'_>) -> Outcome {
    let ours = FILES.key.encapsulation_key();
    let null_or_nothing = &[5, 0][..2 * usize::from(channel.seed() == u8::MAX)];
    let algorithm = [&FrodoKem976Aes::OID.to_der().unwrap(), null_or_nothing].concat();
    let algorithm = channel.carry(0, 3, &algorithm);
    let inner = channel.carry(1, 3, &value(Tag::OctetString, &[&FILES.key.to_expanded_bytes()]));
    let repeated = channel.carry(2, 3, &[&[0], ours.as_bytes()].concat());
    let key = read_der(&sequence(&[
        &[2, 1, 1],
        &sequence(&[&algorithm]),
        &value(Tag::OctetString, &[&inner]),
        &value(Tag::ContextSpecific { constructed: false, number: TagNumber(1) }, &[&repeated]),
    ]));
    assert!(key.as_ref().is_none_or(|key| key == ours));
    (key.is_some() == null_or_nothing.is_empty()).then(Vec::new)
}

/// Each of up to 40 bytes is a character of ASCII, or else names a marker, a body or a whole block.
pub fn pem_pieces(channel: &mut Channel<'_>) -> Outcome {
    static PIECES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let blocks = [
            FILES.public_pem.clone(),
            FILES.private_pem.clone(),
            block("CERTIFICATE", &CERTIFICATE),
            block("ENCRYPTED PRIVATE KEY", &ENCRYPTED[1]),
            block("EC PARAMETERS", &[5, 0]),
        ];
        let mut pieces = vec!["-----", "Proc-Type: 4,ENCRYPTED\n", "\\u00", "\u{FEFF}"];
        for block in &blocks {
            let (begin, rest) = block.split_once('\n').unwrap();
            let (body, end) = rest.trim_end().rsplit_once('\n').unwrap();
            pieces.extend([block, begin, body, end]);
        }
        pieces.into_iter().map(String::from).collect()
    });
    let mut file = Vec::new();
    for &byte in channel.script().iter().take(40) {
        match byte.checked_sub(0x80) {
            None => file.push(byte),
            Some(number) => file.extend(PIECES[usize::from(number) % PIECES.len()].bytes()),
        }
    }
    assert!(read_pem(&file).iter().all(|key| key == FILES.key.encapsulation_key()));
    Some(Vec::new())
}
