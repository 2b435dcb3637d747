//! The key types, written once for every parameter set.

/// Implements a `Debug` that shows the type and the set, and nothing of the value.
macro_rules! debug_by_name {
    ($name:ident: $bound:ident) => {
        impl<K: crate::$bound> core::fmt::Debug for $name<K> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}<{}>", stringify!($name), K::NAME)
            }
        }
    };
}

mod decapsulation_key;
pub(crate) mod ephemeral;
pub(crate) mod fingerprint;
#[cfg(feature = "pkcs8")]
#[allow(missing_docs, reason = "internal")]
pub(crate) mod key_file;
#[cfg(feature = "alloc")]
mod prepared;
mod public;
#[cfg(feature = "kem")]
pub(crate) mod rust_crypto;
#[allow(missing_docs, reason = "internal")]
pub(crate) mod scheme;
mod shared_secret;
mod slot;

use core::fmt::Debug;

pub use decapsulation_key::{DecapsulationKey, ExpandedKey};
pub use ephemeral::EphemeralSecret;
pub use fingerprint::Fingerprint;
#[cfg(feature = "alloc")]
pub use prepared::{PreparedDecapsulationKey, PreparedEncapsulationKey};
pub use public::{Ciphertext, EncapsulationKey};
pub use shared_secret::SharedSecret;
pub use slot::{Held, Slot};

use crate::kem::scheme::{Bytes, CcaScheme, ReusableScheme, Scheme};
use crate::{Error, Flaw, Item};

type PublicKeyBytes<K> = <<K as Kem>::Scheme as Scheme>::PublicKey;
type CiphertextBytes<K> = <<K as Kem>::Scheme as Scheme>::Ciphertext;
type SharedSecretBytes<K> = <<K as Kem>::Scheme as Scheme>::SharedSecret;
type SecretOf<K> = <<K as Kem>::Scheme as Scheme>::Secret;
type SeedBytes<K> = <<K as Kem>::Scheme as CcaScheme>::Seed;
type ExpandedKeyBytes<K> = <<K as Kem>::Scheme as CcaScheme>::ExpandedKey;
#[cfg(feature = "alloc")]
type PreparedOf<K> = <<K as Kem>::Scheme as ReusableScheme>::Prepared;

/// A parameter set of a key encapsulation mechanism.
///
/// Use it as a bound. Implementing it outside this family's scheme crates is not supported.
pub trait Kem: Copy + Debug + Default + Ord + Send + Sync + 'static {
    /// The set's name, such as `FrodoKEM-976-AES`.
    const NAME: &'static str;
    /// Bytes in a public key.
    const ENCAPSULATION_KEY_SIZE: usize = size_of::<PublicKeyBytes<Self>>();
    /// Bytes in a ciphertext.
    const CIPHERTEXT_SIZE: usize = size_of::<CiphertextBytes<Self>>();
    /// Bytes in a shared secret.
    const SHARED_SECRET_SIZE: usize = size_of::<SharedSecretBytes<Self>>();

    #[doc(hidden)]
    type Scheme: Scheme;
}

/// A set that withstands chosen ciphertexts, so that its private key may be kept and stored.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is only passively secure, so its private key must not be kept",
    note = "use `EphemeralSecret<{Self}>`, which serves for one exchange"
)]
pub trait CcaSecure: Kem<Scheme: CcaScheme> {
    /// Bytes in a private key's seed.
    const SEED_SIZE: usize = size_of::<SeedBytes<Self>>();
    /// Bytes in the stored form of a private key that has a seed.
    const STORED_SEED_SIZE: usize = crate::stored::size(Self::NAME, Self::SEED_SIZE);
    /// Bytes in a private key's expanded form.
    const EXPANDED_KEY_SIZE: usize = size_of::<ExpandedKeyBytes<Self>>();
}

/// A [`CcaSecure`] set whose keys may serve for any number of ciphertexts.
///
/// eFrodoKEM is not one: its specification allows fewer than 256 ciphertexts a key.
#[diagnostic::on_unimplemented(message = "a `{Self}` key must not serve for many ciphertexts")]
pub trait Reusable: CcaSecure + Kem<Scheme: ReusableScheme> {}

/// Views `bytes` as the array that holds an `item` of the set `K`.
fn exact<K: Kem, B: Bytes>(item: Item, bytes: &[u8]) -> Result<&B, Error> {
    bytemuck::try_from_bytes(bytes).map_err(|_| Error::Length {
        set: K::NAME,
        item,
        expected: size_of::<B>(),
        actual: bytes.len(),
        fits: K::Scheme::relative_with_length(item, bytes.len()),
    })
}

/// Zeroes `bytes` and views them as the array for an `item` of the set `K`.
fn output<K: Kem, B: Bytes>(item: Item, bytes: &mut [u8]) -> Result<&mut B, Error> {
    exact::<K, B>(item, bytes)?;
    bytes.fill(0);
    Ok(bytemuck::from_bytes_mut(bytes))
}

/// Runs an operation of the set `K`, and clears the stack that it used.
#[inline(always)]
fn scrubbed<K: Kem, T>(operation: impl FnOnce() -> T) -> T {
    K::Scheme::STACK.run(operation)
}

fn invalid<K: Kem>(item: Item) -> impl FnOnce(Flaw) -> Error {
    move |flaw| Error::Invalid { set: K::NAME, item, flaw }
}
