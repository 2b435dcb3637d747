//! JSON. Every key is always present, and is null where it does not apply or is infinite.

use estimator::{Attack, Cost, Method, ZeroGuess};
use serde_json::{Value, json};

use crate::report::{Report, reuse};

pub(crate) fn single(report: &Report) -> String {
    format!("{:#}", object(report))
}

pub(crate) fn list(reports: &[Report]) -> String {
    format!("{:#}", reports.iter().map(object).collect::<Value>())
}

fn object(report: &Report) -> Value {
    let (set, shipped) = (&report.parameters, report.shipped.as_ref());
    let guesses = report.security.zero_guessing;
    let [classical, quantum, plausible] =
        report.winning_guesses().map(|guess| guess.map_or(f64::INFINITY, |guess| guess.bits));
    // A program may read only one lattice attack's figures, so a cheaper guess caps them.
    let capped = |mut lattice: Attack| {
        let (cost, cap) = (&mut lattice.cost, report.security.guessing);
        cost.classical = cost.classical.min(cap.classical).min(classical);
        cost.quantum = cost.quantum.min(cap.quantum).min(quantum);
        cost.plausible = cost.plausible.min(cap.plausible).min(plausible);
        attack(lattice)
    };
    json!({
        "name": shipped.map(|set| set.name),
        "research": shipped.map(|set| set.research),
        "key_reuse": shipped.map(reuse),
        "claimed_security": shipped.map(|set| set.claimed_security),
        "claimed_failure": shipped.map(|set| set.claimed_failure),
        "n": set.n(),
        "q": set.q(),
        "deviation": set.noise().deviation(),
        "samples": set.samples(),
        "primal": report.security.primal.map(capped),
        "dual": capped(report.security.dual),
        "guessing": cost(report.security.guessing),
        "zero_guessing": {
            "classical": zero_guess(guesses.classical),
            "quantum": zero_guess(guesses.quantum),
            "plausible": zero_guess(guesses.plausible),
        },
        "cost": cost(report.security.cost()),
        "warnings": report.warnings(),
        "forgery": shipped.and_then(|set| set.forgery).map(|forgery| json!({
            "lattice": forgery.lattice.map(attack),
            "quantum_search": forgery.quantum_search,
        })),
        "failure": report.failure.map(|failure| json!({
            "never": failure.method == Method::WorstCase,
            "log2": failure.log2,
            "log2_per_part": failure.log2_per_part,
            "log2_bound": failure.log2_bound,
            "is_bound": failure.method.is_bound(),
            "method": failure.method.to_string(),
        })),
        "renyi": report.renyi.map(|(order, value)| json!({ "order": order, "divergence": value })),
        "message_bytes": report.messages,
    })
}

fn attack(attack: Attack) -> Value {
    json!({ "block_size": attack.block_size, "samples": attack.samples, "cost": cost(attack.cost) })
}

fn zero_guess(guess: ZeroGuess) -> Value {
    json!({ "zeros": guess.zeros, "block_size": guess.block_size, "bits": guess.bits })
}

fn cost(cost: Cost) -> Value {
    json!({ "classical": cost.classical, "quantum": cost.quantum, "plausible": cost.plausible })
}
