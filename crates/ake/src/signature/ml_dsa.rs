//! ML-DSA-65, from the `ml-dsa` crate.

use ::ml_dsa::{ExpandedSigningKey, MlDsa65 as Set, Signature, VerifyingKey};
use lattice_core::protocol::SignatureOperations;
use lattice_core::scrubber;
use lattice_core::secret::Scrubber;

use super::SignatureScheme;
use crate::Flaw;
use crate::derived_rng::DerivedRng;

/// ML-DSA-65 of FIPS 204, with hedged signing. The seed is the standard's ξ.
///
/// It comes from the `ml-dsa` crate, whose timing is its own.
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
    type Verifier = Verifier;

    const KEY_STACK: Scrubber =
        scrubber!(if cfg!(target_arch = "x86_64") { 448 } else { 512 }, device: 384, debug: 832);
    const STACK: Scrubber = scrubber!(128, device: 104);

    fn signer(seed: &[u8; 32]) -> Signer {
        Signer(ExpandedSigningKey::from_seed(seed.into()))
    }

    // Inlined, its large frame would add to that of `signer`.
    #[inline(never)]
    fn public_key(signer: &Signer) -> [u8; 1952] {
        signer.0.verifying_key().encode().into()
    }

    fn check_public_key(_: &[u8; 1952]) -> Result<(), Flaw> {
        // Every string of this length encodes a key.
        Ok(())
    }

    fn verifier(public: &[u8; 1952]) -> Verifier {
        Verifier(VerifyingKey::decode(public.into()))
    }

    fn sign(
        signer: &Signer,
        context: &[u8],
        message: &[u8],
        coins: &[u8; 32],
    ) -> Option<[u8; 3309]> {
        let mut rng = DerivedRng::new(Self::NAME, "rnd", &[coins]);
        // This generator cannot fail, which leaves the context's length.
        let signature = signer.0.sign_randomized(message, context, &mut rng);
        Some(signature.ok()?.encode().into())
    }

    fn verify(verifier: &Verifier, context: &[u8], message: &[u8], signature: &[u8]) -> bool {
        Signature::try_from(signature)
            .is_ok_and(|signature| verifier.0.verify_with_context(message, context, &signature))
    }
}

// The wrappers keep `ml-dsa`'s types out of this crate's interface.

#[derive(Clone)]
pub struct Signer(ExpandedSigningKey<Set>);

lattice_core::secret_type!(Signer);

#[derive(Clone)]
pub struct Verifier(VerifyingKey<Set>);
