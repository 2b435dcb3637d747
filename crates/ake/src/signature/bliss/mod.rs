//! BLISS-B (Ducas, 2014) in constant time, with n = 512 and q = 12289.

mod encoding;
mod parameters;
mod signer;
#[cfg(test)]
mod tests;
mod verifier;

use crate::signature::SignatureOperations;
use lattice_core::internal::ring16::{self, packed_size};
use lattice_core::internal::secret::Scrubber;
use parameters::{LEVEL_128, LEVEL_192, Parameters};
use signer::Signer;
use verifier::Verifier;

use super::SignatureScheme;
use crate::Flaw;

const N: usize = 512;
const Q: i32 = ring16::Q as i32;

type Poly = ring16::Poly<N>;
type Ntt = ring16::Ntt<N>;
type PublicKey = [u8; packed_size(N)];
/// The hash of the commitment, then 16 bits for each pair of coefficients of z1 and z†.
type Signature = [u8; 32 + 2 * N];
/// Two polynomials over the integers.
type Pair = [[i32; N]; 2];

macro_rules! bliss_set {
    ($(#[$attribute:meta])* $set:ident = $parameters:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set;

        impl $set {
            /// For the family's estimator; not a stable interface.
            #[doc(hidden)]
            pub const PARAMETERS: &'static Parameters = &$parameters;
        }

        impl SignatureScheme for $set {
            const NAME: &'static str = $parameters.name;
            type Scheme = Self;
        }

        impl SignatureOperations for $set {
            type PublicKey = PublicKey;
            type Signature = Signature;
            type Signer = Signer;
            type Verifier = Verifier;

            const KEY_STACK: Scrubber = Self::STACK;
            const STACK: Scrubber = lattice_core::internal::scrubber!(52, device: 40);

            fn signer(seed: &[u8; 32]) -> Signer {
                Signer::new(&$parameters, seed)
            }

            fn public_key(signer: &Signer) -> PublicKey {
                signer.verifier.public
            }

            fn check_public_key(public: &PublicKey) -> Result<(), Flaw> {
                Poly::zero().unpack(public)
            }

            fn verifier(public: &PublicKey) -> Verifier {
                Verifier::new(&$parameters, public)
            }

            fn sign(
                signer: &Signer,
                context: &[u8],
                message: &[u8],
                coins: &[u8; 32],
            ) -> Option<Signature> {
                signer.sign(context, message, coins).ok()
            }

            fn verify(verifier: &Verifier, context: &[u8], message: &[u8], signature: &[u8]) -> bool {
                verifier.verify(context, message, signature)
            }
        }
    };
}

bliss_set! {
    /// BLISS-B with the authors' set I. **Do not deploy**: key recovery costs 77 classical and 70
    /// quantum bits by core-SVP, where 128 were claimed.
    Bliss128 = LEVEL_128
}

bliss_set! {
    /// BLISS-B with the authors' set IV. **Do not deploy**: key recovery costs 87 classical and 79
    /// quantum bits by core-SVP, where 192 were claimed.
    Bliss192 = LEVEL_192
}
