//! The typed keys' calls, as traits that hide the set.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;
use core::panic::{RefUnwindSafe, UnwindSafe};

#[cfg(feature = "pem")]
use lattice_core::internal::key_file::{Block, Zeroizing};
use lattice_core::internal::secret::Random;
use lattice_core::internal::stored;
use rand_core::{TryCryptoRng, TryRng, utils};

use super::{Member, PrivateKey, PublicKey, Set, SharedSecret};
use crate::{Ciphertext, DecapsulationKey, EncapsulationKey, Error, StoredKey, rand_core};
#[cfg(feature = "pem")]
use {crate::KeyFileError, alloc::string::String};

// These hold plain bytes, which a trait object hides.
macro_rules! unwind_safe {
    ($($name:ty),+) => { $(impl UnwindSafe for $name {} impl RefUnwindSafe for $name {})+ };
}

unwind_safe!(PrivateKey, PublicKey, SharedSecret);

/// What needs a set and no key.
pub(super) trait Operations {
    fn generate(&self, rng: Generator<'_>) -> Result<PrivateKey, Error>;
    fn expand_seed(&self, seed: &[u8]) -> Result<PrivateKey, Error>;
    fn read_private(&self, form: &[u8]) -> Result<PrivateKey, Error>;
    fn read_public(&self, form: &[u8]) -> Result<PublicKey, Error>;
    fn read_raw_public(&self, bytes: &[u8]) -> Result<PublicKey, Error>;
    fn check_ciphertext(&self, bytes: &[u8]) -> Result<(), Error>;
    #[cfg(feature = "pem")]
    fn read_private_block(&self, block: &Block) -> Result<PrivateKey, KeyFileError>;
    #[cfg(feature = "pem")]
    fn read_public_block(&self, block: &Block) -> Result<PublicKey, KeyFileError>;
}

impl<K: Member> Operations for PhantomData<K> {
    fn generate(&self, mut rng: Generator<'_>) -> Result<PrivateKey, Error> {
        DecapsulationKey::<K>::generate_with_rng(&mut rng).map(Into::into)
    }

    fn expand_seed(&self, seed: &[u8]) -> Result<PrivateKey, Error> {
        DecapsulationKey::<K>::from_seed(seed).map(Into::into)
    }

    fn read_private(&self, form: &[u8]) -> Result<PrivateKey, Error> {
        DecapsulationKey::<K>::from_bytes(form).map(Into::into)
    }

    fn read_public(&self, form: &[u8]) -> Result<PublicKey, Error> {
        stored::read_public_key::<K>(form).map(Into::into)
    }

    fn read_raw_public(&self, bytes: &[u8]) -> Result<PublicKey, Error> {
        EncapsulationKey::<K>::ref_from_bytes(bytes).map(Into::into)
    }

    fn check_ciphertext(&self, bytes: &[u8]) -> Result<(), Error> {
        Ciphertext::<K>::ref_from_bytes(bytes).map(|_| ())
    }

    #[cfg(feature = "pem")]
    fn read_private_block(&self, block: &Block) -> Result<PrivateKey, KeyFileError> {
        block.decapsulation_key::<K>().map(Into::into)
    }

    #[cfg(feature = "pem")]
    fn read_public_block(&self, block: &Block) -> Result<PublicKey, KeyFileError> {
        block.encapsulation_key::<K>().map(Into::into)
    }
}

pub(super) trait Public: Any + Send + Sync {
    fn set(&self) -> Set;
    fn copy(&self) -> PublicKey;
    fn bytes(&self) -> &[u8];
    fn encapsulate(&self, rng: Generator<'_>) -> Result<(Vec<u8>, SharedSecret), Error>;
    #[cfg(feature = "pem")]
    fn pem(&self) -> String;
}

impl<K: Member> Public for EncapsulationKey<K> {
    fn set(&self) -> Set {
        K::SET
    }

    fn copy(&self) -> PublicKey {
        self.into()
    }

    fn bytes(&self) -> &[u8] {
        self.as_bytes()
    }

    fn encapsulate(&self, mut rng: Generator<'_>) -> Result<(Vec<u8>, SharedSecret), Error> {
        let mut ciphertext = alloc::vec![0; K::CIPHERTEXT_SIZE];
        let shared = self.encapsulate_into_with_rng(&mut ciphertext, &mut rng)?;
        Ok((ciphertext, shared.into()))
    }

    #[cfg(feature = "pem")]
    fn pem(&self) -> String {
        self.to_pem()
    }
}

pub(super) trait Private: Any + Send + Sync {
    fn copy(&self) -> Box<dyn Private>;
    fn stored(&self) -> StoredKey<PrivateKey>;
    fn seed(&self) -> Option<&[u8]>;
    fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error>;
    #[cfg(feature = "pem")]
    fn pem(&self) -> Zeroizing<String>;
    #[cfg(feature = "passphrase")]
    fn encrypted_pem(
        &self,
        passphrase: &[u8],
        line_ending: crate::LineEnding,
        rng: Generator<'_>,
    ) -> Result<Zeroizing<String>, KeyFileError>;
}

impl<K: Member> Private for DecapsulationKey<K> {
    fn copy(&self) -> Box<dyn Private> {
        Box::new(self.clone())
    }

    fn stored(&self) -> StoredKey<PrivateKey> {
        stored::copy(&self.to_bytes())
    }

    fn seed(&self) -> Option<&[u8]> {
        self.raw_seed()
    }

    fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        Ok(self.decapsulate(Ciphertext::ref_from_bytes(ciphertext)?).into())
    }

    #[cfg(feature = "pem")]
    fn pem(&self) -> Zeroizing<String> {
        self.to_pem()
    }

    #[cfg(feature = "passphrase")]
    fn encrypted_pem(
        &self,
        passphrase: &[u8],
        line_ending: crate::LineEnding,
        mut rng: Generator<'_>,
    ) -> Result<Zeroizing<String>, KeyFileError> {
        self.to_encrypted_pem_with_rng(passphrase, line_ending, &mut rng)
    }
}

/// Any generator, as one type.
pub(super) struct Generator<'a>(pub(super) &'a mut dyn Random);

impl TryRng for Generator<'_> {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0.fill(bytes)
    }
}

impl TryCryptoRng for Generator<'_> {}
