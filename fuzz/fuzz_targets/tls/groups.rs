//! The groups that need no password.

use frodo_fuzz::{Channel, Outcome};
use rustls::crypto::SupportedKxGroup;
use rustls::crypto::ring::kx_group::X25519;
use rustls_pq::{Renumbered, kx_group};

/// A hybrid under a code point of the user's.
const RENUMBERED: Renumbered = Renumbered::new(kx_group::X25519_NEWHOPE, 0xFED0);

pub fn key_shares(channel: &mut Channel<'_>) -> Outcome {
    // On ring, the fallback provider's first group is this crate's X25519MLKEM768.
    let groups = [kx_group::ALL, &rustls_pq::provider_with_fallback().kx_groups[..1]].concat();
    exchange(frodo_fuzz::choose(&groups, channel.seed()), channel)
}

pub fn renumbered(channel: &mut Channel<'_>) -> Outcome {
    exchange(&RENUMBERED, channel)
}

fn exchange(group: &dyn SupportedKxGroup, channel: &mut Channel<'_>) -> Outcome {
    let client = group.start().unwrap();
    let server = group.start_and_complete(&channel.carry(0, 2, client.pub_key())).ok()?;
    let secret = client.complete(&channel.carry(1, 2, &server.pub_key)).ok()?;
    assert_eq!(server.group, group.name());
    assert!(secret.secret_bytes() == server.secret.secret_bytes() || !channel.is_intact());
    Some(secret.secret_bytes().to_vec())
}

/// A server may answer a hybrid's curve alone.
pub fn classical_half(channel: &mut Channel<'_>) -> Outcome {
    let client = RENUMBERED.start().unwrap();
    let server = X25519.start_and_complete(client.hybrid_component().unwrap().1).unwrap();
    let secret = client.complete_hybrid_component(&channel.carry(0, 1, &server.pub_key)).ok()?;
    assert!(secret.secret_bytes() == server.secret.secret_bytes() || !channel.is_intact());
    Some(Vec::new())
}

/// A name from a configuration file finds a group only if it has that group's letters and digits,
/// but for those that some peers leave out.
pub fn names(channel: &mut Channel<'_>) -> Outcome {
    let name_of = |number| kx_group::name_of(number).unwrap();
    let plain = |name: &str| {
        let optional = ["-", "_", "/", "kem", "sec", "r1"].into_iter();
        optional.fold(name.to_ascii_lowercase(), |name, part| name.replace(part, ""))
    };
    let name = name_of(frodo_fuzz::choose(kx_group::ALL, channel.seed()).name());
    let name = String::from_utf8(channel.carry(0, 1, name.as_bytes())).ok()?;
    match rustls_pq::provider_with_groups(&format!("{name},{name}")) {
        Ok(listed) => {
            assert!(listed.kx_groups.iter().all(|g| rustls_pq::is_post_quantum(g.name())))
        }
        Err(error) => assert!(!error.to_string().contains('\n')),
    }
    assert_eq!(plain(name_of(kx_group::by_name(&name)?.name())), plain(&name));
    Some(Vec::new())
}
