//! NewHope beside PQClean's portable C, and beside ML-KEM.

use std::hint::black_box;

use benches::{Table, exchange, parsed_exchange};
use lattice_core::internal::hooks::portable;
use ml_kem::MlKem1024;
use ml_kem::kem::{Decapsulate, Encapsulate, Kem};
use newhope::{NewHope, NewHope1024Cca, NewHope1024Cpa};
use testkit::seeded_rng;

use crate::yardstick;

pub(crate) fn rows(table: &mut Table) {
    table.row(("NewHope 2016", exchange::<NewHope>()), yardstick());
    table.row(("NewHope 2016, parsed", parsed_exchange::<NewHope>()), ml_kem());
    table.row(("NewHope-1024-CCA, beside PQClean", exchange::<NewHope1024Cca>()), pqclean_cca());
    table.row(("NewHope-1024-CCA, parsed", parsed_exchange::<NewHope1024Cca>()), ml_kem());
    table.row(("NewHope-1024-CPA", exchange::<NewHope1024Cpa>()), yardstick());
    let mut cpa = exchange::<NewHope1024Cpa>();
    table.row(("NewHope-1024-CPA, portable", || portable(&mut cpa)), yardstick());
}

fn pqclean_cca() -> (&'static str, impl FnMut()) {
    use pqcrypto_newhope::newhope1024cca::{decapsulate, encapsulate, keypair};
    ("pqcrypto-newhope 1024-CCA", || {
        let (public, secret) = keypair();
        black_box(decapsulate(&encapsulate(&public).1, &secret));
    })
}

/// It parses the public key, since a key that it has just made holds its matrix already.
fn ml_kem() -> (&'static str, impl FnMut()) {
    use ml_kem::{EncapsulationKey, KeyExport};
    let mut rng = seeded_rng(0);
    ("ml-kem ML-KEM-1024", move || {
        let (secret, public) = MlKem1024::generate_keypair_from_rng(&mut rng);
        let public = EncapsulationKey::<MlKem1024>::new(black_box(&public.to_bytes())).unwrap();
        let (ciphertext, sent) = public.encapsulate_with_rng(&mut rng);
        assert_eq!(secret.decapsulate(black_box(&ciphertext)), sent);
    })
}
