//! What a secret may leave behind when it is dropped.

use std::fmt::Debug;

use probe::{Region, below_gap, find, watch_heap};

/// What a value prints, and what may remain of it. The rest must become zeros.
pub(crate) struct Expected {
    debug: String,
    secrets: Vec<Vec<u8>>,
    public: Vec<Vec<u8>>,
    other: usize,
}

impl Expected {
    pub(crate) fn printing(debug: String) -> Self {
        Self { debug, secrets: Vec::new(), public: Vec::new(), other: 0 }
    }

    /// For a type that prints as `Name { .. }`.
    pub(crate) fn opaque(name: &str) -> Self {
        Self::printing(format!("{name} {{ .. }}"))
    }

    /// These bytes are there before the drop, and not after.
    pub(crate) fn secret(mut self, bytes: &[u8]) -> Self {
        self.secrets.push(bytes.to_vec());
        self
    }

    /// One copy of these bytes stays.
    pub(crate) fn public(mut self, bytes: &[u8]) -> Self {
        self.public.push(bytes.to_vec());
        self
    }

    /// So many more bytes may stay: padding, lengths, and values derived from public ones.
    pub(crate) fn other(mut self, count: usize) -> Self {
        self.other += count;
        self
    }

    /// Inspects a value that lies inline.
    pub(crate) fn of<T: Debug>(self, value: T) {
        let (mut value, mut seen) = (Some(value), None);
        // The drop ends a function, where an optimiser would remove an ordinary wipe as dead.
        below_gap(&mut || {
            let value = value.take().expect("this runs once");
            seen = Some(self.before_drop(&value, Region::of(&value)));
        });
        let (before, mut region) = seen.expect("it ran");
        let (name, after) = (&self.debug, region.read());
        assert!(before != after, "{name} is unchanged by its drop");
        for secret in &self.secrets {
            assert!(find(&before, secret).is_some(), "{name} never held its secret");
            assert!(find(after, &secret[..16]).is_none(), "{name} leaves its secret behind");
        }
        self.erase_public(after);
        self.assert_nearly_zero(after);
    }

    /// Inspects a value that keeps its secrets on the heap: the blocks that its drop frees, and what
    /// a move would copy, which counts as left behind.
    pub(crate) fn of_owner<T: Debug>(self, value: T) {
        let (mut left, _) = self.before_drop(&value, Region::of(&value));
        let (inline, ((), blocks)) = (left.len(), watch_heap(|| drop(value)));
        assert!(!blocks.freed.is_empty(), "{} is not on the heap", self.debug);
        left.extend(blocks.freed.concat());
        self.erase_public(&mut left);
        let is_address = |word: &&mut [u8; 8]| u64::from_ne_bytes(**word) >> 48 == 0;
        left[..inline]
            .as_chunks_mut()
            .0
            .iter_mut()
            .filter(is_address)
            .for_each(|word| word.fill(0));
        self.assert_nearly_zero(&left);
    }

    fn before_drop(&self, value: &dyn Debug, mut region: Region) -> (Vec<u8>, Region) {
        assert_eq!(format!("{value:?}"), self.debug);
        (region.read().to_vec(), region)
    }

    fn erase_public(&self, after: &mut [u8]) {
        let name = &self.debug;
        for public in &self.public {
            let start = find(after, public).unwrap_or_else(|| panic!("{name} was overwritten"));
            after[start..][..public.len()].fill(0);
        }
    }

    fn assert_nearly_zero(&self, after: &[u8]) {
        let name = &self.debug;
        let left = Vec::from_iter(after.iter().enumerate().filter(|(_, byte)| **byte != 0));
        let (count, first) = (left.len(), &left[..left.len().min(40)]);
        assert!(count <= self.other, "{name} leaves {count} bytes, at these offsets: {first:x?}");
    }
}
