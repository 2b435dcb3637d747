//! The same exchange in other libraries.

use getrandom::SysRng;
use getrandom::rand_core::UnwrapErr;

use crate::traced;

/// What liboqs 0.13 calls FrodoKEM is eFrodoKEM.
pub(crate) fn liboqs(set: &str) {
    use oqs::kem::Algorithm::*;
    oqs::init();
    let sets = [FrodoKem640Aes, FrodoKem976Aes, FrodoKem640Shake];
    let algorithm = sets.into_iter().find(|known| set == format!("e{}", known.name()));
    let peer = oqs::kem::Kem::new(algorithm.expect("a set of liboqs")).unwrap();
    traced(|| {
        let (public, secret) = peer.keypair().unwrap();
        let (ciphertext, sent) = peer.encapsulate(&public).unwrap();
        assert!(peer.decapsulate(&secret, &ciphertext).unwrap() == sent);
    });
}

pub(crate) fn frodo_kem(set: &str) {
    let peer: frodo_kem::Algorithm = set.parse().expect("a set of frodo-kem");
    let mut rng = UnwrapErr(SysRng);
    traced(|| {
        let (public, secret) = peer.generate_keypair(&mut rng);
        let (ciphertext, sent) = peer.encapsulate_with_rng(&public, &mut rng).unwrap();
        assert!(peer.decapsulate(&secret, &ciphertext).unwrap().0 == sent);
    });
}
