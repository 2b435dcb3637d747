//! A parameter set, with the operations that the checks run on it.

use crate::generator::Generator;
use crate::trail::Scenario;

/// Runs both parties in one function. Returns a byte of the agreed key.
pub(crate) type Exchange = fn(&mut Generator) -> u8;
pub(crate) type Operation = fn(&mut Generator);

pub(crate) struct Subject {
    pub(crate) name: String,
    /// The thread stack that an exchange may need in a release build.
    pub(crate) stack_kib: usize,
    /// False where another project's code handles the secrets.
    pub(crate) is_constant_time: bool,
    /// Takes long under Valgrind, and has a quicker sibling built from the same source.
    pub(crate) is_slow: bool,
    pub(crate) exchanges: Vec<Exchange>,
    /// Damaged messages, wrong passwords, and stored and prepared keys.
    pub(crate) operations: Vec<Operation>,
    /// Every call, each on a stack that is then searched.
    pub(crate) scenarios: Vec<Scenario>,
    /// Inspects the drop of each secret type.
    pub(crate) wiping: Operation,
}

impl Subject {
    pub(crate) fn new(name: &str, stack_kib: usize, exchange: Exchange, wiping: Operation) -> Self {
        Self {
            name: name.into(),
            stack_kib,
            is_constant_time: true,
            is_slow: false,
            exchanges: vec![exchange],
            operations: Vec::new(),
            scenarios: Vec::new(),
            wiping,
        }
    }

    pub(crate) fn slow(self) -> Self {
        Self { is_slow: true, ..self }
    }

    pub(crate) fn and(mut self, operation: Operation) -> Self {
        self.operations.push(operation);
        self
    }

    pub(crate) fn and_searching(mut self, scenario: Scenario) -> Self {
        self.scenarios.push(scenario);
        self
    }
}
