//! A provider from a list of names.

use std::fmt;

use rustls::crypto::CryptoProvider;

use super::base::{find, hybrids, ml_kem, with_groups};
use crate::Group;
use crate::kx_group::catalogue::{STANDARD, Scheme};
use crate::kx_group::names::{entry_named, own_groups};
use crate::kx_group::{ALL, RECIPES, is_hybrid, name_of};

/// How much of a word an error repeats.
const QUOTED_CHARACTERS: usize = 64;

/// A provider with the groups that `list` names and no others: a connection gets one or fails.
///
/// A client offers them in that order. A rustls server follows the client's order, except that it
/// takes ML-KEM if both list it, unless it is a [`GroupPreference`](crate::GroupPreference).
///
/// Colons, commas or white space separate the names. They are those of
/// [`by_name`](crate::kx_group::by_name) and of the ML-KEM groups. A curve alone is refused, so no
/// list can make a connection classical.
///
/// ```
/// let provider = rustls_pq::provider_with_groups("p384_frodo976aes:secp384r1/eFrodoKEM-976-AES")?;
/// assert_eq!(provider.kx_groups.len(), 2);
/// # Ok::<(), rustls_pq::GroupListError>(())
/// ```
///
/// # Errors
///
/// If the list is empty, or a name is not that of a post-quantum group in this build.
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
pub fn provider_with_groups(list: &str) -> Result<CryptoProvider, GroupListError> {
    provider_with_groups_from(crate::library::base(), list)
}

/// [`provider_with_groups()`] on the curves, ciphers and signatures of `base`.
///
/// # Errors
///
/// The same, or if `base` lacks a named hybrid's curve.
pub fn provider_with_groups_from(
    base: CryptoProvider,
    list: &str,
) -> Result<CryptoProvider, GroupListError> {
    let choices = choices(&base);
    let error = |problem| GroupListError {
        problem,
        choices: choices.iter().filter_map(|group| name_of(group.name())).collect(),
    };
    let mut groups = Vec::<Group>::new();
    let words = list.split(|c: char| c.is_whitespace() || [':', ',', '\u{FEFF}'].contains(&c));
    for word in words.filter(|word| !word.is_empty()) {
        let group = choose(word, &choices).map_err(error)?;
        if groups.iter().all(|earlier| earlier.name() != group.name()) {
            groups.push(group);
        }
    }
    if groups.is_empty() {
        return Err(error(Problem::Empty));
    }
    Ok(with_groups(groups, base))
}

fn choices(base: &CryptoProvider) -> Vec<Group> {
    let kems_alone = ALL.iter().copied().filter(|group| !is_hybrid(group.name()));
    let ml_kem = ml_kem(base);
    let other_ml_kem = STANDARD
        .iter()
        .filter(|entry| entry.scheme != Scheme::Classical)
        .filter_map(|entry| find(base, entry.code_point))
        .filter(|group| ml_kem.is_none_or(|first| first.name() != group.name()));
    hybrids(base).chain(kems_alone).chain(own_groups()).chain(ml_kem).chain(other_ml_kem).collect()
}

fn choose(word: &str, choices: &[Group]) -> Result<Group, Problem> {
    let unknown = || Problem::Unknown(word.chars().take(QUOTED_CHARACTERS).collect());
    // In OpenSSL's lists, a leading `-` takes a group out.
    let entry = entry_named(word).filter(|_| !word.starts_with('-')).ok_or_else(unknown)?;
    let found = choices.iter().find(|group| group.name() == entry.code_point.into());
    found.copied().ok_or_else(|| {
        let recipe = RECIPES.iter().find(|recipe| recipe.code_point == entry.code_point);
        match (entry.scheme, recipe) {
            (Scheme::Classical, _) => Problem::Classical(entry.name),
            (_, Some(recipe)) => Problem::NoCurve(entry.name, recipe.curve.into()),
            (Scheme::MlKem(_), None) => Problem::NotInLibrary(entry.name),
            _ => unknown(),
        }
    })
}

/// Why a list of groups was refused. Its message ends with the names to choose from.
#[derive(Clone, PartialEq, Eq)]
pub struct GroupListError {
    problem: Problem,
    choices: Vec<&'static str>,
}

#[derive(Clone, PartialEq, Eq)]
enum Problem {
    Empty,
    Unknown(String),
    Classical(&'static str),
    NoCurve(&'static str, rustls::NamedGroup),
    NotInLibrary(&'static str),
}

impl fmt::Display for GroupListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.problem {
            Problem::Empty => write!(f, "the list names no group"),
            Problem::Unknown(word) => write!(f, "no group is called {word:?}"),
            Problem::Classical(name) => write!(
                f,
                "{name} is not post-quantum, and only provider_with_fallback and GroupPreference \
                 fall back to a curve"
            ),
            Problem::NoCurve(name, rustls::NamedGroup::X448) => {
                write!(
                    f,
                    "{name} needs X448, which the `x448` feature gives to the built-in library"
                )
            }
            Problem::NoCurve(name, curve) => {
                write!(f, "{name} needs {curve:?}, which the cryptography library lacks")
            }
            Problem::NotInLibrary(name) => write!(f, "the cryptography library lacks {name}"),
        }?;
        write!(f, "; the groups are {}", self.choices.join(", "))
    }
}

/// The message, since that is what `unwrap` and a `main` that returns the error show.
impl fmt::Debug for GroupListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GroupListError({self})")
    }
}

impl std::error::Error for GroupListError {}

impl From<GroupListError> for rustls::Error {
    fn from(error: GroupListError) -> Self {
        Self::General(error.to_string())
    }
}
