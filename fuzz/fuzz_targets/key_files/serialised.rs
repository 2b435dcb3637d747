//! Keys and ciphertexts as serde's formats hand them over.

use std::fmt;
use std::sync::LazyLock;

use frodo::{Ciphertext, DecapsulationKey, EncapsulationKey};
use frodo_fuzz::{Channel, Outcome, explained};
use newhope::NewHope512Cca;
use serde::Serialize;
use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use crate::samples::fixed_key;

/// serde is written once for all sets. This one is quick, and its public keys can be malformed.
static SMALL_KEY: LazyLock<DecapsulationKey<NewHope512Cca>> = LazyLock::new(fixed_key);

/// What a text or a binary format hands over once it has read a string.
enum Field<'a> {
    Text(&'a str),
    /// Text that the format had to copy, as it does from a stream.
    Owned(&'a str),
    Binary(&'a [u8]),
    /// Bytes that serde kept for a tagged enum, and hands over as if from a text format.
    Replayed(&'a [u8]),
}

impl<'de> Deserializer<'de> for Field<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Text(text) => visitor.visit_str(text),
            Self::Owned(text) => visitor.visit_string(text.into()),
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

/// Loads message `index` of two, in the form that the seed chooses. One of the result's forms must be
/// exactly the bytes that arrived.
fn load<T: DeserializeOwned>(
    channel: &mut Channel<'_>,
    index: u8,
    stored: &[u8],
    forms_of: impl Fn(&T) -> Vec<Vec<u8>>,
) -> Outcome {
    let hex = |bytes: &[u8]| -> String {
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
    };
    if channel.seed().is_multiple_of(2) {
        let text = String::from_utf8(channel.carry(index, 2, hex(stored).as_bytes())).ok()?;
        let field = if channel.seed().is_multiple_of(4) { Field::Text } else { Field::Owned };
        let value = explained(T::deserialize(field(&text)))?;
        assert!(forms_of(&value).iter().any(|form| hex(form).eq_ignore_ascii_case(&text)));
    } else {
        let bytes = channel.carry(index, 2, stored);
        let field = if channel.seed() % 4 == 1 { Field::Binary } else { Field::Replayed };
        assert!(forms_of(&explained(T::deserialize(field(&bytes)))?).contains(&bytes));
    }
    Some(Vec::new())
}

fn public_forms(key: &EncapsulationKey<NewHope512Cca>) -> Vec<Vec<u8>> {
    struct Text<'a>(&'a EncapsulationKey<NewHope512Cca>);

    impl fmt::Display for Text<'_> {
        fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.serialize(formatter)
        }
    }
    let byte = |digits: &[u8]| u8::from_str_radix(str::from_utf8(digits).unwrap(), 16).unwrap();
    vec![Text(key).to_string().as_bytes().chunks(2).map(byte).collect(), key.as_bytes().to_vec()]
}

fn private_forms(key: &DecapsulationKey<NewHope512Cca>) -> Vec<Vec<u8>> {
    let bare = key.raw_seed().map_or_else(|| key.to_expanded_bytes().to_vec(), <[u8]>::to_vec);
    vec![key.to_bytes().to_vec(), bare]
}

pub fn public(channel: &mut Channel<'_>) -> Outcome {
    let public = SMALL_KEY.encapsulation_key();
    let (ciphertext, _) = public.encapsulate_with_rng(&mut channel.rng()).unwrap();
    load(channel, 0, public.as_bytes(), public_forms)?;
    load(channel, 1, ciphertext.as_bytes(), |ciphertext: &Ciphertext<NewHope512Cca>| {
        vec![ciphertext.as_bytes().to_vec()]
    })
}

pub fn private(channel: &mut Channel<'_>) -> Outcome {
    load(channel, 0, SMALL_KEY.raw_seed().unwrap(), private_forms)?;
    load(channel, 1, &SMALL_KEY.to_expanded_bytes(), private_forms)
}

pub fn labelled(channel: &mut Channel<'_>) -> Outcome {
    load(channel, 0, &SMALL_KEY.to_bytes(), private_forms)?;
    load(channel, 1, &public_forms(SMALL_KEY.encapsulation_key())[0], public_forms)
}

/// A number, a list or nothing, where a key should be.
pub fn wrong_type(channel: &mut Channel<'_>) -> Outcome {
    fn is_refused<T: DeserializeOwned>(value: impl IntoDeserializer<'static, Error>) -> bool {
        explained(T::deserialize(value.into_deserializer())).is_none()
    }
    assert!(is_refused::<DecapsulationKey<NewHope512Cca>>(channel.seed()));
    assert!(is_refused::<EncapsulationKey<NewHope512Cca>>(()));
    assert!(is_refused::<Ciphertext<NewHope512Cca>>(channel.script().to_vec()));
    Some(Vec::new())
}
