//! Diffie-Hellman by AWS-LC, which wipes what it frees.
//!
//! The key types have checked each scalar and point, so only a lack of memory can fail here.

use aws_lc_rs::agreement::{Algorithm, PrivateKey, UnparsedPublicKey, agree};

/// A scalar. Loading one for P-384 costs two multiplications of the base point.
pub(super) struct Key(PrivateKey);

impl Key {
    pub(super) fn new(curve: &'static Algorithm, scalar: &[u8]) -> Self {
        Self(PrivateKey::from_private_key(curve, scalar).expect("the scalar was checked"))
    }

    pub(super) fn multiply_base(&self, point: &mut [u8]) {
        let public = self.0.compute_public_key().expect("the key holds its point");
        point.copy_from_slice(public.as_ref());
    }

    pub(super) fn multiply(&self, point: &[u8], product: &mut [u8]) {
        let keep = |shared: &[u8]| {
            product.copy_from_slice(shared);
            Ok(())
        };
        agree(&self.0, UnparsedPublicKey::new(self.0.algorithm(), point), (), keep)
            .expect("the point was checked");
    }
}
