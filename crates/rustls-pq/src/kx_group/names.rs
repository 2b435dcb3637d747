//! Look-ups by name and by number, over the table of groups and those that the program registers.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use rustls::crypto::SupportedKxGroup;
use rustls::{Error, NamedGroup};

use super::catalogue::{Entry, RESERVED, STANDARD, Scheme};
use super::{ALL, READY_MADE};
use crate::Group;

/// The program's own groups.
static OWN: RwLock<Vec<(Entry, Group)>> = RwLock::new(Vec::new());

fn own() -> RwLockReadGuard<'static, Vec<(Entry, Group)>> {
    OWN.read().unwrap_or_else(PoisonError::into_inner)
}

fn built_in() -> impl Iterator<Item = Entry> {
    [READY_MADE, STANDARD, RESERVED].into_iter().flatten().copied()
}

/// The program's own groups, in the order of their registration.
pub(crate) fn own_groups() -> Vec<Group> {
    own().iter().map(|&(_, group)| group).collect()
}

/// One spelling for our name, oqs-provider's and Botan's: `p384_efrodo976aes` and
/// `secp384r1/eFrodoKEM-976-AES` are both `SECP384R1_EFRODO976_AES`.
fn spelling(name: &str) -> String {
    let name = name.replace(['-', '_', '/'], "").to_ascii_lowercase().replace("frodokem", "frodo");
    match name.split_at_checked(4) {
        Some((curve @ ("p256" | "p384" | "p521"), kem)) => format!("sec{curve}r1{kem}"),
        _ => name,
    }
}

fn find(wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
    built_in().find(&wanted).or_else(|| own().iter().map(|&(entry, _)| entry).find(&wanted))
}

pub(crate) fn entry_at(group: NamedGroup) -> Option<Entry> {
    find(|entry| entry.code_point == u16::from(group))
}

pub(crate) fn entry_named(name: &str) -> Option<Entry> {
    let name = spelling(name);
    find(|entry| spelling(entry.name) == name)
}

/// The group with the given name, such as `X25519_EFRODO640_AES`, from this module or [`register`].
///
/// Case, hyphens and underscores do not matter. It also takes the names of Botan and of
/// oqs-provider 0.12, such as `x25519/eFrodoKEM-640-AES` and `p384_frodo976aes`.
pub fn by_name(name: &str) -> Option<&'static dyn SupportedKxGroup> {
    let number = entry_named(name)?.code_point.into();
    ALL.iter().copied().chain(own_groups()).find(|group| group.name() == number)
}

/// The name of any group that this crate can negotiate, or that was given to [`register`].
///
/// rustls prints only the number of this crate's groups. Its own keep the names that it prints.
pub fn name_of(group: NamedGroup) -> Option<&'static str> {
    entry_at(group).map(|entry| entry.name)
}

/// Names a post-quantum group of your own, for the life of the process.
///
/// From then on [`name_of`], [`by_name`], [`is_hybrid`](super::is_hybrid) and
/// [`is_post_quantum`](crate::is_post_quantum) know it. They take your word that it is post-quantum,
/// as every [`KemGroup`](crate::KemGroup) and [`HybridGroup`](crate::HybridGroup) is. No provider
/// lists it unless you name it. Repeating a call changes nothing.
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
/// This crate reserves 0xFEFD to 0xFEFF. It also fails if the group cannot start an exchange.
pub fn register(group: &'static dyn SupportedKxGroup, name: &'static str) -> Result<(), Error> {
    let (number, code_point) = (group.name(), u16::from(group.name()));
    let refuse = |holder: &str| {
        let problem =
            format!("cannot register {name} at {code_point:#06X}: it clashes with {holder}");
        Err(Error::General(problem))
    };
    if !matches!(number, NamedGroup::Unknown(_)) {
        return refuse(&format!("rustls's {number:?}"));
    }
    let is_hybrid = group.start()?.hybrid_component().is_some();

    let mut own = OWN.write().unwrap_or_else(PoisonError::into_inner);
    if own.iter().any(|(known, _)| (known.code_point, known.name) == (code_point, name)) {
        return Ok(());
    }
    let clashes =
        |known: &Entry| known.code_point == code_point || spelling(known.name) == spelling(name);
    if let Some(holder) = built_in().chain(own.iter().map(|&(entry, _)| entry)).find(clashes) {
        return refuse(holder.name);
    }
    own.push((Entry { code_point, name, scheme: Scheme::Unrated, is_hybrid }, group));
    Ok(())
}

/// These are apart from the integration tests, which expect that nothing is registered.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::kx_group::{EFRODO976_AES, is_hybrid, level};
    use crate::{Renumbered, is_post_quantum};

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
            assert_eq!((is_hybrid(group.name()), level(group.name())), (false, None));
        }
    }

    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    #[test]
    fn a_registered_hybrid_says_so_and_may_stand_in_a_list() {
        static GROUP: Renumbered = Renumbered::new(crate::kx_group::X25519_NEWHOPE, 0xFED3);
        register(&GROUP, "OUR_HYBRID").unwrap();
        assert!(is_hybrid(GROUP.name()));
        let listed = crate::provider_with_groups("our_hybrid").unwrap().kx_groups;
        assert!(matches!(listed[..], [group] if group.name() == GROUP.name()));
    }

    #[test]
    fn a_name_or_a_number_that_is_taken_is_refused() {
        register(at(0xFED1), "FIRST").unwrap();
        for (code_point, name, holder) in [
            (0x001D, "FREE", "rustls's X25519"),
            (0xFEFD, "FREE", "BLANK"),
            (0xFEFE, "FREE", "PASSWORD_LOGIN"),
            (0xFEFF, "FREE", "WITHDRAWN_PASSWORD_LOGIN"),
            (0xFE08, "FREE", "X448_EFRODO976_AES"),
            (0xFED2, "p384_frodo976aes", "SECP384R1_FRODO976_AES"),
            (0xFED2, "x25519", "X25519"),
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
