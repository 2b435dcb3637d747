//! Serde: lower-case hexadecimal in text formats and bytes in binary ones, checked on load.

use alloc::vec::Vec;
use core::fmt;

use serdect::serde::de::value::StrDeserializer;
use serdect::serde::de::{self, Error as _, Visitor};
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};
use serdect::slice::{deserialize_hex_or_bin, serialize_hex_lower_or_bin};
use zeroize::Zeroizing;

use super::{CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, Kem};
use crate::secret::{Placeable, blank, build_in, build_in_place};
use crate::{Boxed, Error, Held};

macro_rules! as_wire_format {
    ($name:ident) => {
        impl<K: Kem> Serialize for $name<K> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize_hex_lower_or_bin(self, serializer)
            }
        }

        impl<'de, K: Kem> Deserialize<'de> for $name<K> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_bytes(&stored_bytes(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

as_wire_format!(EncapsulationKey);
as_wire_format!(Ciphertext);

/// Writes the seed, or the expanded form of a key that has none. The serialiser's own buffers are
/// not wiped.
impl<K: CcaSecure> Serialize for DecapsulationKey<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.seed() {
            Some(seed) => serialize_hex_lower_or_bin(&seed, serializer),
            None => serialize_hex_lower_or_bin(&*self.to_expanded_bytes_in(Boxed), serializer),
        }
    }
}

/// Reads a seed or an expanded key, which their lengths tell apart.
///
/// A seed does not name its set. Read as another set with the same [`CcaSecure::SEED_SIZE`], it
/// gives an unrelated key and no error. Store the set's name beside it, or use a PKCS#8 file.
impl<'de, K: CcaSecure> Deserialize<'de> for DecapsulationKey<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = stored_bytes(deserializer)?;
        build_in_place(blank, |key| read(key, &bytes).map_err(D::Error::custom))
    }
}

/// Reads the key straight into a `Box`.
impl<'de, K: CcaSecure> Deserialize<'de> for Held<'static, DecapsulationKey<K>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = stored_bytes(deserializer)?;
        build_in(Boxed, |key| read(key, &bytes).map_err(D::Error::custom))
    }
}

/// Reads the key straight into a `Box`.
impl<'de, K: Kem> Deserialize<'de> for Held<'static, EncapsulationKey<K>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = stored_bytes(deserializer)?;
        Ok(EncapsulationKey::ref_from_bytes(&bytes).map_err(D::Error::custom)?.copy_in(Boxed))
    }
}

impl<T: Placeable + Serialize> Serialize for Held<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

fn stored_bytes<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Zeroizing<Vec<u8>>, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_str(HexOrBytes)
    } else {
        deserializer.deserialize_byte_buf(HexOrBytes)
    }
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

fn read<K: CcaSecure>(key: &mut DecapsulationKey<K>, bytes: &[u8]) -> Result<(), Error> {
    // A wrong length is reported against the form that it is nearer to.
    let is_seed = bytes.len() < K::EXPANDED_KEY_SIZE / 2;
    if is_seed { key.read_seed(bytes) } else { key.read_expanded(bytes) }
}
