//! All the figures for one set, which each format then prints.

use estimator::shipped::{Reuse, Set};
use estimator::{Convention, Error, Failure, Parameters, Security, ZeroGuess};

/// Below this block size the model is rough.
const ROUGH: u64 = 200;

pub(crate) struct Report {
    pub(crate) shipped: Option<Set>,
    pub(crate) parameters: Parameters,
    pub(crate) security: Security,
    pub(crate) failure: Option<Failure>,
    /// Bytes in each message.
    pub(crate) messages: Vec<u64>,
    /// The order and the divergence.
    pub(crate) renyi: Option<(f64, f64)>,
}

impl Report {
    pub(crate) fn custom(
        parameters: Parameters,
        convention: Convention,
        renyi_order: Option<f64>,
    ) -> Result<Self, Error> {
        let divergence = renyi_order.map(|order| parameters.noise().renyi_divergence(order));
        let sizes = parameters.sizes();
        Ok(Self {
            shipped: None,
            renyi: renyi_order.zip(divergence.transpose()?),
            security: parameters.security_by(convention),
            failure: parameters.failure(),
            messages: sizes.map_or(vec![], |sizes| vec![sizes.public_key, sizes.ciphertext]),
            parameters,
        })
    }

    pub(crate) fn shipped(set: Set, convention: Convention) -> Result<Self, Error> {
        let report = Self::custom(set.parameters.clone(), convention, set.renyi_order)?;
        Ok(Self { messages: set.messages.clone(), shipped: Some(set), ..report })
    }

    pub(crate) fn is_guessable(&self) -> bool {
        let Security { primal, dual, guessing, .. } = self.security;
        // Grover's search gains more than a quantum sieve does, so guessing wins here first.
        guessing.quantum <= primal.unwrap_or(dual).cost.quantum.min(dual.cost.quantum)
    }

    /// For the classical, quantum and plausible attacker: the guess of zeros, if nothing is cheaper.
    pub(crate) fn winning_guesses(&self) -> [Option<ZeroGuess>; 3] {
        let (guesses, least) = (self.security.zero_guessing, self.security.cost());
        [
            (guesses.classical, least.classical),
            (guesses.quantum, least.quantum),
            (guesses.plausible, least.plausible),
        ]
        .map(|(guess, least)| (guess.zeros > 0 && guess.bits <= least).then_some(guess))
    }

    /// The reasons to take the set as weaker than its figures.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let Security { primal, dual, .. } = self.security;
        let mut reasons = Vec::new();
        if self.is_guessable() {
            reasons.push(
                "guessing the secret beats the lattice attacks, and a mix of both costs less"
                    .into(),
            );
        } else if self.winning_guesses().iter().any(Option::is_some) {
            reasons.push("guessing zeros pays, and a hybrid attack may cost less still".into());
        }
        let guessed = self.winning_guesses().into_iter().flatten().map(|guess| guess.block_size);
        let plain = [primal.unwrap_or(dual).block_size, dual.block_size];
        if guessed.chain(plain).any(|size| (1..ROUGH).contains(&size)) {
            reasons.push(format!("the model is rough below block size {ROUGH}"));
        }
        reasons.into_iter().map(|reason| reason + ": treat as unsafe").collect()
    }

    pub(crate) fn message_sizes(&self) -> String {
        self.messages.iter().map(u64::to_string).collect::<Vec<_>>().join(" + ")
    }
}

pub(crate) fn reuse(set: &Set) -> &'static str {
    match set.reuse {
        Reuse::Unlimited => "yes",
        Reuse::Limited => "under 256 times",
        Reuse::Leaks => "leaks",
        _ => "no",
    }
}

/// A bound to one decimal place, and still a bound.
pub(crate) fn rounded_up(bound: f64) -> String {
    format!("{:.1}", (bound * 10.0).ceil() / 10.0)
}
