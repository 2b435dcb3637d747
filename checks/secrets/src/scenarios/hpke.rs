//! The calls of HPKE.

use frodo::hpke::{self, Receiver, Sender, Suite};
use frodo::hybrid::FrodoKem976AesX25519 as Set;
use frodo::rand_core::Rng;

use crate::trail::Trail;

pub(crate) const SUITES: [Suite; 2] = [Suite::Sha384Aes256Gcm, Suite::Sha256ChaCha20Poly1305];

pub(crate) fn calls(trail: &mut Trail) {
    let mut secret = vec![0; 1100];
    trail.rng.fill_bytes(&mut secret);
    let key = trail.call("derive_key", |_| hpke::derive_key::<Set>(&secret).unwrap());
    for suite in SUITES {
        let (mut sender, enc) = trail.call("Sender::new", |rng| {
            Sender::new_with_rng(key.encapsulation_key(), suite, b"", rng).unwrap()
        });
        let sealed = trail.call("seal", |_| sender.seal(b"", &secret).unwrap());
        trail.public(&sealed[secret.len()..]);
        let mut receiver =
            trail.call("Receiver::new", |_| Receiver::new(&key, suite, b"", &enc).unwrap());
        trail.call("a refused open", |_| receiver.open(b"other", &sealed).unwrap_err());
        trail.call("open", |_| receiver.open(b"", &sealed).unwrap());
        let tag = trail.call("seal_in_place", |_| sender.seal_in_place(b"", &mut secret).unwrap());
        trail.public(&tag);
        trail.call("open_in_place", |_| receiver.open_in_place(b"", &mut secret, &tag).unwrap());
        trail.call("export", |_| receiver.export(b"", &mut secret).unwrap());
    }
}
