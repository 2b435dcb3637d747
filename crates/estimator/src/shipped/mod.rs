//! Every set that the family ships.
//!
//! Names, parameters and sizes come from the constants that the scheme crates run on. What the
//! designers claim is written here.
//!
//! ```
//! let set = estimator::shipped::named("FrodoKEM-976-AES").unwrap();
//! assert_eq!(set.messages, [15632, 15792]);
//! assert!(set.parameters.security().cost().quantum > 185.0);
//! ```

mod authenticated;
mod matrices;
mod rings;

use lattice_core::{CcaSecure, Kem, Reusable};

use crate::{Attack, Error, Noise, Parameters};

/// A shipped set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Set {
    /// Its name, such as `FrodoKEM-976-AES`.
    pub name: &'static str,
    /// The problem behind it. For a signature scheme that is recovery of the key.
    pub parameters: Parameters,
    /// Bytes in each message, in order. For a KEM these are the public key and the ciphertext, and
    /// for a signature scheme the public key and the signature.
    pub messages: Vec<u64>,
    /// How often a private key may serve.
    pub reuse: Reuse,
    /// Whether it exists only under its crate's `research` feature, and is not to be deployed.
    pub research: bool,
    /// The security that its designers claim, in their own cost model: bits, classical then
    /// quantum where they give both, or a NIST category.
    pub claimed_security: Option<&'static str>,
    /// log2 of the failure rate that its designers claim.
    pub claimed_failure: Option<f64>,
    /// The order at which its designers compare the noise with a rounded Gaussian.
    pub renyi_order: Option<f64>,
    /// For a signature scheme, the attacks that need no private key.
    pub forgery: Option<Forgery>,
}

/// Rough costs of forging a signature without the private key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forgery {
    /// Finding a vector as short as a signature. Only its Euclidean norm is counted, not the limit
    /// on each entry. `None` if no block size finds one.
    pub lattice: Option<Attack>,
    /// log2 of the steps in Grover's search for a message with a given challenge. A classical
    /// search takes twice as many bits.
    pub quantum_search: f64,
}

/// How often a private key may serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reuse {
    /// For one exchange.
    Once,
    /// For fewer than 256 ciphertexts.
    Limited,
    /// Without limit.
    Unlimited,
    /// The key is meant to be kept, but a peer can recover it.
    Leaks,
}

/// All the sets, a crate at a time.
pub fn sets() -> Vec<Set> {
    let families = [matrices::frodo, rings::newhope, rings::rlwe, rings::pake, authenticated::ake];
    families.iter().flat_map(|family| family().expect("shipped sets are valid")).collect()
}

/// The set of this name, in upper or lower case.
pub fn named(name: &str) -> Option<Set> {
    sets().into_iter().find(|set| set.name.eq_ignore_ascii_case(name))
}

impl Set {
    fn new(name: &'static str, parameters: Parameters, messages: &[usize]) -> Self {
        Self {
            name,
            parameters,
            messages: messages.iter().map(|bytes| *bytes as u64).collect(),
            reuse: Reuse::Once,
            research: false,
            claimed_security: None,
            claimed_failure: None,
            renyi_order: None,
            forgery: None,
        }
    }

    fn passive<K: Kem>(parameters: Parameters) -> Self {
        Self::new(K::NAME, parameters, &[K::ENCAPSULATION_KEY_SIZE, K::CIPHERTEXT_SIZE])
    }

    fn limited<K: CcaSecure>(parameters: Parameters) -> Self {
        Self { reuse: Reuse::Limited, ..Self::passive::<K>(parameters) }
    }

    fn reusable<K: Reusable>(parameters: Parameters) -> Self {
        Self { reuse: Reuse::Unlimited, ..Self::passive::<K>(parameters) }
    }

    fn claiming(self, security: &'static str, claimed_failure: Option<f64>) -> Self {
        Self { claimed_security: Some(security), claimed_failure, ..self }
    }

    fn for_research(self) -> Self {
        Self { research: true, ..self }
    }
}

/// The noise of a sampler that draws a number below `total`, and counts the thresholds that do not
/// exceed it to get the magnitude.
fn sampled(thresholds: impl Iterator<Item = u128>, total: u128) -> Result<Noise, Error> {
    let edges: Vec<u128> = [0].into_iter().chain(thresholds).chain([total]).collect();
    let mut weights: Vec<f64> = edges.windows(2).map(|pair| (pair[1] - pair[0]) as f64).collect();
    // Zero has both signs to itself.
    weights[0] *= 2.0;
    Noise::table(&weights)
}

fn law_of(noise: &lattice_core::sample::Noise) -> Result<Noise, Error> {
    use lattice_core::internal::sample::{Shape, shape_of};
    match shape_of(noise) {
        &Shape::Binomial(k) => Noise::binomial(k.into()),
        &Shape::Uniform(bound) => Noise::uniform(bound.into()),
        Shape::Table { entries, length } => sampled(
            entries[..usize::from(*length)].iter().map(|&entry| u128::from(entry) + 1),
            1 << 15,
        ),
        Shape::Gaussian(table) => sampled(table.rows().iter().copied(), 1 << 127),
    }
}
