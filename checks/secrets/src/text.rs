//! A text format that adds nothing: serde's own serialiser into a formatter.

use std::fmt;

use serde::Serialize;

pub(crate) struct Text<'a, T>(pub(crate) &'a T);

impl<T: Serialize> fmt::Display for Text<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.serialize(formatter)
    }
}
