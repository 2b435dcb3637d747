//! Room for a message whose size depends on the sets, without a heap.

use bytemuck::{Pod, Zeroable};
use lattice_core::Kem;
use lattice_core::internal::scheme::Scheme;
use lattice_core::internal::secret::declassify;

pub(crate) type PublicKeyOf<K> = <<K as Kem>::Scheme as Scheme>::PublicKey;
pub(crate) type CiphertextOf<K> = <<K as Kem>::Scheme as Scheme>::Ciphertext;

/// As many bytes as `A` and `B` together. An array's length cannot be a sum of generic constants.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Both<A, B>(A, B);

/// Public bytes, up to the size of `Layout`.
#[derive(Clone, Zeroable)]
pub(crate) struct Buffer<Layout> {
    room: Layout,
    length: usize,
}

impl<Layout: Pod> Buffer<Layout> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Self { room: Layout::zeroed(), length: 0 }
    }

    /// Adds `size` bytes, for the caller to fill.
    pub(crate) fn extend(&mut self, size: usize) -> &mut [u8] {
        self.length += size;
        &mut bytemuck::bytes_of_mut(&mut self.room)[self.length - size..self.length]
    }

    pub(crate) fn push(&mut self, field: &[u8]) -> &mut Self {
        write_fields(self.extend(field.len()), &[field]);
        self
    }

    pub(crate) fn as_slice(&self) -> &[u8] {
        &bytemuck::bytes_of(&self.room)[..self.length]
    }
}

/// Writes `fields` one after another, from the start of `message`.
pub(crate) fn write_fields(mut message: &mut [u8], fields: &[&[u8]]) {
    for field in fields {
        let (place, rest) = message.split_at_mut(field.len());
        place.copy_from_slice(field);
        // Messages are sent in the clear.
        declassify(place);
        message = rest;
    }
}
