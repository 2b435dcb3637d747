//! Look-ups by name and by number, over the table of groups and those that the program registers.

use std::sync::{PoisonError, RwLock};

use rustls::crypto::SupportedKxGroup;
use rustls::{Error, NamedGroup};

use super::catalogue::{PASSWORD_LOGIN, WITHDRAWN_PASSWORD_LOGIN, registered};
use super::{ALL, NAMES};

type Group = &'static dyn SupportedKxGroup;

/// The program's own groups, each with its number and its name.
static OWN: RwLock<Vec<(NamedGroup, &str, Group)>> = RwLock::new(Vec::new());

fn same_name(first: &str, second: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_uppercase())
    }
    letters(first).eq(letters(second))
}

fn ready_made_name(group: NamedGroup) -> Option<&'static str> {
    NAMES.iter().find(|(code_point, _)| *code_point == u16::from(group)).map(|(_, name)| *name)
}

/// The group with the given name, such as `X25519_EFRODO640_AES`, from this module or [`register`].
///
/// Case, hyphens and underscores do not matter.
pub fn by_name(name: &str) -> Option<&'static dyn SupportedKxGroup> {
    let matches = |known| same_name(known, name);
    let own = OWN.read().unwrap_or_else(PoisonError::into_inner);
    let ready_made = ALL.iter().find(|group| ready_made_name(group.name()).is_some_and(matches));
    ready_made.copied().or_else(|| Some(own.iter().find(|(_, known, _)| matches(known))?.2))
}

/// The name of the group with the given code point, from this module or [`register`]. rustls prints
/// only the number of those.
pub fn name_of(group: NamedGroup) -> Option<&'static str> {
    ready_made_name(group).or_else(|| {
        let own = OWN.read().unwrap_or_else(PoisonError::into_inner);
        own.iter().find(|(number, ..)| *number == group).map(|(_, name, _)| *name)
    })
}

/// Whether the code point is one of this crate's, or that of an ML-KEM group.
///
/// Ask it about a connection's `negotiated_key_exchange_group()` once `is_handshaking()` is false.
/// It knows only numbers, so it answers `false` for a group at a code point of your own until you
/// [`register`] that group.
#[must_use]
pub fn is_post_quantum(group: NamedGroup) -> bool {
    let code_point = u16::from(group);
    name_of(group).is_some()
        || [WITHDRAWN_PASSWORD_LOGIN, PASSWORD_LOGIN].contains(&code_point)
        || registered::ML_KEM.contains(&code_point)
}

/// Names a post-quantum group of your own, for the life of the process.
///
/// From then on [`name_of`], [`by_name`] and [`is_post_quantum`] know it. They take your word that
/// it is post-quantum, as every [`KemGroup`](crate::KemGroup) and
/// [`HybridGroup`](crate::HybridGroup) is. No provider lists it unless you add it. Repeating a call
/// changes nothing.
///
/// ```
/// use rustls::crypto::SupportedKxGroup;
/// use rustls_pq::{KemGroup, is_post_quantum, kx_group};
///
/// static GROUP: KemGroup<frodo::FrodoKem976Aes> = KemGroup::new(0xFED0);
///
/// kx_group::register(&GROUP, "OUR_FRODO976")?;
/// assert_eq!(kx_group::name_of(GROUP.name()), Some("OUR_FRODO976"));
/// assert!(is_post_quantum(GROUP.name()));
/// # Ok::<(), rustls::Error>(())
/// ```
///
/// # Errors
///
/// If the name is taken, or if the code point already means something to this crate or to rustls.
pub fn register(group: &'static dyn SupportedKxGroup, name: &'static str) -> Result<(), Error> {
    let number = group.name();
    let refuse = |holder: &str| {
        let code_point = u16::from(number);
        let problem =
            format!("cannot register {name} at {code_point:#06X}: it clashes with {holder}");
        Err(Error::General(problem))
    };
    if !matches!(number, NamedGroup::Unknown(_)) {
        return refuse(&format!("rustls's {number:?}"));
    }
    if [WITHDRAWN_PASSWORD_LOGIN, PASSWORD_LOGIN].contains(&number.into()) {
        return refuse("the password login");
    }

    let mut own = OWN.write().unwrap_or_else(PoisonError::into_inner);
    let own_names = own.iter().map(|&(number, name, _)| (number, name));
    if own_names.clone().any(|entry| entry == (number, name)) {
        return Ok(());
    }
    let mut known = NAMES.iter().map(|&(code, name)| (code.into(), name)).chain(own_names);
    if let Some((_, holder)) = known.find(|&(at, known)| at == number || same_name(known, name)) {
        return refuse(holder);
    }
    own.push((number, name, group));
    Ok(())
}

/// These are apart from the integration tests, which expect that nothing is registered.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::Renumbered;
    use crate::kx_group::EFRODO976_AES;

    fn at(code_point: u16) -> Group {
        Box::leak(Box::new(Renumbered::new(EFRODO976_AES, code_point)))
    }

    #[test]
    fn a_registered_group_has_a_name_and_is_post_quantum() {
        let group = at(0xFED0);
        assert_eq!((name_of(group.name()), is_post_quantum(group.name())), (None, false));
        for _ in 0..2 {
            register(group, "OUR_GROUP").unwrap();
            assert_eq!(name_of(group.name()), Some("OUR_GROUP"));
            assert!(is_post_quantum(group.name()));
            assert_eq!(by_name("our-group").unwrap().name(), group.name());
        }
    }

    #[test]
    fn a_name_or_a_number_that_is_taken_is_refused() {
        register(at(0xFED1), "FIRST").unwrap();
        for (code_point, name, holder) in [
            (0x001D, "FREE", "rustls's X25519"),
            (0xFEFF, "FREE", "the password login"),
            (0xFE00, "FREE", "EFRODO640_AES"),
            (0xFED1, "FREE", "FIRST"),
            (0xFED2, "newhope", "NEWHOPE"),
            (0xFED2, "first", "FIRST"),
        ] {
            let error = register(at(code_point), name).unwrap_err().to_string();
            assert!(error.ends_with(&format!("it clashes with {holder}")), "{error}");
        }
        assert!(by_name("FREE").is_none());
        assert!(!is_post_quantum(0x001D.into()) && !is_post_quantum(0xFED2.into()));
    }
}
