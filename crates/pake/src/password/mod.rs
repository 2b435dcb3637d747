//! From a password to the key that the protocols use, and how a server keeps that key.

#[cfg(feature = "argon2")]
mod derive;
mod header;
mod record;
mod stored;
mod stretching;

pub(crate) use header::Header;
use lattice_core::internal::secret::{Random, Scrubber, Secret};
use lattice_core::rand_core::TryCryptoRng;
pub use record::Record;
pub use stored::StoredBytes;
pub use stretching::{Costs, Stretching};

use crate::Error;

/// A stretched password. Wiped on drop; compared in constant time.
///
/// **It is as good as the password**: its holder can log in as the user, and pose as the server.
/// Stretching only slows the search for the text.
#[derive(Clone)]
pub struct PasswordKey(pub(crate) Secret<[u8; 32]>);

impl PasswordKey {
    /// Takes a key that was derived earlier, or by other means.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        let mut key = Self::blank();
        Scrubber::SHALLOW.run(|| key.0.copy_from_slice(bytes));
        key
    }

    /// The key. A [`Record`] stores it together with how it was made.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// A key that nobody holds. Reply under it to an unknown or throttled user, who then sees what
    /// a wrong password would show. Draw it for every login, so that the time taken is the same.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with_rng(&mut lattice_core::internal::secret::SysRng)
    }

    /// A key that nobody holds, from the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_with_rng(mut rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let mut key = Self::blank();
        Scrubber::SHALLOW.run(|| rng.fill(&mut *key.0)).map_err(|_| Error::Random)?;
        Ok(key)
    }

    pub(crate) fn blank() -> Self {
        Self(Secret::zeroed())
    }
}

lattice_core::internal::secret_type!(PasswordKey);
lattice_core::internal::constant_time_equality!(PasswordKey);
