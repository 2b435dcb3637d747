//! An edited file of each kind, given to the reader of that kind.

use std::sync::LazyLock;

use frodo::pkcs8::der::asn1::AnyRef;
use frodo::pkcs8::der::{Decode, Tag};
use frodo::pkcs8::pkcs5::pbes2::Kdf;
use frodo::pkcs8::{EncodePublicKey, EncryptedPrivateKeyInfoRef, LineEnding};
use frodo_fuzz::{Channel, Outcome, explained};

use crate::samples::{CERTIFICATE, ENCRYPTED, FILES, FOREIGN, ISSUER, PASSPHRASE};
use crate::samples::{PrivateKey, PublicKey, block, sequence, value};

pub fn public_der(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, &FILES.public_der);
    let key = explained(PublicKey::from_public_key_der(&file))?;
    // Under Botan's identifier the file is longer, and is not what we write.
    assert!(file.ends_with(key.as_bytes()));
    assert!(
        file.len() != FILES.public_der.len() || key.to_public_key_der().unwrap().as_bytes() == file
    );
    Some(file)
}

pub fn public_pem(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, FILES.public_pem.as_bytes());
    let key = explained(PublicKey::from_public_key_pem(&file))?;
    let again = key.to_public_key_pem(LineEnding::CRLF).unwrap();
    assert_eq!(PublicKey::from_public_key_pem(again).unwrap(), key);
    Some(file)
}

pub fn private_der(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, &FILES.private_der);
    let expanded = explained(PrivateKey::from_pkcs8_der(&file))?.to_expanded_bytes();
    assert!(file.windows(expanded.len()).any(|window| window == expanded.as_bytes()));
    Some(file)
}

pub fn private_pem(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, FILES.private_pem.as_bytes());
    same_key(PrivateKey::from_pkcs8_pem(file))
}

/// The public key is checked against its hash, so no edit can replace it.
fn same_key(read: Result<PrivateKey, frodo::KeyFileError>) -> Outcome {
    assert_eq!(explained(read)?.encapsulation_key(), FILES.key.encapsulation_key());
    Some(Vec::new())
}

pub fn other_libraries(channel: &mut Channel<'_>) -> Outcome {
    let file = &FOREIGN[usize::from(channel.seed()) % FOREIGN.len()];
    same_key(PrivateKey::from_pkcs8_der(&channel.carry(0, 1, file)))
}

/// Any short text above and below a key leaves it readable, unless that text is a block itself.
pub fn annotated_pem(channel: &mut Channel<'_>) -> Outcome {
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

pub fn escaped_pem(channel: &mut Channel<'_>) -> Outcome {
    static ESCAPED: LazyLock<String> = LazyLock::new(|| {
        FILES.private_pem.replace('\n', r"\r\\n").replace('/', r"\/").replace('+', r"\u002B")
    });
    same_key(PrivateKey::from_pkcs8_pem(channel.carry(0, 1, ESCAPED.as_bytes())))
}

/// Whether a file's costs are within the reader's limits, or near them, but too high to fuzz with.
pub fn is_slow(der: &[u8]) -> bool {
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
pub fn encrypted_der(channel: &mut Channel<'_>) -> Outcome {
    let file = &ENCRYPTED[usize::from(channel.seed()) % ENCRYPTED.len()];
    let fields = Vec::<AnyRef>::from_der(file).unwrap();
    let [algorithm, ciphertext] = [0, 1].map(|index| {
        let field = fields[usize::from(index)];
        channel.carry(index, 2, field.value())
    });
    let file = sequence(&[&sequence(&[&algorithm]), &value(Tag::OctetString, &[&ciphertext])]);
    (!is_slow(&file)).then(|| same_key(PrivateKey::from_encrypted_der(&file, PASSPHRASE)))?
}

/// Edits the text or the passphrase. The first lines, which hold the costs, stay as they are.
pub fn encrypted_pem(channel: &mut Channel<'_>) -> Outcome {
    static PEM: LazyLock<String> = LazyLock::new(|| block("ENCRYPTED PRIVATE KEY", &ENCRYPTED[1]));
    let (head, tail) = PEM.as_bytes().split_at(200);
    let file = [head, &channel.carry(0, 2, tail)].concat();
    same_key(PrivateKey::from_encrypted_pem(file, channel.carry(1, 2, PASSPHRASE.as_bytes())))
}

pub fn certificate_der(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, &CERTIFICATE);
    let key = explained(PublicKey::from_certificate_der(&file))?;
    assert!(file.windows(key.as_bytes().len()).any(|window| window == key.as_bytes()));
    Some(file)
}

/// A chain of two, of which the second is no certificate for a key of ours.
pub fn certificate_pem(channel: &mut Channel<'_>) -> Outcome {
    static CHAIN: LazyLock<String> =
        LazyLock::new(|| block("CERTIFICATE", &CERTIFICATE) + &block("CERTIFICATE", &ISSUER));
    let file = channel.carry(0, 1, CHAIN.as_bytes());
    let key = explained(PublicKey::from_certificate_pem(&file))?;
    assert!(!channel.is_intact() || &key == FILES.key.encapsulation_key());
    Some(file)
}
