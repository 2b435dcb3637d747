//! The two values that travel: the public key and the ciphertext.

use bytemuck::Zeroable;
use rand_core::TryCryptoRng;
use ref_cast::{RefCastCustom, ref_cast_custom};

use super::fingerprint::fingerprint_of;
use super::{
    CiphertextBytes, Fingerprint, Kem, PublicKeyBytes, SharedSecret, SharedSecretBytes, exact,
    invalid, output, scrubbed,
};
use crate::kem::scheme::Scheme;
use crate::secret::{Secret, declassify};
use crate::{Error, Item};

/// A public key.
#[derive(Clone, RefCastCustom)]
#[repr(transparent)]
pub struct EncapsulationKey<K: Kem>(PublicKeyBytes<K>);

/// A shared secret, encapsulated to a public key.
#[derive(Clone, RefCastCustom)]
#[repr(transparent)]
pub struct Ciphertext<K: Kem>(CiphertextBytes<K>);

macro_rules! wire_format {
    ($name:ident, $array:ident, $check:ident) => {
        impl<K: Kem> $name<K> {
            /// Reads the wire format.
            ///
            /// # Errors
            ///
            /// If the length is wrong, or the set does not allow this encoding.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Self::ref_from_bytes(bytes).cloned()
            }

            /// Checks the wire format and borrows it, with no copy. Any alignment will do.
            ///
            /// # Errors
            ///
            /// If the length is wrong, or the set does not allow this encoding.
            pub fn ref_from_bytes(bytes: &[u8]) -> Result<&Self, Error> {
                let bytes = exact::<K, _>(Item::$name, bytes)?;
                K::Scheme::$check(bytes).map_err(invalid::<K>(Item::$name))?;
                Ok(Self::unchecked(bytes))
            }

            /// The wire format.
            pub fn as_bytes(&self) -> &[u8] {
                self.array().as_ref()
            }

            #[ref_cast_custom]
            pub(super) fn unchecked(bytes: &$array<K>) -> &Self;

            /// For a scheme to fill.
            #[inline(always)]
            pub(super) fn zeros() -> Self {
                Self(Zeroable::zeroed())
            }

            pub(super) fn array(&self) -> &$array<K> {
                &self.0
            }

            pub(super) fn array_mut(&mut self) -> &mut $array<K> {
                &mut self.0
            }
        }

        crate::__public_type!([K: Kem] $name<K>, Error = Error);
        debug_by_name!($name: Kem);
    };
}

wire_format!(EncapsulationKey, PublicKeyBytes, check_public_key);
wire_format!(Ciphertext, CiphertextBytes, check_ciphertext);

impl<K: Kem> EncapsulationKey<K> {
    /// A digest of the key and its set, short enough to read aloud.
    pub fn fingerprint(&self) -> Fingerprint {
        fingerprint_of(K::NAME, self.as_bytes())
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it to this key's owner.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<(Ciphertext<K>, SharedSecret<K>), Error> {
        self.encapsulate_with_rng(&mut crate::secret::SysRng)
    }

    /// Encapsulates with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn encapsulate_with_rng(
        &self,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Ciphertext<K>, SharedSecret<K>), Error> {
        encapsulation(|ciphertext| self.encapsulate_into_with_rng(ciphertext, rng))
    }

    /// Makes a fresh shared secret, and writes its ciphertext to a buffer of
    /// [`Kem::CIPHERTEXT_SIZE`](crate::Kem::CIPHERTEXT_SIZE) bytes.
    ///
    /// # Errors
    ///
    /// If the buffer's length is wrong, or the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate_into(&self, ciphertext: &mut [u8]) -> Result<SharedSecret<K>, Error> {
        self.encapsulate_into_with_rng(ciphertext, &mut crate::secret::SysRng)
    }

    /// Encapsulates into a buffer, with the given generator.
    ///
    /// # Errors
    ///
    /// If the buffer's length is wrong, or the generator fails.
    pub fn encapsulate_into_with_rng(
        &self,
        ciphertext: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<SharedSecret<K>, Error> {
        encapsulation_into(ciphertext, |ciphertext, shared| {
            K::Scheme::encapsulate(&mut rng, self.array(), ciphertext, shared)
        })
    }
}

/// Has `encapsulate` fill the caller's buffer and a new secret.
#[inline(always)]
pub(super) fn encapsulation_into<K: Kem>(
    ciphertext: &mut [u8],
    encapsulate: impl FnOnce(&mut CiphertextBytes<K>, &mut SharedSecretBytes<K>) -> Result<(), Error>,
) -> Result<SharedSecret<K>, Error> {
    let ciphertext = output::<K, _>(Item::Ciphertext, ciphertext)?;
    let mut shared = SharedSecret(Secret::zeroed());
    scrubbed::<K, _>(|| encapsulate(ciphertext, &mut shared.0))?;
    // The ciphertext is sent in the clear.
    declassify(ciphertext);
    Ok(shared)
}

/// Lends a new ciphertext to `encapsulate_into`.
#[inline(always)]
pub(super) fn encapsulation<K: Kem>(
    encapsulate_into: impl FnOnce(&mut [u8]) -> Result<SharedSecret<K>, Error>,
) -> Result<(Ciphertext<K>, SharedSecret<K>), Error> {
    let mut ciphertext = Ciphertext::<K>::zeros();
    let shared = encapsulate_into(ciphertext.array_mut().as_mut())?;
    Ok((ciphertext, shared))
}
