//! What a server stores for a user.

use bytemuck::Zeroable;
use lattice_core::internal::scheme::Scheme;
use lattice_core::internal::secret::{Random, Scrubber, Secret, declassify};
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::Wiped;

use super::STACK;
use super::challenge::{self, Blind, PublicKey, UserKem};
use crate::password::{Header, StoredBytes};
use crate::{Costs, Error, Parties, PasswordKey, Record, Stretching};

const VERSION: u8 = 2;

/// What checks a user's password without being able to log in. Wiped on drop.
///
/// Keep it as secret as a password hash: its thief can pose as the server, and search for the
/// password offline.
#[derive(Clone)]
pub struct Verifier {
    header: Header,
    pub(super) v: PasswordKey,
    pub(super) user: Secret<UserKey>,
}

/// The public half of the key that only the password gives. It is secret, since it tests one.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct UserKey {
    pub(super) blind: Blind,
    pub(super) public_key: PublicKey,
}

impl Verifier {
    /// The length of the stored form in bytes.
    pub const SIZE: usize = Header::SIZE + 32 + size_of::<Blind>() + size_of::<PublicKey>();

    /// Enrols a user of the server that calls itself `server_id`. It stretches the password, which is
    /// slow by design.
    ///
    /// # Errors
    ///
    /// If the password is empty or ends in a line break, an input reaches 4 GiB, or the memory or the
    /// operating system's generator fails.
    #[cfg(all(feature = "argon2", feature = "getrandom"))]
    pub fn derive(
        user: impl AsRef<[u8]>,
        password: &str,
        server_id: impl AsRef<[u8]>,
    ) -> Result<Self, Error> {
        Self::derive_with(user, password, server_id, &Stretching::new())
    }

    /// [`derive`](Self::derive) with a deployment's own salt and costs.
    ///
    /// # Errors
    ///
    /// As for `derive`.
    #[cfg(all(feature = "argon2", feature = "getrandom"))]
    pub fn derive_with(
        user: impl AsRef<[u8]>,
        password: &str,
        server_id: impl AsRef<[u8]>,
        stretching: &Stretching<'_>,
    ) -> Result<Self, Error> {
        let parties = Parties::new(user.as_ref(), server_id.as_ref());
        Self::new(&Record::derive(password, &parties, stretching)?)
    }

    /// Converts a stored record, without the password. The user is protected once every copy of the
    /// record is gone.
    ///
    /// Do not call it during a login, where its time would show who is enrolled.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn new(record: &Record) -> Result<Self, Error> {
        Self::new_with_rng(record, &mut lattice_core::internal::secret::SysRng)
    }

    /// Converts a record with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn new_with_rng(
        record: &Record,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Self, Error> {
        let mut verifier = Self::blank(record.header);
        STACK.run(|| verifier.enrol(record.key(), &mut rng))?;
        Ok(verifier)
    }

    /// A verifier that no password fits. Reply under it to an unknown or throttled user, who then
    /// sees what a wrong password would show. Draw one for every login, so that the time taken is
    /// the same, and never store it.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn decoy() -> Result<Self, Error> {
        Self::decoy_with_rng(&mut lattice_core::internal::secret::SysRng)
    }

    /// A verifier that no password fits, from the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn decoy_with_rng(mut rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let mut verifier = Self::blank(Header { costs: Costs::DEFAULT, salt: [0; 32] });
        Scrubber::SHALLOW.run(|| verifier.draw(&mut rng))?;
        Ok(verifier)
    }

    /// The salt that Argon2id was given: a hash of the identities and the deployment's salt.
    pub fn salt(&self) -> &[u8; 32] {
        &self.header.salt
    }

    /// The costs that Argon2id was given.
    pub fn costs(&self) -> Costs {
        self.header.costs
    }

    /// Whether the verifier was made for these identities with this stretching. If not, a client
    /// that uses them derives another key, and the user must enrol again.
    #[must_use]
    pub fn is_for(&self, parties: &Parties<'_>, stretching: &Stretching<'_>) -> bool {
        Header::new(parties, stretching) == Ok(self.header)
    }

    /// The stored form, which `docs/pake-protocol.md` describes.
    pub fn to_bytes(&self) -> StoredBytes<{ Self::SIZE }> {
        StoredBytes::written_by(|bytes| self.to_bytes_into(bytes))
    }

    /// Writes the stored form to a buffer, which is yours to wipe.
    pub fn to_bytes_into(&self, bytes: &mut [u8; Self::SIZE]) {
        let (secrets, public_key) = self.header.write(VERSION, bytes).split_at_mut(64);
        Scrubber::SHALLOW.run(|| {
            secrets[..32].copy_from_slice(self.v.as_bytes());
            secrets[32..].copy_from_slice(&self.user.blind);
            public_key.copy_from_slice(&self.user.public_key);
        });
    }

    /// Reads the stored form.
    ///
    /// # Errors
    ///
    /// If the version is unknown, the length is wrong, the costs are absurd or a coefficient is out
    /// of range.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (header, rest) = Header::read(bytes, VERSION, Self::SIZE)?;
        let mut verifier = Self::blank(header);
        STACK.run(|| verifier.read(rest))?;
        Ok(verifier)
    }

    fn blank(header: Header) -> Self {
        Self { header, v: PasswordKey::blank(), user: Secret::zeroed() }
    }

    fn enrol(&mut self, key: &PasswordKey, rng: &mut dyn Random) -> Result<(), Error> {
        let UserKey { blind, public_key } = &mut *self.user;
        rng.fill(blind).map_err(|_| Error::Random)?;
        challenge::derive_inner_key(key, &mut self.v.0);
        challenge::derive_user_key(key, blind, &mut Wiped::zeroed(), public_key);
        Ok(())
    }

    /// The public key's polynomial stays zero: generating a key pair would take a telltale time.
    fn draw(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        let mut random = Wiped::<[[u8; 32]; 3]>::zeroed();
        rng.fill(random.as_flattened_mut()).map_err(|_| Error::Random)?;
        let [v, blind, seed] = &*random;
        self.v.0.copy_from_slice(v);
        self.user.blind.copy_from_slice(blind);
        self.seed_of_a().copy_from_slice(seed);
        // Nothing secret went into it.
        declassify(self.seed_of_a());
        Ok(())
    }

    fn read(&mut self, body: &[u8]) -> Result<(), Error> {
        self.v.0.copy_from_slice(&body[..32]);
        self.user.blind.copy_from_slice(&body[32..64]);
        self.user.public_key.copy_from_slice(&body[64..]);
        // Without `blind`, it says nothing about the password.
        declassify(self.seed_of_a());
        UserKem::check_public_key(&self.user.public_key).map_err(Error::InvalidRecord)
    }

    fn seed_of_a(&mut self) -> &mut [u8] {
        &mut self.user.public_key[size_of::<PublicKey>() - 32..]
    }
}

lattice_core::internal::secret_type!(Verifier);
