//! The public start of every stored form: its version, and how the password was stretched.

use lattice_core::internal::protocol::check_length;

use crate::{Costs, Error, Flaw, Parties, Stretching};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) costs: Costs,
    pub(crate) salt: [u8; 32],
}

impl Header {
    /// The version; memory, passes and lanes as four big-endian bytes each; the salt.
    pub(crate) const SIZE: usize = 1 + 3 * 4 + 32;

    pub(crate) fn new(parties: &Parties<'_>, stretching: &Stretching<'_>) -> Result<Self, Error> {
        Ok(Self { costs: stretching.costs, salt: stretching.salt_for(parties)? })
    }

    /// Writes the start of `bytes`, and lends the rest.
    pub(crate) fn write<'a>(&self, version: u8, bytes: &'a mut [u8]) -> &'a mut [u8] {
        let (header, rest) = bytes.split_at_mut(Self::SIZE);
        header[0] = version;
        let costs = [self.costs.memory_kib(), self.costs.passes(), self.costs.lanes()];
        header[1..13].copy_from_slice(costs.map(u32::to_be_bytes).as_flattened());
        header[13..].copy_from_slice(&self.salt);
        rest
    }

    /// Reads the start of a stored form of `size` bytes, and lends the rest.
    pub(crate) fn read(bytes: &[u8], version: u8, size: usize) -> Result<(Self, &[u8]), Error> {
        // The version comes first, since another may have another length.
        if let Some(&other) = bytes.first().filter(|first| **first != version) {
            return Err(Error::InvalidRecord(Flaw::UnknownVersion(other)));
        }
        check_length(bytes, size).map_err(Error::InvalidRecord)?;
        let (header, rest) = bytes.split_at(Self::SIZE);
        let cost = |index: usize| u32::from_be_bytes(header[1..13].as_chunks().0[index]);
        let costs = Costs::new(cost(0), cost(1), cost(2))?;
        Ok((Self { costs, salt: header[13..].as_chunks().0[0] }, rest))
    }
}
