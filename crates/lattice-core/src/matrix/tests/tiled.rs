//! The paths of a CPU without AES instructions, and of a microcontroller.

use super::*;
use crate::backend::small_device::imitate;
use crate::matrix::tiled::{Aes, Generator, Shake, add_left_multiple, rows_times_transposed};

/// Indices above 255 reach the counters' high bytes, and a row ends within a block of SHAKE128.
const N: usize = 304;

fn check<G: Generator>(key: &[u8; 16], a: &Model, seed: u64) {
    let (generator, entries) = (G::new(&PublicSeed(*key)), random_entries(seed, 8 * N));
    let secret: &Wide<N> = view(&entries);

    let mut whole = random_entries(!seed, N * N);
    imitate(|| G::whole(key).store::<N>(view_mut(&mut whole)));
    assert_eq!(whole[1..], a.concat());

    let mut product = [[!0; 8]; 12];
    rows_times_transposed(&generator, 252, secret, &mut product);
    let expected = schoolbook(&a[252..264].to_vec(), &transposed(&model(secret)));
    assert_eq!(product.as_flattened(), expected);

    let (first, block): (_, &Wide<16>) = (if G::SEEKS { 248 } else { 0 }, view(&entries[..129]));
    let mut sums = vec![[1; 8]; N - first];
    add_left_multiple(&generator, [244, first], block, &mut sums);
    let part = a[244..260].iter().map(|row| row[first..].to_vec()).collect();
    let expected = schoolbook(&transposed(&part), &transposed(&model(block)));
    assert!(sums.as_flattened().iter().map(|sum| sum.wrapping_sub(1)).eq(expected));
}

proptest! {
    #![proptest_config(testkit::seeded(6))]

    #[test]
    fn products_by_tiles_equal_schoolbook_multiplication(key: [u8; 16], seed: u64) {
        check::<Aes>(&key, &aes_matrix(&key, N), seed);
        check::<Shake>(&key, &shake_matrix(&key, N), seed);
    }
}
