//! The traits of RustCrypto's `kem` crate, for every [`CcaSecure`] set.

use hybrid_array::AssocArraySize;
pub use kem;
use kem::common::array::Array;
use kem::{InvalidKey, Key};
use rand_core::{CryptoRng, TryCryptoRng};

use super::{
    CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, PublicKeyBytes, SeedBytes, scrubbed,
};
use crate::Error;
use crate::kem::scheme::CcaScheme;
use crate::secret::{Random, Secret};

/// The length of a byte array, as a type.
pub type Size<B> = <B as AssocArraySize>::Size;

/// Implements `kem::Kem` for a set. The orphan rule puts that in the set's own crate.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_rust_crypto_kem {
    (CcaSecure, $set:ident) => {
        impl $crate::internal::rust_crypto::kem::Kem for $set {
            type DecapsulationKey = $crate::DecapsulationKey<Self>;
            type EncapsulationKey = $crate::EncapsulationKey<Self>;
            type SharedKeySize = $crate::internal::rust_crypto::Size<
                [u8; <$set as $crate::Kem>::SHARED_SECRET_SIZE],
            >;
            type CiphertextSize =
                $crate::internal::rust_crypto::Size<[u8; <$set as $crate::Kem>::CIPHERTEXT_SIZE]>;
        }
    };
    ($marker:ident, $set:ident) => {};
}

/// Copies bytes into an array whose type was derived from their length.
fn array<N: hybrid_array::ArraySize>(bytes: &[u8]) -> Array<u8, N> {
    let mut array = Array::default();
    array.copy_from_slice(bytes);
    array
}

impl<K: CcaSecure> kem::KeySizeUser for EncapsulationKey<K>
where
    PublicKeyBytes<K>: AssocArraySize,
{
    type KeySize = Size<PublicKeyBytes<K>>;
}

impl<K: CcaSecure> kem::TryKeyInit for EncapsulationKey<K>
where
    PublicKeyBytes<K>: AssocArraySize,
{
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::from_bytes(key).map_err(|_| InvalidKey)
    }
}

impl<K: CcaSecure> kem::KeyExport for EncapsulationKey<K>
where
    PublicKeyBytes<K>: AssocArraySize,
{
    fn to_bytes(&self) -> Key<Self> {
        array(self.as_bytes())
    }
}

impl<K: CcaSecure + kem::Kem> kem::Encapsulate for EncapsulationKey<K>
where
    PublicKeyBytes<K>: AssocArraySize,
{
    type Kem = K;

    fn encapsulate_with_rng<R>(&self, rng: &mut R) -> (kem::Ciphertext<K>, kem::SharedKey<K>)
    where
        R: CryptoRng + ?Sized,
    {
        let (ciphertext, shared) =
            Self::encapsulate_with_rng(self, rng).expect("a `CryptoRng` cannot fail");
        (array(ciphertext.as_bytes()), array(shared.as_bytes()))
    }
}

impl<K> kem::Decapsulator for DecapsulationKey<K>
where
    K: CcaSecure + kem::Kem<EncapsulationKey = EncapsulationKey<K>>,
{
    type Kem = K;

    fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        Self::encapsulation_key(self)
    }
}

impl<K> kem::Decapsulate for DecapsulationKey<K>
where
    K: CcaSecure + kem::Kem<EncapsulationKey = EncapsulationKey<K>>,
{
    fn decapsulate(&self, ciphertext: &kem::Ciphertext<K>) -> kem::SharedKey<K> {
        let ciphertext = Ciphertext::unchecked(bytemuck::from_bytes(ciphertext));
        array(Self::decapsulate(self, ciphertext).as_bytes())
    }
}

/// The size of the seed.
impl<K: CcaSecure> kem::KeySizeUser for DecapsulationKey<K>
where
    SeedBytes<K>: AssocArraySize,
{
    type KeySize = Size<SeedBytes<K>>;
}

/// Derives the key from its raw seed.
///
/// The reverse, `kem::KeyExport`, has no way to fail, and a key that was read from its expanded form
/// or a key file has no seed. Call [`DecapsulationKey::raw_seed`] instead.
impl<K: CcaSecure + kem::Kem> kem::KeyInit for DecapsulationKey<K>
where
    SeedBytes<K>: AssocArraySize,
{
    fn new(seed: &Key<Self>) -> Self {
        let mut key = Self(Secret::zeroed());
        scrubbed::<K, _>(|| key.0.set_seed(bytemuck::from_bytes(seed)));
        key
    }
}

/// Derives the key from its raw seed, for the hybrid sets. It must be able to fail: cut to the length
/// of their seed, a stored key is all label, and would give a key that anyone can compute.
impl<K: CcaSecure, Seed: AssocArraySize> kem::TryKeyInit for DecapsulationKey<K>
where
    K::Scheme: CcaScheme<Seed = Seed, ExpandedKey = Seed>,
{
    fn new(seed: &Key<Self>) -> Result<Self, kem::InvalidKey> {
        Self::from_seed(seed).map_err(|_| kem::InvalidKey)
    }
}

/// Gives the seed, for the hybrid sets, whose keys always keep it. The result is not wiped.
impl<K: CcaSecure, Seed: AssocArraySize> kem::KeyExport for DecapsulationKey<K>
where
    K::Scheme: CcaScheme<Seed = Seed, ExpandedKey = Seed>,
{
    fn to_bytes(&self) -> Key<Self> {
        array(&self.to_expanded_bytes())
    }
}

impl<K: CcaSecure> kem::Generate for DecapsulationKey<K> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let (mut key, mut rng) = (Self(Secret::zeroed()), KeepsError { rng, outcome: Ok(()) });
        // The trait has no error for a seed that the set refuses, so that one is drawn again.
        while key.0.draw(&mut rng).is_err() && rng.outcome.is_ok() {}
        rng.outcome.map(|()| key)
    }
}

/// A generator that remembers its own error, which `kem::Generate` has to return.
struct KeepsError<'a, R: TryCryptoRng + ?Sized> {
    rng: &'a mut R,
    outcome: Result<(), R::Error>,
}

impl<R: TryCryptoRng + ?Sized> Random for KeepsError<'_, R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.rng.try_fill_bytes(bytes).map_err(|error| {
            self.outcome = Err(error);
            Error::Random
        })
    }
}
