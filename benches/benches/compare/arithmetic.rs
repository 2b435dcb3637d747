//! The public ring's product beside `tfhe-ntt`, which uses AVX-512 where the CPU has it.

use std::hint::black_box;

use benches::Table;
use lattice_core::ring32::{Negacyclic, Poly};
use tfhe_ntt::prime32::Plan;

/// Each side multiplies an element in place by another that it must keep, from coefficients to
/// coefficients: three transforms. The peer has no transform for every q, so it may get another.
fn row<const N: usize, const Q: u32>(table: &mut Table, peer_q: u32) {
    let [mut product, mut factor] = [(); 2].map(|()| Poly::<Negacyclic<N, Q>>::zero());
    product.set_uniform(&[1; 32]);
    factor.set_uniform(&[2; 32]);

    let plan = Plan::try_new(N, peer_q).unwrap();
    let [mut their_product, their_factor] = [&product, &factor].map(|x| x.coefficients().to_vec());
    let mut transformed = their_factor.clone();
    let theirs = |product: &mut [u32], transformed: &mut [u32]| {
        transformed.copy_from_slice(black_box(&their_factor));
        plan.fwd(transformed);
        plan.fwd(product);
        plan.mul_assign_normalize(product, transformed);
        plan.inv(product);
    };
    product *= &factor;
    theirs(&mut their_product, &mut transformed);
    assert!(Q != peer_q || product.coefficients() == their_product);

    table.row(
        (&format!("Ring product, n = {N}, q = {Q}"), || product *= black_box(&factor)),
        (&format!("tfhe-ntt, q = {peer_q}"), || theirs(&mut their_product, &mut transformed)),
    );
}

pub(crate) fn rows(table: &mut Table) {
    row::<1024, 12289>(table, 12289);
    row::<256, 8380417>(table, 8380417);
    row::<1024, 1_073_479_681>(table, 1_073_479_681);
    row::<4096, 2_147_352_577>(table, 2_147_352_577);
    row::<256, 3329>(table, 7681);
}
