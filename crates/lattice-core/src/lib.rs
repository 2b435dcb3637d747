//! Constant-time arithmetic for building a lattice scheme of your own: polynomial rings, matrices,
//! noise samplers and reconciliation. It is `no_std`, can do without a heap, and chooses its SIMD kernels
//! at run time. The crate also defines the key types that the Frodo family's schemes share. To
//! exchange keys with a finished scheme, use a crate such as `frodo` instead.
//!
//! The example is a whole Ring-LWE key exchange. Each party hides a small secret polynomial behind
//! *noise*, which is a small random error. The two arrive at nearly equal values, and
//! *reconciliation* turns those into one key with the help of a public hint. Ring elements start
//! as zero and are filled in place.
//!
//! ```
//! use lattice_core::ring32::reconcile::{PeikertRounding, Reconciliation};
//! use lattice_core::ring32::{Negacyclic, Poly, Small};
//! use lattice_core::{sample::{Noise, NoiseStream}, secret::Wiped};
//!
//! type R = Negacyclic<512, 25601>; // Z_q[x]/(x^n + 1), for the n and q that you choose
//! type Rule = PeikertRounding<R>;
//! let (noise, rng) = (Noise::binomial(8)?, &mut NoiseStream::generate()?);
//! let [mut s, mut t, mut error] = [(); 3].map(|()| Small::<R>::zero());
//! let [mut a, mut b, mut u, mut bobs, mut alices] = [(); 5].map(|()| Poly::<R>::zero());
//!
//! a.set_uniform(&[7; 32]); // from a public seed
//! s.set_noise(&noise, rng); // Alice's secret
//! t.set_noise(&noise, rng); // Bob's
//! let mut noisy_product = |result: &mut Poly<R>, element: &Poly<R>, secret: &Small<R>| {
//!     error.set_noise(&noise, rng);
//!     *result += element;
//!     *result *= secret;
//!     *result += &error;
//! };
//! noisy_product(&mut b, &a, &s); // Alice sends b = a·s + e
//! noisy_product(&mut u, &a, &t); // Bob answers u = a·t + e'
//! noisy_product(&mut bobs, &b, &t); // Both of these are near a·s·t
//! noisy_product(&mut alices, &u, &s);
//!
//! let [mut sent, mut received] = [(); 2].map(|()| Wiped::<[u8; Rule::KEY_SIZE]>::zeroed());
//! let mut hint = [0; Rule::HINT_SIZE];
//! Rule::send(&bobs, rng, &mut hint, &mut *sent)?; // Bob sends the hint too
//! Rule::receive(&alices, &hint, &mut *received)?;
//! assert_eq!(*sent, *received);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here checks that your parameters are secure: `frodo-estimator` gives attack costs and
//! failure rates. The code has not been audited.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `alloc` | yes | Secrets on the heap, where moving one leaves no copy; and prepared keys, which cache work |
//! | `ring32` | yes | [`ring32`]: rings, the NTT, and Peikert's and Ding's reconciliation |
//! | `ring16` | yes | In `ring32`, NewHope's reconciliation and faster products modulo 12289 |
//! | `matrix` | yes | [`matrix`]: plain LWE, and Frodo's reconciliation |
//! | `sample` | yes | [`sample`]: binomial, uniform, tabulated and Gaussian noise |
//! | `avx2` | yes | The x86-64 kernels, chosen at run time. [`backend::name`] says what runs |
//! | `neon` | yes | The aarch64 kernels, chosen likewise |
//! | `getrandom` | yes | The operating system's generator. Without it, give a generator of `rand` 0.10 or `rand_core` 0.10 to the calls that end in `_with_rng` |
//! | `pkcs8`, `pem` | no | Key files in DER and in PEM |
//! | `passphrase`, `certificate` | no | Encrypted key files, and the key in an X.509 certificate |
//! | `kem`, `serde` | no | The traits of those crates |
//! | `ring64`, `test-hooks` | no | Nothing stable: they serve the family's own crates and tests |
//!
//! # Code for every scheme
//!
//! The key types are generic over a *parameter set*, such as `frodo::FrodoKem976Aes`. Every set of
//! the family implements [`Kem`], so one function serves them all:
//!
//! ```
//! use lattice_core::{EphemeralSecret, Error, Kem};
//!
//! fn agrees<K: Kem>() -> Result<bool, Error> {
//!     let (secret, public) = EphemeralSecret::<K>::generate()?;
//!     let (ciphertext, sent) = public.encapsulate()?;
//!     Ok(secret.decapsulate(&ciphertext) == sent)
//! }
//! ```
//!
//! Each secret has one owner, which keeps it on the heap and wipes it on drop. Each operation of a key
//! type clears the stack that it used. The rings, matrices and samplers wipe only their buffers. On a
//! device with no heap, make a private key in a [`Slot`].
//!
//! # Stability
//!
//! What this documentation shows is stable. The hidden module `internal` serves the family's other
//! crates and may change in any release, so each of them requires this crate's exact version.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, feature = "test-hooks"))]
extern crate std;

pub mod backend;
mod error;
mod hardening;
#[allow(missing_docs, reason = "internal")]
mod hash;
#[doc(hidden)]
pub mod internal;
mod kem;
#[cfg(feature = "matrix")]
pub mod matrix;
#[allow(missing_docs, reason = "internal")]
mod protocol;
mod reexports;
#[cfg(feature = "ring16")]
mod ring16;
#[cfg(feature = "ring32")]
pub mod ring32;
#[cfg(feature = "ring64")]
#[allow(missing_docs, reason = "internal")]
mod ring64;
#[cfg(feature = "sample")]
pub mod sample;
// The two exchanges of 2016 need their streams, and no sampler.
#[cfg(all(not(feature = "sample"), any(feature = "matrix", feature = "ring16")))]
mod sample {
    pub(crate) mod key_streams;
}
pub mod secret;
#[cfg(feature = "serde")]
#[allow(missing_docs, reason = "internal")]
mod serde;
#[allow(missing_docs, reason = "internal")]
mod stored;

pub use error::{Error, Flaw, Item, SetName};
#[cfg(feature = "pkcs8")]
pub use kem::key_file::{KeyFileError, KeyFileSet};
pub use kem::{
    CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, EphemeralSecret, ExpandedKey,
    Fingerprint, Held, Kem, Reusable, SharedSecret, Slot,
};
#[cfg(feature = "alloc")]
pub use kem::{PreparedDecapsulationKey, PreparedEncapsulationKey};
#[cfg(feature = "pem")]
pub use pkcs8::LineEnding;
pub use protocol::{Parties, SessionKey, Tag};
pub use rand_core;
pub use stored::StoredKey;
