//! NewHope, the post-quantum key exchange of Alkim, Ducas, Pöppelmann and Schwabe. The crate has the
//! 2016 original, and the key encapsulation mechanisms (KEMs) of NIST's second round. All rest on
//! the lattice problem Ring-LWE. The code has not been audited.
//!
//! ```
//! use newhope::{Ciphertext, EncapsulationKey, EphemeralSecret, NewHope};
//!
//! // Alice sends a public key.
//! let (secret, public) = EphemeralSecret::<NewHope>::generate()?;
//! // Bob answers with a ciphertext.
//! let public = EncapsulationKey::<NewHope>::from_bytes(public.as_bytes())?;
//! let (ciphertext, sent) = public.encapsulate()?;
//! // Alice spends her secret on it.
//! let received = secret.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes())?);
//! assert_eq!(sent, received);
//! # Ok::<(), newhope::Error>(())
//! ```
//!
//! Neither party learns who the other is, so your protocol must authenticate the messages.
//!
//! # NewHope or ML-KEM?
//!
//! ML-KEM (FIPS 203) is the standard, and the right default for a new protocol. NewHope left NIST's
//! process after the second round, has longer messages, and gets less scrutiny today. It is still
//! the right choice to talk to a peer that speaks it, to reproduce published results, or where a
//! design calls for plain Ring-LWE. It is no hedge against a break of ML-KEM, whose assumption is
//! closely related; the `frodo` crate is the conservative choice.
//!
//! # Sets
//!
//! | Set | Public key | Ciphertext | Private key |
//! |---|--:|--:|---|
//! | [`NewHope`] | 1824 | 2048 | one use |
//! | [`NewHope512Cpa`] | 928 | 1088 | one use |
//! | [`NewHope1024Cpa`] | 1824 | 2176 | one use |
//! | [`NewHope512Cca`] | 928 | 1120 | reusable |
//! | [`NewHope1024Cca`] | 1824 | 2208 | reusable |
//! | `JarJar` (feature `research`) | 928 | 1024 | one use |
//!
//! Sizes are in bytes; every shared secret has 32. Use [`NewHope`] for a single exchange and
//! [`NewHope1024Cca`] for a key that is kept. A public key with a coefficient out of range is
//! refused. In a ciphertext such a coefficient is reduced, as in the authors' code.
//!
//! **The 512 sets have only about 111 bits of security** against a classical computer, by the
//! cautious core-SVP estimate. Use them only to talk to a peer that needs them.
//!
//! # Keys that are kept
//!
//! The CCA sets withstand a peer who chooses its ciphertexts. Only they have a
//! [`DecapsulationKey`], which can be stored and used again:
//!
//! ```
//! use newhope::{DecapsulationKey, NewHope1024Cca};
//!
//! let key = DecapsulationKey::<NewHope1024Cca>::generate()?;
//! let (ciphertext, sent) = key.encapsulation_key().encapsulate()?;
//! let restored = DecapsulationKey::<NewHope1024Cca>::from_bytes(&key.to_bytes())?;
//! assert_eq!(restored.decapsulate(&ciphertext), sent);
//! # Ok::<(), newhope::Error>(())
//! ```
//!
//! The other sets give a reused secret away to an active peer, so the compiler refuses to use one
//! twice,
//!
//! ```compile_fail,E0382
//! # use newhope::{Ciphertext, EphemeralSecret, NewHope};
//! fn twice(secret: EphemeralSecret<NewHope>, ciphertext: &Ciphertext<NewHope>) {
//!     secret.decapsulate(ciphertext);
//!     secret.decapsulate(ciphertext);
//! }
//! ```
//!
//! to clone it,
//!
//! ```compile_fail,E0599
//! fn copy(secret: newhope::EphemeralSecret<newhope::NewHope>) {
//!     secret.clone();
//! }
//! ```
//!
//! to export it,
//!
//! ```compile_fail,E0599
//! fn export(secret: newhope::EphemeralSecret<newhope::NewHope1024Cpa>) {
//!     secret.to_expanded_bytes();
//! }
//! ```
//!
//! or to make a key of the kind that is kept:
//!
//! ```compile_fail,E0277
//! fn keep(_: newhope::DecapsulationKey<newhope::NewHope1024Cpa>) {}
//! ```
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `avx2` | yes | The x86-64 kernels, chosen at run time |
//! | `neon` | yes | The aarch64 kernels, chosen at run time |
//! | `getrandom` | yes | The operating system's generator. Without it, give a generator of `rand` 0.10 or `rand_core` 0.10 to the calls that end in `_with_rng` |
//! | `alloc` | yes | Secrets on the heap, where moving one leaves no copy; and prepared keys, which cache work for repeated use |
//! | `kem` | no | The traits of the `kem` crate, for the CCA sets. That crate is exported as `newhope::kem` |
//! | `pem`, `passphrase` | no | Files for the keys that may be kept, plain and encrypted |
//! | `serde` | no | Keys and ciphertexts as hexadecimal or bytes. A key is stored with its set's name and a check. |
//! | `research` | no | `JarJar` |
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(test)]
extern crate std;

mod nist;
mod public_key;
mod usenix;

use lattice_core::internal::kem_set;

use crate::nist::{Cca, Cpa};
use crate::usenix::Usenix;

lattice_core::internal::reexport_key_types!();

kem_set! {
    /// The exchange of the USENIX Security 2016 paper: n = 1024, passively secure.
    ///
    /// It interoperates with the authors' final code, not with their releases up to June 2016.
    /// Noise comes from AES-256-CTR where the CPU has AES and from ChaCha20 elsewhere. A peer cannot
    /// tell, but a seeded generator gives different keys on different machines.
    NewHope = "NewHope", Usenix<{ NewHope::DEGREE }, { NewHope::BINOMIAL }, 1824, 2048>
}

#[cfg(feature = "research")]
kem_set! {
    /// The 2016 paper's n = 512 set, which its authors advise against. Passively secure.
    ///
    /// They published no byte format for it, so this one follows [`NewHope`]'s and is not known to
    /// match any other library's. An honest exchange fails with probability at most 2^-40.
    JarJar = "JarJar", Usenix<{ JarJar::DEGREE }, { JarJar::BINOMIAL }, 928, 1024>
}

kem_set! {
    /// NewHope512-CPA-KEM of NIST's second round, version 1.1. Passively secure.
    ///
    /// **It has only about 111 classical bits** of core-SVP security, and 100 quantum bits. Use
    /// [`NewHope1024Cpa`] unless a peer needs this set.
    NewHope512Cpa = "NewHope-512-CPA",
        Cpa<{ NewHope512Cpa::DEGREE }, 928, 1088>
}

kem_set! {
    /// NewHope1024-CPA-KEM of NIST's second round, version 1.1. Passively secure.
    NewHope1024Cpa = "NewHope-1024-CPA",
        Cpa<{ NewHope1024Cpa::DEGREE }, 1824, 2176>
}

kem_set! {
    /// NewHope512-CCA-KEM of NIST's second round, version 1.1. A peer on an earlier version gets a
    /// different shared secret.
    ///
    /// **It has only about 111 classical bits** of core-SVP security, and 100 quantum bits. Use
    /// [`NewHope1024Cca`] unless a peer needs this set.
    NewHope512Cca: CcaSecure, Reusable = "NewHope-512-CCA",
        Cca<{ NewHope512Cca::DEGREE }, 928, 1120, 1888>
}

kem_set! {
    /// NewHope1024-CCA-KEM of NIST's second round, version 1.1. A peer on an earlier version gets a
    /// different shared secret.
    NewHope1024Cca: CcaSecure, Reusable = "NewHope-1024-CCA",
        Cca<{ NewHope1024Cca::DEGREE }, 1824, 2208, 3680>
}

/// The parameters, which the family's estimator reads too.
macro_rules! parameters {
    ($($set:ident: $degree:literal, $binomial:expr;)+) => {$(
        #[doc(hidden)]
        impl $set {
            pub const DEGREE: usize = $degree;
            pub const BINOMIAL: usize = $binomial;
        }
    )+};
}

parameters! {
    NewHope: 1024, 16;
    NewHope512Cpa: 512, nist::K;
    NewHope1024Cpa: 1024, nist::K;
    NewHope512Cca: 512, nist::K;
    NewHope1024Cca: 1024, nist::K;
}

#[cfg(feature = "research")]
parameters! {
    JarJar: 512, 24;
}

#[cfg(all(doctest, feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;
