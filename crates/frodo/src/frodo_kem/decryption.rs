//! The first steps of the draft's section "Decapsulation".

use lattice_core::internal::backend::is_small_device;
use lattice_core::internal::matrix::{self, Square, Wide, unpack};
use lattice_core::secret::Wiped;

use super::parameters::Parameters;
use super::{message, piecewise};

/// `u = Decode(C - B' * S)`, from a ciphertext without its salt.
#[inline(never)]
pub(super) fn decrypt<const N: usize>(
    set: &Parameters,
    s_transposed: &Wide<N>,
    matrices: &[u8],
    u: &mut [u8],
) {
    let (packed_b_prime, packed_c) = matrices.split_at(set.matrix_size());
    let (mut c, mut product) = (Square::default(), Wiped::<Square>::zeroed());
    unpack(set.level.log_q, packed_c, c.as_flattened_mut());
    if is_small_device() {
        piecewise::add_b_prime_times_s(set, packed_b_prime, s_transposed, &mut product);
    } else {
        let mut b_prime = [[0; N]; 8];
        unpack(set.level.log_q, packed_b_prime, b_prime.as_flattened_mut());
        matrix::wide_times_transposed(&b_prime, s_transposed, &mut product);
    }
    message::decode(&set.level, &c, &product, u);
}
