//! Serde: lower-case hexadecimal in text formats and bytes in binary ones, checked on load.
//!
//! Keys are written in the labelled form, and ciphertexts bare.

use alloc::vec::Vec;
use core::fmt;

use serdect::serde::de::value::StrDeserializer;
use serdect::serde::de::{Error as _, Visitor};
pub use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serdect::slice::deserialize_hex_or_bin;
use zeroize::Zeroizing;

use crate::secret::Scrubber;
use crate::stored::{self, Kind};
use crate::{CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, Kem};

/// The format's own frames lie below ours.
const FORMAT: Scrubber = crate::__scrubber!(16, device: 4);

impl<K: Kem> Serialize for Ciphertext<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(self.as_bytes(), serializer)
    }
}

impl<'de, K: Kem> Deserialize<'de> for Ciphertext<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Self::from_bytes)
    }
}

/// Writes the key with its set's name and a check.
impl<K: Kem> Serialize for EncapsulationKey<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_public_key(K::NAME, self.as_bytes(), serializer)
    }
}

/// Refuses a key of another set, or a damaged one. It also reads the bare key that version 0.1 wrote.
impl<'de, K: Kem> Deserialize<'de> for EncapsulationKey<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_public_key(K::NAME, K::ENCAPSULATION_KEY_SIZE, deserializer, Self::from_bytes)
    }
}

/// Writes [`DecapsulationKey::to_bytes`]. The serialiser's own buffers are not wiped.
impl<K: CcaSecure> Serialize for DecapsulationKey<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_private_key(&self.to_bytes(), serializer)
    }
}

/// Reads what [`DecapsulationKey::from_bytes`] does.
impl<'de, K: CcaSecure> Deserialize<'de> for DecapsulationKey<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Self::from_bytes)
    }
}

pub fn write_private_key<S: Serializer>(stored: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    FORMAT.run(|| write(stored, serializer))
}

pub fn write_public_key<S: Serializer>(
    set: &str,
    key: &[u8],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    write(&stored::public_key(set, key), serializer)
}

/// `serdect` would hand the digits over in small pieces, which takes several times as long.
fn write<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    match serializer.is_human_readable() {
        true => serializer.serialize_str(&Zeroizing::new(base16ct::lower::encode_string(bytes))),
        false => serializer.serialize_bytes(bytes),
    }
}

/// Gives the `size` bytes of a stored public key to `from_bytes`.
pub fn read_public_key<'de, D: Deserializer<'de>, T, E: fmt::Display>(
    set: &'static str,
    size: usize,
    deserializer: D,
    from_bytes: fn(&[u8]) -> Result<T, E>,
) -> Result<T, D::Error> {
    let form = stored_bytes(deserializer)?;
    let key = stored::read_body(set, (Kind::PublicKey, size), &form).map_err(D::Error::custom)?;
    from_bytes(key).map_err(D::Error::custom)
}

/// Gives the stored bytes to `from_bytes`.
pub fn read<'de, D: Deserializer<'de>, T, E: fmt::Display>(
    deserializer: D,
    from_bytes: fn(&[u8]) -> Result<T, E>,
) -> Result<T, D::Error> {
    from_bytes(&stored_bytes(deserializer)?).map_err(D::Error::custom)
}

fn stored_bytes<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Zeroizing<Vec<u8>>, D::Error> {
    FORMAT.run(|| match deserializer.is_human_readable() {
        true => deserializer.deserialize_str(HexOrBytes),
        false => deserializer.deserialize_byte_buf(HexOrBytes),
    })
}

/// Takes either form from any format. Inside a tagged enum or a flattened struct, serde replays a
/// binary format's bytes through a deserialiser that claims to be text.
struct HexOrBytes;

impl Visitor<'_> for HexOrBytes {
    type Value = Zeroizing<Vec<u8>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a hexadecimal string or bytes")
    }

    fn visit_str<E: de::Error>(self, hex: &str) -> Result<Self::Value, E> {
        let mut bytes = Zeroizing::new(alloc::vec![0; hex.len() / 2]);
        deserialize_hex_or_bin(&mut bytes, StrDeserializer::<E>::new(hex))?;
        Ok(bytes)
    }

    fn visit_string<E: de::Error>(self, hex: alloc::string::String) -> Result<Self::Value, E> {
        self.visit_str(&Zeroizing::new(hex))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        self.visit_byte_buf(bytes.to_vec())
    }

    fn visit_byte_buf<E: de::Error>(self, bytes: Vec<u8>) -> Result<Self::Value, E> {
        Ok(Zeroizing::new(bytes))
    }
}
