//! What the examples share.

mod counted;
mod identity;

pub use counted::Counted;
pub use identity::{Identity, client_config};

/// Any error, for programs that only report it.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The name of the group that a connection negotiated, be it one of ours or of rustls's.
pub fn group_name(connection: &rustls::CommonState) -> String {
    let Some(group) = connection.negotiated_key_exchange_group() else {
        return "none".to_owned();
    };
    rustls_pq::kx_group::name_of(group.name())
        .map_or_else(|| format!("{:?}", group.name()), str::to_owned)
}
