//! ML-DSA-65, from libcrux.

use crate::signature::SignatureOperations;
use lattice_core::internal::hash::Labelled;
use lattice_core::internal::scrubber;
use lattice_core::internal::secret::Scrubber;
use libcrux_ml_dsa::ml_dsa_65::{
    self, MLDSA65KeyPair, MLDSA65Signature, MLDSA65SigningKey, MLDSA65VerificationKey,
};
use zeroize::Zeroize;

use super::SignatureScheme;
use crate::Flaw;

/// ML-DSA-65 of FIPS 204, with hedged signing. The seed is the standard's ξ.
///
/// It comes from the `libcrux-ml-dsa` crate, whose timing is its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MlDsa65;

impl SignatureScheme for MlDsa65 {
    const NAME: &'static str = "ML-DSA-65";
    type Scheme = Self;
}

impl SignatureOperations for MlDsa65 {
    type PublicKey = [u8; 1952];
    type Signature = [u8; 3309];
    type Signer = Signer;
    type Verifier = [u8; 1952];

    const KEY_STACK: Scrubber = scrubber!(112, device: 104, debug: 736);
    const STACK: Scrubber = scrubber!(160, device: 144, debug: 784);

    fn signer(seed: &[u8; 32]) -> Signer {
        let MLDSA65KeyPair { signing_key, verification_key } = ml_dsa_65::generate_key_pair(*seed);
        Signer { key: signing_key, public: *verification_key.as_ref() }
    }

    fn public_key(signer: &Signer) -> [u8; 1952] {
        signer.public
    }

    fn check_public_key(_: &[u8; 1952]) -> Result<(), Flaw> {
        // Every string of this length encodes a key.
        Ok(())
    }

    fn verifier(public: &[u8; 1952]) -> [u8; 1952] {
        *public
    }

    fn sign(
        signer: &Signer,
        context: &[u8],
        message: &[u8],
        coins: &[u8; 32],
    ) -> Option<[u8; 3309]> {
        let mut rnd = [0; 32];
        Labelled::new(Self::NAME, "rnd").part(coins).squeeze(&mut rnd);
        Some(*ml_dsa_65::sign(&signer.key, message, context, rnd).ok()?.as_ref())
    }

    fn verify(public: &[u8; 1952], context: &[u8], message: &[u8], signature: &[u8]) -> bool {
        signature.try_into().map(MLDSA65Signature::new).is_ok_and(|signature| {
            let key = MLDSA65VerificationKey::new(*public);
            ml_dsa_65::verify(&key, message, context, &signature).is_ok()
        })
    }
}

#[derive(Clone)]
pub struct Signer {
    key: MLDSA65SigningKey,
    public: [u8; 1952],
}

impl Drop for Signer {
    fn drop(&mut self) {
        self.key.as_mut_slice().zeroize();
    }
}

lattice_core::internal::secret_type!(Signer);
