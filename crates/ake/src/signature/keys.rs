//! The long-term keys, written once for every scheme.

use lattice_core::protocol::{SignatureOperations, check_length};
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::{
    Deferred, Random, Wiped, blank, build_in, build_in_place, declassify, fill_in,
};

use super::{MlDsa65, SignatureScheme};
use crate::error::draw;
use crate::{Error, Held, Place};

type PublicKeyOf<S> = <<S as SignatureScheme>::Scheme as SignatureOperations>::PublicKey;
type SignerOf<S> = <<S as SignatureScheme>::Scheme as SignatureOperations>::Signer;
type VerifierOf<S> = <<S as SignatureScheme>::Scheme as SignatureOperations>::Verifier;

placeable! {
    /// A party's long-term key. Store its [`seed`](Self::seed). Wiped on drop.
    ///
    /// It is held expanded, which for ML-DSA-65 takes about 66 KiB.
    #[derive(Clone)]
    SigningKey<S: SignatureScheme = MlDsa65>(SigningFields {
        seed: Wiped<[u8; 32]>,
        pub(crate) signer: Deferred<SignerOf<S>>,
        pub(crate) public: PublicKeyOf<S>,
    })
}

impl<S: SignatureScheme> SigningKey<S> {
    long_term_key_constructors!();

    /// The 32-byte seed, which is as secret as the key.
    pub fn seed(&self) -> &[u8] {
        &*self.0.seed
    }

    /// What peers must come to trust. Each call expands it anew.
    #[must_use]
    pub fn verifying_key(&self) -> VerifyingKey<S> {
        let mut key: VerifyingKey<S> = blank();
        key.set(&self.0.public);
        key
    }

    /// Expands the verifying key in a [`Place`].
    #[must_use]
    pub fn verifying_key_in<'a>(
        &self,
        place: impl Place<'a, VerifyingKey<S>>,
    ) -> Held<'a, VerifyingKey<S>> {
        fill_in(place, |key| key.set(&self.0.public))
    }

    fn draw(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        self.expand(|seed| draw(rng, seed))
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), Error> {
        check_length(bytes, 32).map_err(Error::InvalidKey)?;
        self.expand(|seed| {
            seed.copy_from_slice(bytes);
            Ok(())
        })
    }

    fn expand(
        &mut self,
        write_seed: impl FnOnce(&mut [u8; 32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let key = &mut self.0;
        const { S::Scheme::KEY_STACK.scrubber() }.run(|| {
            write_seed(&mut key.seed)?;
            key.signer.set(|| S::Scheme::signer(&key.seed));
            key.public = S::Scheme::public_key(&key.signer);
            // The public key is handed out.
            declassify(&mut key.public);
            Ok(())
        })
    }
}

lattice_core::secret_type!(SigningKey<S: SignatureScheme>);

placeable! {
    /// The public half of a long-term key.
    ///
    /// It is held expanded, which for ML-DSA-65 takes about 44 KiB. With many peers, keep their
    /// bytes and read a key when its owner calls.
    #[derive(Clone)]
    VerifyingKey<S: SignatureScheme = MlDsa65>(VerifyingFields {
        pub(crate) verifier: Deferred<VerifierOf<S>>,
        bytes: PublicKeyOf<S>,
    })
}

impl<S: SignatureScheme> VerifyingKey<S> {
    public_key_constructors!();

    /// The bytes to store or hand out: the scheme's public key.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.bytes.as_ref()
    }

    fn read(&mut self, bytes: &[u8]) -> Result<(), Error> {
        check_length(bytes, S::PUBLIC_KEY_SIZE).map_err(Error::InvalidKey)?;
        let bytes = bytemuck::from_bytes(bytes);
        S::Scheme::check_public_key(bytes).map(|()| self.set(bytes)).map_err(Error::InvalidKey)
    }

    fn set(&mut self, bytes: &PublicKeyOf<S>) {
        self.0.verifier.set(|| S::Scheme::verifier(bytes));
        self.0.bytes = *bytes;
    }
}

public_key_type!(VerifyingKey<S: SignatureScheme>);
