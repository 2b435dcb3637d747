//! Each kind of KEM gives the same through slots and buffers as through the plain calls.

use ake::{Kem, NewHope, NewHope1024Cca};
use lattice_core::{Ciphertext, EncapsulationKey, EphemeralSecret, Slot};
use testkit::seeded_rng;

/// A caller's buffer need not be zeroed.
fn dirty(size: usize) -> Vec<u8> {
    vec![0xFF; size]
}

fn kem<K: Kem>() {
    let (rng, twin) = (&mut seeded_rng(0), &mut seeded_rng(0));
    let (_, public) = EphemeralSecret::<K>::generate_with_rng(twin).unwrap();
    let (ciphertext, shared) = public.encapsulate_with_rng(twin).unwrap();

    let (slot, request) = (&mut Slot::new(), &mut dirty(K::ENCAPSULATION_KEY_SIZE));
    let secret = EphemeralSecret::<K>::generate_in_with_rng(slot, request, rng).unwrap();
    let (key, reply) =
        (EncapsulationKey::ref_from_bytes(request).unwrap(), &mut dirty(K::CIPHERTEXT_SIZE));
    assert_eq!(*key, public);
    assert_eq!(key.encapsulate_into_with_rng(reply, rng).unwrap(), shared);
    assert_eq!(reply, ciphertext.as_bytes());
    assert_eq!(secret.decapsulate(Ciphertext::ref_from_bytes(reply).unwrap()), shared);
}

#[test]
fn each_kind_of_kem() {
    kem::<frodo::kex::Recommended>();
    kem::<NewHope>();
    kem::<newhope::NewHope1024Cpa>();
    kem::<NewHope1024Cca>();
    kem::<rlwe::NewHopeFo>();
    kem::<rlwe::Cyclotomic821>();
    kem::<rlwe::Bcns>();
    kem::<rlwe::Dxl512>();
    kem::<rlwe::Lpr512>();
}
