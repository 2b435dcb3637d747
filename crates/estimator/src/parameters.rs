//! A parameter set, checked when it is made.

use crate::error::require;
use crate::{Convention, Error, Failure, Noise, Security, Sizes, attack, failure, sizes};

const MAX_DIMENSION: u64 = 65_536;

/// What the public element `a` is, in the samples a·s + e.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Structure {
    /// An n by n matrix, as in Frodo.
    Matrix {
        /// The columns of each party's secret. The key comes from their square.
        columns: u32,
    },
    /// An element modulo x^n + 1, where n is a power of two.
    Ring,
    /// An element modulo 1 + x + … + x^n, where n + 1 is an odd prime.
    PrimeRing,
}

/// How the parties get equal bits from values that are only close.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reconciliation {
    /// A hint bit for each coefficient: Peikert's method, and with more key bits Frodo's of 2016.
    Hint {
        /// Key bits from each coefficient.
        bits: u32,
    },
    /// Ding's signal and parity, with doubled errors, one of which each party adds to its value.
    Signal,
    /// The sender adds the key to the high bits, as in FrodoKEM and LPR.
    Decoding {
        /// Key bits in each coefficient.
        bits: u32,
    },
    /// The 2016 NewHope's two hint bits for each coefficient. Needs [`Structure::Ring`].
    NewHope {
        /// Coefficients for each key bit: 2 or 4.
        dimension: u32,
    },
    /// The NIST NewHope's repeated key bits in a compressed element. Needs [`Structure::Ring`].
    Repetition {
        /// Coefficients for each key bit: 2 or 4.
        dimension: u32,
        /// The bits of each coefficient that are sent.
        kept_bits: u32,
    },
    /// Ding's signal in the authenticated exchange of Zhang, Zhang, Ding, Snook and Dagdelen. The
    /// set's own noise is that of the static keys. Needs [`Structure::Ring`].
    Zzdsd {
        /// Whether both parties send an ephemeral element.
        two_pass: bool,
        /// The deviation of ephemeral secrets.
        ephemeral: f64,
        /// The deviation of the hashed challenges.
        challenge: f64,
    },
}

/// An LWE problem whose secret and errors follow one distribution, and perhaps an exchange on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    n: u64,
    q: u64,
    noise: Noise,
    samples: Option<u64>,
    exchange: Option<(Structure, Reconciliation)>,
}

impl Parameters {
    /// The problem of dimension `n`, from 1 to 65,536, modulo `q`. Noise wider than `q` is refused.
    pub fn new(n: u64, q: u64, noise: Noise) -> Result<Self, Error> {
        require!((1..=MAX_DIMENSION).contains(&n), "n must be from 1 to {MAX_DIMENSION}, got {n}");
        require!(q >= 2, "q must be at least 2, got {q}");
        require!(noise.width() <= q as f64, "the noise is wider than q = {q}");
        Ok(Self { n, q, noise, samples: None, exchange: None })
    }

    /// Sets how many samples an attacker sees. Otherwise that is n plus the columns for a matrix,
    /// and 2n for anything else.
    pub fn with_samples(self, samples: u64) -> Result<Self, Error> {
        require!(samples > 0, "an attack needs at least 1 sample");
        Ok(Self { samples: Some(samples), ..self })
    }

    /// Describes the exchange, which gives the set a failure rate and sizes. It is refused unless
    /// n suits the structure and q leaves room for the key bits.
    pub fn with_exchange(
        self,
        structure: Structure,
        reconciliation: Reconciliation,
    ) -> Result<Self, Error> {
        self.check_structure(structure)?;
        self.check_reconciliation(structure, reconciliation)?;
        Ok(Self { exchange: Some((structure, reconciliation)), ..self })
    }

    fn check_structure(&self, structure: Structure) -> Result<(), Error> {
        let n = self.n;
        match structure {
            Structure::Matrix { columns } => {
                require!((1..=1024).contains(&columns), "columns must be from 1 to 1024");
            }
            Structure::Ring => {
                require!(n.is_power_of_two(), "x^n + 1 needs n to be a power of two, got {n}");
            }
            Structure::PrimeRing => {
                let m = n + 1;
                let is_prime = (2..=m.isqrt()).all(|divisor| !m.is_multiple_of(divisor));
                require!(m > 2 && is_prime, "a prime ring needs n + 1 to be an odd prime, got {m}");
            }
        }
        Ok(())
    }

    fn check_reconciliation(&self, structure: Structure, how: Reconciliation) -> Result<(), Error> {
        let q = self.q;
        // Keeps a coefficient's tolerance at 1 or more.
        let fits = |bits: u32, spare: u32| {
            require!(bits > 0, "a coefficient must carry at least 1 bit");
            require!(
                bits.saturating_add(spare) <= q.ilog2(),
                "q = {q} is too small for {bits} bit(s) a coefficient"
            );
            Ok(())
        };
        let in_ring = |dimension: u32| {
            require!(structure == Structure::Ring, "this reconciliation needs the ring x^n + 1");
            require!(matches!(dimension, 2 | 4), "the dimension must be 2 or 4, got {dimension}");
            require!(self.n >= dimension.into(), "n must be at least {dimension}");
            fits(1, 2)
        };
        match how {
            Reconciliation::Hint { bits } => fits(bits, 2),
            Reconciliation::Signal => fits(1, 2),
            Reconciliation::Decoding { bits } => fits(bits, 1),
            Reconciliation::NewHope { dimension } => in_ring(dimension),
            Reconciliation::Repetition { dimension, kept_bits } => {
                in_ring(dimension)?;
                require!(kept_bits >= 2, "compression must keep at least 2 bits");
                require!(kept_bits <= self.modulus_bits(), "q = {q} has under {kept_bits} bits");
                Ok(())
            }
            Reconciliation::Zzdsd { ephemeral, challenge, .. } => {
                for sigma in [ephemeral, challenge] {
                    Self::new(self.n, q, Noise::gaussian(sigma)?)?;
                }
                in_ring(2)
            }
        }
    }

    /// The dimension.
    pub fn n(&self) -> u64 {
        self.n
    }

    /// The modulus.
    pub fn q(&self) -> u64 {
        self.q
    }

    /// The distribution of secrets and errors.
    pub fn noise(&self) -> &Noise {
        &self.noise
    }

    /// What [`with_exchange`](Self::with_exchange) set.
    pub fn exchange(&self) -> Option<(Structure, Reconciliation)> {
        self.exchange
    }

    /// The most samples that an attack may use.
    pub fn samples(&self) -> u64 {
        self.samples.unwrap_or(match self.exchange {
            Some((Structure::Matrix { columns }, _)) => self.n + u64::from(columns),
            _ => 2 * self.n,
        })
    }

    /// The cost of the primal and dual attacks and of guessing, by the family's yardstick.
    pub fn security(&self) -> Security {
        self.security_by(Convention::Standard)
    }

    /// The same costs as some paper counts them.
    pub fn security_by(&self, convention: Convention) -> Security {
        attack::estimate(self, convention)
    }

    /// How often honest parties disagree, if the set has an exchange.
    pub fn failure(&self) -> Option<Failure> {
        self.exchange.map(|(structure, how)| failure::estimate(self, structure, how))
    }

    /// The sizes of the two messages, if the set has an exchange.
    pub fn sizes(&self) -> Option<Sizes> {
        self.exchange.map(|(structure, how)| sizes::count(self, structure, how))
    }

    /// ⌈log2 q⌉.
    pub(crate) fn modulus_bits(&self) -> u32 {
        (self.q - 1).ilog2() + 1
    }

    /// The coefficients of the value that the parties nearly share.
    pub(crate) fn coefficients(&self, structure: Structure) -> u64 {
        match structure {
            Structure::Matrix { columns } => u64::from(columns).pow(2),
            Structure::Ring | Structure::PrimeRing => self.n,
        }
    }
}
