//! The long-term keys, written once for every scheme.

use crate::signature::SignatureOperations;
use lattice_core::internal::protocol::check_length;
use lattice_core::internal::secret::{MaybeBox, Secret, declassify};

use super::{MlDsa65, SignatureScheme};
use crate::{Error, Flaw};

type PublicKeyOf<S> = <<S as SignatureScheme>::Scheme as SignatureOperations>::PublicKey;
type SignerOf<S> = <<S as SignatureScheme>::Scheme as SignatureOperations>::Signer;
type VerifierOf<S> = <<S as SignatureScheme>::Scheme as SignatureOperations>::Verifier;

/// A party's long-term key. Store it with [`to_bytes`](Self::to_bytes). Wiped on drop.
pub struct SigningKey<S: SignatureScheme = MlDsa65> {
    seed: Secret<[u8; 32]>,
    pub(crate) signer: Secret<SignerOf<S>>,
    pub(crate) public: PublicKeyOf<S>,
}

seeded_key_type!(SigningKey<S: SignatureScheme>);

impl<S: SignatureScheme> SigningKey<S> {
    /// What peers must come to trust.
    #[must_use]
    pub fn verifying_key(&self) -> VerifyingKey<S> {
        VerifyingKey::new(&self.public)
    }

    fn expand(seed: &[u8; 32]) -> Self {
        let mut public = bytemuck::Zeroable::zeroed();
        let (seed, signer) = S::Scheme::KEY_STACK.run(|| {
            let signer = Secret::new(S::Scheme::signer(seed));
            public = S::Scheme::public_key(&signer);
            (Secret::new(*seed), signer)
        });
        // The public key is handed out.
        declassify(&mut public);
        Self { seed, signer, public }
    }
}

impl<S: SignatureScheme> Clone for SigningKey<S> {
    fn clone(&self) -> Self {
        let signer = S::Scheme::KEY_STACK.run(|| Secret::new(SignerOf::<S>::clone(&self.signer)));
        Self { seed: self.seed.clone(), signer, public: self.public }
    }
}

/// The public half of a long-term key.
#[derive(Clone)]
pub struct VerifyingKey<S: SignatureScheme = MlDsa65> {
    pub(crate) verifier: MaybeBox<VerifierOf<S>>,
    bytes: PublicKeyOf<S>,
}

impl<S: SignatureScheme> VerifyingKey<S> {
    /// The bytes to hand out: the scheme's public key.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    fn read(bytes: &[u8]) -> Result<Self, Flaw> {
        check_length(bytes, S::PUBLIC_KEY_SIZE)?;
        let bytes = bytemuck::from_bytes(bytes);
        S::Scheme::check_public_key(bytes)?;
        Ok(Self::new(bytes))
    }

    // Inlined, the expanded key would stay in the caller's frame.
    #[inline(never)]
    fn new(bytes: &PublicKeyOf<S>) -> Self {
        Self { verifier: MaybeBox::new(S::Scheme::verifier(bytes)), bytes: *bytes }
    }
}

labelled_public_key_type!(VerifyingKey<S: SignatureScheme>, S::PUBLIC_KEY_SIZE);
