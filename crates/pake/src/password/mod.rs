//! From a password to the key that the protocols use, and how a server keeps that key.

#[cfg(feature = "argon2")]
mod derive;
mod header;
mod record;
mod stretching;

use bytemuck::TransparentWrapper;
pub(crate) use header::Header;
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::{Placeable, Random, Wiped, blank, build_in, build_in_place, fill_in};
pub use record::Record;
pub use stretching::{Costs, Stretching};

use crate::{Error, Held, Place, stack};

/// A [`PasswordKey`] inside a value that starts as zeros, which the key's own type never does.
pub(crate) type KeyBytes = Wiped<[u8; 32]>;

/// A stretched password. Wiped on drop; compared in constant time.
///
/// **It is as good as the password**: its holder can log in as the user, and pose as the server.
/// Stretching only slows the search for the text.
#[derive(Clone, TransparentWrapper)]
#[repr(transparent)]
pub struct PasswordKey(pub(crate) KeyBytes);

impl Placeable for PasswordKey {
    type Contents = KeyBytes;
}

impl PasswordKey {
    /// Takes a key that was derived earlier, or by other means.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        let mut key = Self(Wiped::zeroed());
        key.0.copy_from_slice(bytes);
        key
    }

    /// Copies a key into a [`Place`].
    pub fn from_bytes_in<'a>(place: impl Place<'a, Self>, bytes: &[u8; 32]) -> Held<'a, Self> {
        fill_in(place, |key| stack::COPY.run(|| key.0.copy_from_slice(bytes)))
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
        Self::generate_with_rng(&mut lattice_core::secret::SysRng)
    }

    /// A key that nobody holds, from the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_with_rng(mut rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        build_in_place(blank::<Self>, |key| key.draw(&mut rng))
    }

    /// A key that nobody holds, in a [`Place`].
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate_in<'a>(place: impl Place<'a, Self>) -> Result<Held<'a, Self>, Error> {
        Self::generate_in_with_rng(place, &mut lattice_core::secret::SysRng)
    }

    /// A key that nobody holds, in a [`Place`] and from the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_in_with_rng<'a>(
        place: impl Place<'a, Self>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |key| key.draw(&mut rng))
    }

    fn draw(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        stack::COPY.run(|| rng.fill(&mut *self.0)).map_err(|_| Error::Random)
    }
}

lattice_core::secret_type!(PasswordKey);
lattice_core::constant_time_equality!(PasswordKey);
