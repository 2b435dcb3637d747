//! Serde: lower-case hexadecimal in text formats and bytes in binary ones, checked on load.

use serdect::serde::de::Error as _;
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};
use serdect::slice::{deserialize_hex_or_bin_vec, serialize_hex_lower_or_bin};
use zeroize::Zeroizing;

use super::{CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, Kem};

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
            None => serialize_hex_lower_or_bin(&self.to_expanded_bytes(), serializer),
        }
    }
}

/// Reads a seed or an expanded key, which their lengths tell apart.
impl<'de, K: CcaSecure> Deserialize<'de> for DecapsulationKey<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Zeroizing::new(deserialize_hex_or_bin_vec(deserializer)?);
        // A wrong length is reported against the form that it is nearer to.
        let is_seed = bytes.len() < K::EXPANDED_KEY_SIZE / 2;
        let read = if is_seed { Self::from_seed } else { Self::from_expanded_bytes };
        read(&bytes).map_err(D::Error::custom)
    }
}
