//! One set in detail.

use estimator::{Attack, Cost, Failure, Method, ZeroGuess};

use crate::report::{Report, reuse, rounded_up};

const ATTACKERS: [&str; 3] = ["classical", "quantum", "plausible"];
const NO_BLOCK_SIZE: &str = "no block size succeeds";

pub(crate) fn render(report: &Report) -> String {
    let mut lines = Vec::new();
    let mut line = |label: &str, value: String| lines.push(format!("{label:<10}{value}"));
    let (set, security) = (&report.parameters, report.security);
    if let Some(set) = &report.shipped {
        let warning = if set.research { " (for research: do not deploy)" } else { "" };
        line("Set", format!("{}{warning}", set.name));
        line("Key reuse", reuse(set).into());
        if let Some(claim) = set.claimed_security {
            let failure = set.claimed_failure.map(|log2| format!(", failure 2^{log2}"));
            line("Claimed", format!("{claim}{}", failure.unwrap_or_default()));
        }
    }
    let (n, q, deviation, samples) = (set.n(), set.q(), set.noise().deviation(), set.samples());
    line("Problem", format!("n = {n}, q = {q}, deviation {deviation:.3}, up to {samples} samples"));
    if report.is_guessable() {
        line("Guessing", cost(security.guessing));
    } else {
        line("Primal", security.primal.map_or(NO_BLOCK_SIZE.into(), attack));
        line("Dual", attack(security.dual));
    }
    for (attacker, guess) in ATTACKERS.into_iter().zip(report.winning_guesses()) {
        if let Some(guess) = guess {
            line("Zeros", zero_guess(guess, attacker));
        }
    }
    line(if report.is_guessable() { "Cheapest" } else { "Core-SVP" }, cost(security.cost()));
    for warning in report.warnings() {
        line("Warning", warning);
    }
    if let Some(forgery) = report.shipped.as_ref().and_then(|set| set.forgery) {
        line("Forgery", forgery.lattice.map_or(NO_BLOCK_SIZE.into(), attack));
        line("Grover", format!("{:.1} quantum bits to match a challenge", forgery.quantum_search));
    }
    if let Some(rate) = report.failure {
        line("Failure", failure(rate));
    }
    if let Some((order, divergence)) = report.renyi {
        line("Rényi", format!("{divergence:.6} at order {order}"));
    }
    if !report.messages.is_empty() {
        line("Bytes", report.message_sizes());
    }
    lines.join("\n")
}

fn attack(attack: Attack) -> String {
    format!("block size {}, {} samples: {}", attack.block_size, attack.samples, cost(attack.cost))
}

fn zero_guess(ZeroGuess { zeros, block_size, bits, .. }: ZeroGuess, attacker: &str) -> String {
    match block_size {
        0 => format!("guess all {zeros}: {bits:.1} {attacker} bits"),
        _ => format!("guess {zeros}, then block size {block_size}: {bits:.1} {attacker} bits"),
    }
}

fn cost(Cost { classical, quantum, plausible, .. }: Cost) -> String {
    format!("{classical:.1} classical, {quantum:.1} quantum, {plausible:.1} plausible bits")
}

fn failure(Failure { log2, method, log2_bound, .. }: Failure) -> String {
    let at_most = |bound: f64| format!("at most 2^{}", rounded_up(bound));
    match (method, log2_bound) {
        (Method::WorstCase, _) => format!("never ({method})"),
        (_, Some(bound)) => format!("2^{log2:.1} ({method}); {} without that", at_most(bound)),
        _ if method.is_bound() => format!("{} ({method})", at_most(log2)),
        _ => format!("2^{log2:.1} ({method})"),
    }
}
