//! What a scheme crate supplies for each parameter set: its operations on raw buffers.
//!
//! These traits are outside the stable interface. Every output buffer arrives zeroed.

use bytemuck::{Pod, Zeroable};

pub use crate::kem::ephemeral::{ephemeral_secret, key_pair};
use crate::secret::{Random, Scrubber};
use crate::{Error, Flaw, Item};

/// A byte array of any length.
pub trait Bytes: Pod + AsRef<[u8]> + AsMut<[u8]> + Eq + Send + Sync + Unpin {}

impl<const N: usize> Bytes for [u8; N] {}

/// A KEM that is at least passively secure.
pub trait Scheme: 'static {
    type PublicKey: Bytes;
    type Ciphertext: Bytes;
    type SharedSecret: Bytes;
    /// What decapsulation needs of the public key: `PublicKey`, or `[u8; 0]` for nothing.
    type KeptKey: Bytes;
    /// What decapsulation needs besides the public key, in whichever form is fastest.
    type Secret: Zeroable + Send + Sync + Unpin;

    /// Clears the most stack that any one operation uses. The key types run each inside it.
    const STACK: Scrubber;
    /// Less, for a scheme so quick that clearing would show in the time of these two.
    const GENERATION_STACK: Scrubber = Self::STACK;
    const DECAPSULATION_STACK: Scrubber = Self::STACK;

    fn generate(
        rng: &mut dyn Random,
        secret: &mut Self::Secret,
        public: &mut Self::PublicKey,
    ) -> Result<(), Error>;

    /// `public` has passed [`Self::check_public_key`].
    fn encapsulate(
        rng: &mut dyn Random,
        public: &Self::PublicKey,
        ciphertext: &mut Self::Ciphertext,
        shared: &mut Self::SharedSecret,
    ) -> Result<(), Error>;

    /// `ciphertext` has passed [`Self::check_ciphertext`].
    fn decapsulate(
        secret: &Self::Secret,
        public: &Self::KeptKey,
        ciphertext: &Self::Ciphertext,
        shared: &mut Self::SharedSecret,
    );

    fn check_public_key(_public: &Self::PublicKey) -> Result<(), Flaw> {
        Ok(())
    }

    fn check_ciphertext(_ciphertext: &Self::Ciphertext) -> Result<(), Flaw> {
        Ok(())
    }

    /// For an error's message: a scheme that is easily taken for this one, whose item has this length.
    fn relative_with_length(_item: Item, _length: usize) -> Option<&'static str> {
        None
    }
}

/// An object identifier that stands for a set in key files.
pub struct Identifier {
    /// Dotted, since a scheme must give it whichever crate turned key files on.
    pub oid: &'static str,
    pub set: &'static str,
    /// Any other is only read.
    pub is_standard: bool,
}

/// A KEM whose private key may outlive one exchange, and so can be stored.
///
/// Its `decapsulate` must reject implicitly even what `check_ciphertext` refuses: the `kem` crate's
/// trait has no way to fail.
pub trait CcaScheme: Scheme<KeptKey = <Self as Scheme>::PublicKey, Secret: Copy> {
    type Seed: Bytes;
    type ExpandedKey: Bytes;

    /// Those of the set and of its relatives, so that an error can name another's key.
    const IDENTIFIERS: &[Identifier] = &[];

    /// Draws what [`Scheme::generate`] draws, in the same requests.
    fn draw_seed(rng: &mut dyn Random, seed: &mut Self::Seed) -> Result<(), Error> {
        rng.fill(seed.as_mut())
    }

    /// Refuses a seed that gives no key. Nobody may be able to find one: the `kem` crate's trait
    /// has no way to fail, and skips this.
    fn check_seed(_seed: &Self::Seed) -> Result<(), Flaw> {
        Ok(())
    }

    fn expand_seed(seed: &Self::Seed, secret: &mut Self::Secret, public: &mut Self::PublicKey);

    fn export(secret: &Self::Secret, public: &Self::PublicKey, expanded: &mut Self::ExpandedKey);

    /// Checks the public key, its stored hash and, in constant time, that the secret belongs to it.
    fn import(
        expanded: &Self::ExpandedKey,
        secret: &mut Self::Secret,
        public: &mut Self::PublicKey,
    ) -> Result<(), Flaw>;
}

/// [`Scheme::generate`] for a scheme whose keys come from a seed.
pub fn generate_from_seed<S: CcaScheme>(
    rng: &mut dyn Random,
    secret: &mut S::Secret,
    public: &mut S::PublicKey,
) -> Result<(), Error> {
    let mut seed = crate::secret::Wiped::<S::Seed>::zeroed();
    S::draw_seed(rng, &mut seed)?;
    S::expand_seed(&seed, secret, public);
    Ok(())
}

/// A KEM whose keys serve without limit, so that work on the public key is worth keeping.
pub trait ReusableScheme: CcaScheme {
    /// Public values derived from a public key. Lives on the heap.
    type Prepared: Zeroable + Send + Sync;

    fn prepare(public: &Self::PublicKey, prepared: &mut Self::Prepared);

    /// Gives what [`Scheme::encapsulate`] gives.
    fn encapsulate_prepared(
        rng: &mut dyn Random,
        public: &Self::PublicKey,
        prepared: &Self::Prepared,
        ciphertext: &mut Self::Ciphertext,
        shared: &mut Self::SharedSecret,
    ) -> Result<(), Error>;

    /// Gives what [`Scheme::decapsulate`] gives.
    fn decapsulate_prepared(
        secret: &Self::Secret,
        public: &Self::PublicKey,
        prepared: &Self::Prepared,
        ciphertext: &Self::Ciphertext,
        shared: &mut Self::SharedSecret,
    );
}

/// Holds for every set, but does not follow from a bound such as `K: CcaSecure`.
///
/// An inherent method under this bound is chosen for any named set, so the compiler shows our message
/// if the method's own bound fails. Generic code still reaches a trait's method of the same name.
pub trait Concrete: crate::Kem {}

/// Declares the type that names a parameter set, with its [`Kem`](crate::Kem) and marker traits.
///
/// `kem_set! { /** Docs. */ NewHope1024Cca: CcaSecure, Reusable = "NewHope-1024-CCA", Cca<1024> }`
#[doc(hidden)]
#[macro_export]
macro_rules! __kem_set {
    ($(#[$attribute:meta])* $set:ident $(: $($marker:ident),+)? = $name:literal, $scheme:ty) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set;

        impl $crate::Kem for $set {
            const NAME: &'static str = $name;
            type Scheme = $scheme;
        }

        impl $crate::internal::scheme::Concrete for $set {}

        $($(
            impl $crate::$marker for $set {}
            $crate::internal::impl_rust_crypto_kem!($marker, $set);
        )+)?
    };
}

/// Does nothing without the `kem` feature.
#[cfg(not(feature = "kem"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_rust_crypto_kem {
    ($marker:ident, $set:ident) => {};
}
