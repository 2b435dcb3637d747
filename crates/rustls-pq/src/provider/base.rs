//! Taking groups from a base provider, and putting our list in the place of its own.

use rustls::CipherSuite;
use rustls::crypto::CryptoProvider;

use crate::group::blank::keep_hello_small;
use crate::interner::Interner;
use crate::kx_group::RECIPES;
use crate::kx_group::catalogue::{Recipe, registered};
use crate::{Group, is_post_quantum};

pub(super) fn with_groups(groups: Vec<Group>, mut base: CryptoProvider) -> CryptoProvider {
    base.cipher_suites.sort_by_key(|suite| suite.suite() != CipherSuite::TLS13_AES_256_GCM_SHA384);
    if groups.iter().all(|group| is_post_quantum(group.name())) {
        // TLS 1.2 could resume a classical session from a shared cache, with no key exchange at all.
        base.cipher_suites.retain(|suite| suite.tls13().is_some());
    }
    CryptoProvider { kx_groups: keep_hello_small(groups), ..base }
}

pub(super) fn find(base: &CryptoProvider, code_point: u16) -> Option<Group> {
    base.kx_groups.iter().copied().find(|group| u16::from(group.name()) == code_point)
}

/// Every hybrid whose curve `base` has, in order of preference.
pub(super) fn hybrids(base: &CryptoProvider) -> impl Iterator<Item = Group> {
    RECIPES.iter().filter_map(|recipe| hybrid(recipe, base))
}

/// X25519MLKEM768 from `base`, or else on the X25519 of `base` if a library has the KEM.
pub(super) fn ml_kem(base: &CryptoProvider) -> Option<Group> {
    let listed = find(base, registered::X25519MLKEM768);
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    let listed = listed.or_else(|| {
        let recipe = Recipe {
            code_point: registered::X25519MLKEM768,
            curve: registered::X25519,
            build: |curve| Box::new(crate::group::X25519MlKem768(curve)),
        };
        hybrid(&recipe, base)
    });
    listed
}

fn hybrid(recipe: &Recipe, base: &CryptoProvider) -> Option<Group> {
    static MADE: Interner<u16> = Interner::new();

    let curve = find(base, recipe.curve)?;
    Some(MADE.around(curve, recipe.code_point, || (recipe.build)(curve)))
}
