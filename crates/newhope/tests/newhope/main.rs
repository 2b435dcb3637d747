//! The crate as a user sees it.

mod every_set;
mod kept_keys;
mod usenix;
mod usenix_model;

const Q: u32 = lattice_core::internal::ring16::Q as u32;

/// Replaces the 14-bit field numbered `index`.
fn change_field(bytes: &mut [u8], index: usize, change: impl FnOnce(u32) -> u32) {
    let (window, shift) = (bytes[14 * index / 8..].first_chunk_mut().unwrap(), 14 * index % 8);
    let word = u32::from_le_bytes(*window);
    let old = word >> shift & 0x3FFF;
    *window = (word ^ (old ^ change(old)) << shift).to_le_bytes();
}

/// Adds q to each of the first `count` fields in which the sum fits.
fn raise_by_q(bytes: &[u8], count: usize) -> Vec<u8> {
    let mut raised = bytes.to_vec();
    for index in 0..count {
        change_field(&mut raised, index, |old| if old + Q < 1 << 14 { old + Q } else { old });
    }
    assert_ne!(raised, bytes);
    raised
}

fn degree<K: newhope::Kem>() -> usize {
    (K::ENCAPSULATION_KEY_SIZE - 32) * 8 / 14
}

#[track_caller]
fn flaw<T: std::fmt::Debug>(result: Result<T, newhope::Error>) -> newhope::Flaw {
    match result {
        Err(newhope::Error::Invalid { flaw, .. }) => flaw,
        other => panic!("{other:?}"),
    }
}
