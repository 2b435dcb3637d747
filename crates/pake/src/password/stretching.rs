//! A deployment's salt and Argon2id costs.

use core::ops::RangeInclusive;

use lattice_core::internal::hash::Labelled;
use lattice_core::internal::protocol;

use crate::error::check_limits;
use crate::{Error, Parties};

/// What Argon2id spends on a password. Costs are local configuration: never take them from a peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs {
    memory_kib: u32,
    passes: u32,
    lanes: u32,
}

impl Costs {
    /// 64 MiB, 3 passes and 4 lanes.
    pub const DEFAULT: Self = Self { memory_kib: 64 << 10, passes: 3, lanes: 4 };

    /// 1 MiB to 4 GiB, which catches an amount given in MiB or in bytes.
    pub(crate) const MEMORY_KIB: RangeInclusive<u32> = 1 << 10..=4 << 20;
    pub(crate) const PASSES: RangeInclusive<u32> = 1..=64;
    pub(crate) const LANES: RangeInclusive<u32> = 1..=64;

    /// Chooses the costs.
    ///
    /// # Errors
    ///
    /// Unless the memory is from 1 MiB to 4 GiB, and the passes and the lanes from 1 to 64.
    pub fn new(memory_kib: u32, passes: u32, lanes: u32) -> Result<Self, Error> {
        let sensible = Self::MEMORY_KIB.contains(&memory_kib)
            && Self::PASSES.contains(&passes)
            && Self::LANES.contains(&lanes);
        if sensible { Ok(Self { memory_kib, passes, lanes }) } else { Err(Error::AbsurdCosts) }
    }

    /// The memory, in KiB.
    pub const fn memory_kib(self) -> u32 {
        self.memory_kib
    }

    /// The number of passes over the memory.
    pub const fn passes(self) -> u32 {
        self.passes
    }

    /// The number of lanes.
    pub const fn lanes(self) -> u32 {
        self.lanes
    }
}

impl Default for Costs {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The salt and costs that all users of a deployment share, since a client needs them before the
/// first message. The identities are hashed into the salt, so no two users get the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stretching<'a> {
    salt: &'a [u8],
    pub(super) costs: Costs,
}

impl<'a> Stretching<'a> {
    /// An empty salt and the default costs.
    pub const fn new() -> Self {
        Self { salt: &[], costs: Costs::DEFAULT }
    }

    /// Sets the deployment's salt, which need not be secret.
    #[must_use]
    pub const fn with_salt(self, salt: &'a [u8]) -> Self {
        Self { salt, ..self }
    }

    /// Sets the costs.
    #[must_use]
    pub const fn with_costs(self, costs: Costs) -> Self {
        Self { costs, ..self }
    }

    /// The salt that Argon2id gets for this user. Not part of the stable interface.
    #[doc(hidden)]
    pub fn salt_for(&self, parties: &Parties<'_>) -> Result<[u8; 32], Error> {
        let [_context, client, server] = protocol::parts(parties);
        let parts = [client, server, self.salt];
        check_limits(&parts)?;
        let mut salt = [0; 32];
        Labelled::hash("rlwe-pake/v1", "salt", &parts, &mut salt);
        Ok(salt)
    }
}
