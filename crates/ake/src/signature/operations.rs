//! What a signature scheme supplies.

use lattice_core::internal::scheme::Bytes;
use lattice_core::internal::secret::{Scrubber, ZeroizeOnDrop};

use crate::Flaw;

/// The operations on raw keys and given coins.
pub trait SignatureOperations {
    /// An encoded public key: `[u8; N]` for some `N`.
    type PublicKey: Bytes;
    /// An encoded signature: `[u8; N]` for some `N`.
    type Signature: Bytes;
    /// A private key, in whichever form signs fastest.
    type Signer: Clone + Send + Sync + ZeroizeOnDrop;
    /// A public key, in whichever form verifies fastest.
    type Verifier: Clone + Send + Sync;

    /// Clears after deriving or cloning a private key, with its move to the heap.
    const KEY_STACK: Scrubber;
    /// Clears after a step of a protocol that signs or verifies.
    const STACK: Scrubber;

    /// Derives a private key.
    fn signer(seed: &[u8; 32]) -> Self::Signer;

    /// The public key that goes with it.
    fn public_key(signer: &Self::Signer) -> Self::PublicKey;

    /// Refuses an encoding that is not a public key's.
    fn check_public_key(public: &Self::PublicKey) -> Result<(), Flaw>;

    /// Reads a key that has passed [`check_public_key`](Self::check_public_key).
    fn verifier(public: &Self::PublicKey) -> Self::Verifier;

    /// Signs `message` for the purpose that `context` names. `coins` are fresh and secret, but the
    /// key must stay safe if they are not.
    ///
    /// Fails if the context or the message is too long. Up to 255 bytes of each are always allowed.
    fn sign(
        signer: &Self::Signer,
        context: &[u8],
        message: &[u8],
        coins: &[u8; 32],
    ) -> Option<Self::Signature>;

    /// Whether `signature`, which may be any bytes, is the one encoding of a valid signature.
    #[must_use]
    fn verify(verifier: &Self::Verifier, context: &[u8], message: &[u8], signature: &[u8]) -> bool;
}
