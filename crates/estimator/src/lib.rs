//! Attack costs, failure rates and message sizes of LWE and Ring-LWE key exchanges. The code has
//! not been audited.
//!
//! ```
//! use estimator::{Noise, Parameters, Reconciliation, Structure};
//!
//! let newhope = Parameters::new(1024, 12289, Noise::binomial(16)?)?
//!     .with_exchange(Structure::Ring, Reconciliation::NewHope { dimension: 4 })?;
//!
//! assert_eq!(newhope.security().cost().quantum.floor(), 254.0);
//! assert!(newhope.failure().unwrap().log2 < -98.0);
//! assert_eq!(newhope.sizes().unwrap().ciphertext, 2048);
//! # Ok::<(), estimator::Error>(())
//! ```
//!
//! Start from [`Parameters`] for a set of your own, or from the `shipped` module for the family's.
//!
//! # What the figures mean
//!
//! Security is core-SVP: the cost of one call to a lattice sieve, in the least dimension at which
//! the primal or the dual attack works. A whole attack makes many such calls, so the yardstick is
//! low on purpose. For narrow noise it can be cheaper to guess [the secret](Security::guessing) or
//! [some of its zeros](ZeroGuessing), and [`Security::cost`] gives the least of all four. It leaves
//! out hybrid attacks, which search part of the secret, and attacks on a ring's structure. Below a
//! block size of about 200 it is rough.
//!
//! A failure rate is for honest parties, averaged over keys. Each says by which [`Method`] it was
//! found, and so what it assumes.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `shipped` | yes | The family's own sets. It turns on `research` in the scheme crates, for your whole build. |
//! | `cli` | yes | The `frodo-estimator` command, and `shipped` |
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod attack;
mod error;
mod failure;
mod noise;
mod parameters;
#[cfg(feature = "shipped")]
pub mod shipped;
mod sizes;

pub use attack::{Attack, Convention, Cost, Security, ZeroGuess, ZeroGuessing};
pub use error::Error;
pub use failure::{Failure, Method};
pub use noise::Noise;
pub use parameters::{Parameters, Reconciliation, Structure};
pub use sizes::Sizes;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
