//! What the network programs share: their options, and the QUIC configuration.

mod options;
pub mod quic;

use std::process::ExitCode;

pub use frodo_examples::Result;
pub use options::{ClientOptions, Groups, Login, SERVER_ID, ServerOptions};

/// Ends a program, printing any error with its causes.
pub fn exit(result: Result) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let causes = std::iter::successors(error.source(), |cause| cause.source());
    eprintln!("error: {error}{}", causes.map(|cause| format!(": {cause}")).collect::<String>());
    ExitCode::FAILURE
}
