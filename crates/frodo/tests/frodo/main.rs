//! The crate through its public interface.

mod known_answers;
