//! Serde: lower-case hexadecimal in text formats and bytes in binary ones, checked on load.

use serdect::serde::de::Error as _;
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};
use serdect::slice::{deserialize_hex_or_bin_vec, serialize_hex_lower_or_bin};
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
                Self::from_bytes(&deserialize_hex_or_bin_vec(deserializer)?)
                    .map_err(D::Error::custom)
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
impl<'de, K: CcaSecure> Deserialize<'de> for DecapsulationKey<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Zeroizing::new(deserialize_hex_or_bin_vec(deserializer)?);
        build_in_place(blank, |key| read(key, &bytes).map_err(D::Error::custom))
    }
}

/// Reads the key straight into a `Box`.
impl<'de, K: CcaSecure> Deserialize<'de> for Held<'static, DecapsulationKey<K>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Zeroizing::new(deserialize_hex_or_bin_vec(deserializer)?);
        build_in(Boxed, |key| read(key, &bytes).map_err(D::Error::custom))
    }
}

/// Reads the key straight into a `Box`.
impl<'de, K: Kem> Deserialize<'de> for Held<'static, EncapsulationKey<K>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = deserialize_hex_or_bin_vec(deserializer)?;
        Ok(EncapsulationKey::ref_from_bytes(&bytes).map_err(D::Error::custom)?.copy_in(Boxed))
    }
}

impl<T: Placeable + Serialize> Serialize for Held<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

fn read<K: CcaSecure>(key: &mut DecapsulationKey<K>, bytes: &[u8]) -> Result<(), Error> {
    // A wrong length is reported against the form that it is nearer to.
    let is_seed = bytes.len() < K::EXPANDED_KEY_SIZE / 2;
    if is_seed { key.read_seed(bytes) } else { key.read_expanded(bytes) }
}
