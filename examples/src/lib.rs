//! What the examples share.

mod counted;
mod identity;

use std::process::ExitCode;

pub use counted::Counted;
pub use identity::{Identity, client_config};

/// Any error, for programs that only report it.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The name of the group that a connection negotiated.
pub fn group_name(connection: &rustls::CommonState) -> &'static str {
    let group = connection.negotiated_key_exchange_group();
    group.and_then(|group| rustls_pq::kx_group::name_of(group.name())).unwrap_or("none")
}

/// Ends a program, printing any error with its causes.
pub fn exit(result: Result) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let causes = std::iter::successors(error.source(), |cause| cause.source());
    eprintln!("error: {error}{}", causes.map(|cause| format!(": {cause}")).collect::<String>());
    ExitCode::FAILURE
}
