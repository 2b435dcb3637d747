//! Normalisation and Argon2id. Both index memory by the password; nothing else in the crate does.

use alloc::vec::Vec;

use argon2::{Algorithm, Argon2, Block, Params, Version};
use lattice_core::internal::secret::Scrubber;
use lattice_core::secret::Wiped;
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use crate::error::check_limits;
use crate::{Error, Parties, PasswordKey, Stretching};

/// Argon2id's blocks are on the heap.
const STRETCH: Scrubber = lattice_core::internal::scrubber!(14);

impl PasswordKey {
    /// Normalises a password and stretches it with Argon2id at the default costs.
    ///
    /// Every kind of space counts as U+0020, and composed and decomposed accents count as one
    /// (NFC). Case matters. The call is slow by design: a server makes it at enrolment, never
    /// during a login. It is the one operation here whose memory accesses depend on a secret.
    ///
    /// # Errors
    ///
    /// If the password is empty, an input reaches 4 GiB, or the memory cannot be allocated.
    pub fn derive(password: &str, parties: &Parties<'_>) -> Result<Self, Error> {
        Self::derive_with(password, parties, &Stretching::new())
    }

    /// [`derive`](Self::derive) with a deployment's own salt and costs.
    ///
    /// # Errors
    ///
    /// As for `derive`.
    pub fn derive_with(
        password: &str,
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<Self, Error> {
        let mut key = Self::blank();
        STRETCH.run(|| key.stretch(&normalise(password)?, parties, stretching))?;
        Ok(key)
    }

    /// Stretches a password that is not text, as it stands.
    ///
    /// # Errors
    ///
    /// As for [`derive`](Self::derive).
    pub fn derive_from_bytes(
        password: &[u8],
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<Self, Error> {
        let mut key = Self::blank();
        STRETCH.run(|| key.stretch(password, parties, stretching))?;
        Ok(key)
    }

    fn stretch(
        &mut self,
        password: &[u8],
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<(), Error> {
        if password.is_empty() {
            return Err(Error::EmptyPassword);
        }
        check_limits(&[password])?;
        let salt = stretching.salt_for(parties)?;
        let costs = stretching.costs;
        let params = Params::new(costs.memory_kib(), costs.passes(), costs.lanes(), None)
            .expect("`Costs` is within Argon2's ranges");

        // The library would free its own memory unwiped, and the last blocks give the key.
        let mut memory = wiped_buffer(params.block_count())?;
        memory.resize(params.block_count(), Block::new());
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into_with_memory(password, &salt, &mut *self.0, &mut **memory)
            .expect("the lengths are checked above");
        Ok(())
    }
}

/// The mapping of RFC 8265's OpaqueString profile, as UTF-8.
fn normalise(password: &str) -> Result<Zeroizing<Vec<u8>>, Error> {
    let characters = || password.chars().map(|c| if is_space(c) { ' ' } else { c }).nfc();
    // Measured first, because a buffer that grew would leave a copy behind.
    let mut bytes = wiped_buffer(characters().map(char::len_utf8).sum())?;
    let mut encoded = Wiped::<[u8; 4]>::zeroed();
    characters().for_each(|c| bytes.extend_from_slice(c.encode_utf8(&mut *encoded).as_bytes()));
    Ok(bytes)
}

/// Unicode's category Zs: white space, less the controls and the line and paragraph separators.
fn is_space(c: char) -> bool {
    c.is_whitespace() && !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}')
}

fn wiped_buffer<T: zeroize::Zeroize>(capacity: usize) -> Result<Zeroizing<Vec<T>>, Error> {
    let mut buffer = Zeroizing::new(Vec::new());
    buffer.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    Ok(buffer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spaces_are_those_of_category_zs() {
        let zs = ['\u{20}', '\u{A0}', '\u{1680}'].into_iter().chain('\u{2000}'..='\u{200A}');
        let zs = zs.chain(['\u{202F}', '\u{205F}', '\u{3000}']);
        assert!((char::MIN..=char::MAX).filter(|c| is_space(*c)).eq(zs));
    }

    #[test]
    fn memory_that_cannot_be_had_is_an_error() {
        assert_eq!(wiped_buffer::<Block>(usize::MAX >> 8).err(), Some(Error::OutOfMemory));
    }
}
