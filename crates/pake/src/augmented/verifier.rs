//! What a server stores for a user.

use bytemuck::{TransparentWrapper, Zeroable};
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::scheme::Scheme;
use lattice_core::secret::{Placeable, Random, Wiped, blank, build_in, build_in_place, declassify};
use zeroize::Zeroizing;

use super::challenge::{self, Blind, PublicKey, UserKem};
use crate::password::{Header, KeyBytes};
use crate::{Costs, Error, Held, Parties, Place, Record, Stretching, stack};

const VERSION: u8 = 2;

/// What checks a user's password without being able to log in. Wiped on drop.
///
/// Keep it as secret as a password hash: its thief can pose as the server, and search for the
/// password offline.
#[derive(Clone, TransparentWrapper)]
#[repr(transparent)]
pub struct Verifier(pub(super) Contents);

#[derive(Clone, Zeroable)]
pub struct Contents {
    header: Header,
    pub(super) v: KeyBytes,
    pub(super) blind: Wiped<Blind>,
    pub(super) public_key: Wiped<PublicKey>,
}

impl Placeable for Verifier {
    type Contents = Contents;
}

impl Verifier {
    /// The length of the stored form in bytes.
    pub const SIZE: usize = Header::SIZE + 32 + size_of::<Blind>() + size_of::<PublicKey>();

    /// Enrols a user, or upgrades a stored record without the password. The user is protected once
    /// every copy of the record is gone.
    ///
    /// Do not call it during a login, where its time would show who is enrolled.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn new(record: &Record) -> Result<Self, Error> {
        Self::new_with_rng(record, &mut lattice_core::secret::SysRng)
    }

    /// Enrols a user with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn new_with_rng(
        record: &Record,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Self, Error> {
        build_in_place(blank::<Self>, |verifier| {
            stack::ENROL.run(|| verifier.0.enrol(record, &mut rng))
        })
    }

    /// [`new`](Self::new), in a [`Place`].
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn new_in<'a>(
        place: impl Place<'a, Self>,
        record: &Record,
    ) -> Result<Held<'a, Self>, Error> {
        Self::new_in_with_rng(place, record, &mut lattice_core::secret::SysRng)
    }

    /// [`new_with_rng`](Self::new_with_rng), in a [`Place`].
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn new_in_with_rng<'a>(
        place: impl Place<'a, Self>,
        record: &Record,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |verifier| stack::ENROL.run(|| verifier.0.enrol(record, &mut rng)))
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
        Self::decoy_with_rng(&mut lattice_core::secret::SysRng)
    }

    /// A verifier that no password fits, from the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn decoy_with_rng(mut rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        build_in_place(blank::<Self>, |verifier| verifier.0.draw(&mut rng))
    }

    /// [`decoy`](Self::decoy), in a [`Place`].
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn decoy_in<'a>(place: impl Place<'a, Self>) -> Result<Held<'a, Self>, Error> {
        Self::decoy_in_with_rng(place, &mut lattice_core::secret::SysRng)
    }

    /// [`decoy_with_rng`](Self::decoy_with_rng), in a [`Place`].
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn decoy_in_with_rng<'a>(
        place: impl Place<'a, Self>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |verifier| verifier.0.draw(&mut rng))
    }

    /// The salt that Argon2id was given: a hash of the identities and the deployment's salt.
    pub fn salt(&self) -> &[u8; 32] {
        &self.0.header.salt
    }

    /// The costs that Argon2id was given.
    pub fn costs(&self) -> Costs {
        self.0.header.costs()
    }

    /// Whether the verifier was made for these identities with this stretching. If not, a client
    /// that uses them derives another key, and the user must enrol again.
    #[must_use]
    pub fn is_for(&self, parties: &Parties<'_>, stretching: &Stretching<'_>) -> bool {
        Header::new(parties, stretching) == Ok(self.0.header)
    }

    /// The stored form, which `docs/pake-protocol.md` describes.
    pub fn to_bytes(&self) -> Zeroizing<[u8; Self::SIZE]> {
        let mut bytes = Zeroizing::new([0; Self::SIZE]);
        self.to_bytes_into(&mut bytes);
        bytes
    }

    /// Writes the stored form to a buffer, which is yours to wipe.
    pub fn to_bytes_into(&self, bytes: &mut [u8; Self::SIZE]) {
        let (secrets, public_key) = self.0.header.write(VERSION, bytes).split_at_mut(64);
        stack::COPY.run(|| {
            secrets[..32].copy_from_slice(&*self.0.v);
            secrets[32..].copy_from_slice(&*self.0.blind);
            public_key.copy_from_slice(&*self.0.public_key);
        });
    }

    /// Reads the stored form.
    ///
    /// # Errors
    ///
    /// If the version is unknown, the length is wrong, the costs are absurd or a coefficient is out
    /// of range.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        build_in_place(blank::<Self>, |verifier| stack::READ.run(|| verifier.0.read(bytes)))
    }

    /// Reads the stored form into a [`Place`].
    ///
    /// # Errors
    ///
    /// As for [`from_bytes`](Self::from_bytes).
    pub fn from_bytes_in<'a>(
        place: impl Place<'a, Self>,
        bytes: &[u8],
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |verifier| stack::READ.run(|| verifier.0.read(bytes)))
    }
}

impl Contents {
    fn enrol(&mut self, record: &Record, rng: &mut dyn Random) -> Result<(), Error> {
        rng.fill(&mut *self.blind).map_err(|_| Error::Random)?;
        self.header = record.0.header;
        challenge::derive_inner_key(record.key(), &mut self.v);
        let mut secret = Wiped::zeroed();
        challenge::derive_user_key(record.key(), &self.blind, &mut secret, &mut self.public_key);
        Ok(())
    }

    /// The public key's polynomial stays zero: generating a key pair would take a telltale time.
    fn draw(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        let mut random = Wiped::<[[u8; 32]; 3]>::zeroed();
        rng.fill(random.as_flattened_mut()).map_err(|_| Error::Random)?;
        let [v, blind, seed] = &*random;
        self.header = Header::with(Costs::DEFAULT, [0; 32]);
        self.v.copy_from_slice(v);
        self.blind.copy_from_slice(blind);
        self.seed_of_a().copy_from_slice(seed);
        // Nothing secret went into it.
        declassify(self.seed_of_a());
        Ok(())
    }

    fn read(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let rest;
        (self.header, rest) = Header::read(bytes, VERSION, Verifier::SIZE)?;
        self.v.copy_from_slice(&rest[..32]);
        self.blind.copy_from_slice(&rest[32..64]);
        self.public_key.copy_from_slice(&rest[64..]);
        // Without `blind`, it says nothing about the password.
        declassify(self.seed_of_a());
        UserKem::check_public_key(&self.public_key).map_err(Error::InvalidRecord)
    }

    fn seed_of_a(&mut self) -> &mut [u8] {
        &mut self.public_key[size_of::<PublicKey>() - 32..]
    }
}

lattice_core::secret_type!(Verifier);
