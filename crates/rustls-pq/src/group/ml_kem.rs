//! ML-KEM-768 from the `ml-kem` crate, since *ring* has none. It serves only as half of a hybrid.

use lattice_core::internal::secret::Scrubber;
use ml_kem::ml_kem_768::{DecapsulationKey, EncapsulationKey};
use ml_kem::{B32, Decapsulate, Generate, KeyExport, TryKeyInit};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup};
use zeroize::Zeroizing;

use super::INVALID_KEY_SHARE;

/// The crate returns its keys by value, which leaves copies on the stack.
const STEP: Scrubber = lattice_core::internal::scrubber!(64);

pub(super) static MLKEM768: &dyn SupportedKxGroup = &MlKem768;

#[derive(Debug)]
struct MlKem768;

impl SupportedKxGroup for MlKem768 {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        STEP.run(|| {
            let key =
                DecapsulationKey::try_generate().map_err(|_| Error::FailedToGetRandomBytes)?;
            let share = key.encapsulation_key().to_bytes().to_vec();
            Ok(Box::new(Started { key, share }) as _)
        })
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let key = EncapsulationKey::new_from_slice(client_share).map_err(|_| INVALID_KEY_SHARE)?;
        STEP.run(|| {
            // Drawn here, because the crate's `encapsulate` panics if the generator fails.
            let message = B32::try_generate().map_err(|_| Error::FailedToGetRandomBytes)?;
            let (ciphertext, secret) = key.encapsulate_deterministic(&Zeroizing::new(message));
            let secret = Zeroizing::new(secret).as_slice().into();
            Ok(CompletedKeyExchange { group: self.name(), pub_key: ciphertext.to_vec(), secret })
        })
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::MLKEM768
    }
}

/// A client that awaits the ciphertext. The key wipes itself where it lies.
struct Started {
    key: DecapsulationKey,
    share: Vec<u8>,
}

impl ActiveKeyExchange for Started {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        STEP.run(|| {
            let secret = self.key.decapsulate_slice(server_share).map_err(|_| INVALID_KEY_SHARE)?;
            Ok(Zeroizing::new(secret).as_slice().into())
        })
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::MLKEM768
    }
}
