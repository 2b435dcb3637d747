//! Exchanges in which the fuzzer edits one message on its way.
#![forbid(unsafe_code)]

use chacha20::ChaCha20Rng;
use lattice_core::internal::hooks::same_on_each_backend;
use lattice_core::internal::hooks::with_chacha20;
use lattice_core::rand_core::SeedableRng;

/// The option that a byte of the input names.
pub fn choose<T: Copy>(options: &[T], byte: u8) -> T {
    options[usize::from(byte) % options.len()]
}

/// What a parser accepted. If it refused, its error must have a text.
pub fn explained<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(error.to_string(), "")).ok()
}

/// The outputs of an exchange, or `None` if a party refused a message.
pub type Outcome = Option<Vec<u8>>;

/// An exchange to choose from.
pub type Case = fn(&mut Channel<'_>) -> Outcome;

/// Carries an exchange's messages, and edits one.
///
/// An input is a byte each for the case, the message and the seed, then edits. Since these apply to
/// a valid message, an empty corpus already gets past every length check.
pub struct Channel<'a> {
    message: u8,
    seed: u8,
    edits: &'a [u8],
    is_intact: bool,
}

/// Runs the case that `input` chooses. It must succeed unless a message was changed.
///
/// A number past the last case runs nothing, so that adding a case leaves each seed its meaning.
pub fn run(cases: &[Case], input: &[u8]) -> Outcome {
    let (&[case, message, seed], edits) = input.split_first_chunk()?;
    let mut channel = Channel { message, seed, edits, is_intact: true };
    let outcome = cases.get(usize::from(case))?(&mut channel);
    assert!(outcome.is_some() || !channel.is_intact, "an honest exchange failed");
    outcome
}

/// As [`run`], and for one seed in sixteen every backend must give the same outcome.
pub fn run_and_compare(cases: &[Case], input: &[u8]) {
    match input {
        // Private noise comes from AES where the CPU has it, which would differ by design.
        [_, _, 0xF0..=0xFF, ..] => same_on_each_backend(|| with_chacha20(|| run(cases, input))),
        _ => run(cases, input),
    };
}

impl Channel<'_> {
    /// The rest of the input, for a case that has no message to edit.
    pub fn script(&self) -> &[u8] {
        self.edits
    }

    /// The byte that the input gave for choices other than the case and the message.
    pub fn seed(&self) -> u8 {
        self.seed
    }

    /// A generator that the input seeds.
    pub fn rng(&self) -> ChaCha20Rng {
        ChaCha20Rng::seed_from_u64(self.seed.into())
    }

    /// Whether every message so far arrived as it was sent.
    pub fn is_intact(&self) -> bool {
        self.is_intact
    }

    /// Delivers message number `index` of the exchange's `count`.
    pub fn carry(&mut self, index: u8, count: u8, sent: &[u8]) -> Vec<u8> {
        let mut received = sent.to_vec();
        if self.message % count == index {
            self.edits.as_chunks().0.iter().for_each(|&edit| apply(edit, &mut received));
            self.is_intact &= received == sent;
        }
        received
    }
}

/// Most edits keep the length, and many aim at an end, where the headers and tags are.
fn apply([kind, low, high, value]: [u8; 4], message: &mut Vec<u8>) {
    let offset = match kind >> 6 {
        0 => usize::from(low % 64),
        1 => message.len().saturating_sub(usize::from(low % 64)),
        _ => usize::from(u16::from_le_bytes([low, high])),
    };
    let at = offset % (message.len() + 1);
    let rest = message[at..].iter_mut();
    match kind % 16 {
        0..6 => rest.take(1).for_each(|byte| *byte ^= value),
        6..10 => rest.take(1).for_each(|byte| *byte = value),
        10..12 => rest.take(8).for_each(|byte| *byte = value),
        12 => rest.for_each(|byte| *byte = value),
        13 => message.insert(at, value),
        14 => drop(message.drain(at..message.len().min(at + 1))),
        _ => message.truncate(at),
    }
}
