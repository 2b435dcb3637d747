//! rustls wants `'static` groups, so one that is made at run time is leaked, and must be made once.

use std::sync::{Mutex, PoisonError};

use rustls::crypto::SupportedKxGroup;

use crate::Group;

/// The groups that were made around other groups, each for a `Purpose`.
pub(crate) struct Interner<Purpose>(Mutex<Vec<(Group, Purpose, Group)>>);

impl<Purpose: PartialEq> Interner<Purpose> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(crate) fn around(
        &self,
        inner: Group,
        purpose: Purpose,
        make: impl FnOnce() -> Box<dyn SupportedKxGroup>,
    ) -> Group {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = made.iter().find(|known| std::ptr::eq(known.0, inner) && known.1 == purpose);
        if let Some(&(.., group)) = known {
            return group;
        }
        let group = Box::leak(make());
        made.push((inner, purpose, group));
        group
    }
}
