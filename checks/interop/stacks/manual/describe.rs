use rustls_pq::{is_post_quantum, kx_group::name_of};

fn describe(connection: &rustls::CommonState) -> String {
    // A resumed TLS 1.2 session has no key exchange, and so no group.
    let group = connection.negotiated_key_exchange_group().map(|group| group.name());
    let name = group.and_then(name_of).unwrap_or("no key exchange");
    format!("{name}, post-quantum: {}", group.is_some_and(is_post_quantum))
}
