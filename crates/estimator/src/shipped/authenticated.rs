//! The sets of `ake`. FSXY and Peikert's exchange run on other crates' sets.

use ake::signature::{Bliss128, Bliss192, SignatureScheme};
use ake::zzdsd::{self, OnePass81, OnePass160, TwoPass100, TwoPass210};
use lattice_core::internal::ring64::Sigma;

use super::{Forgery, Reuse, Set};
use crate::{Error, Noise, Parameters, Reconciliation, Structure, attack};

pub(super) fn ake() -> Result<Vec<Set>, Error> {
    macro_rules! bliss {
        ($set:ty) => {{
            let secret = &<$set>::PARAMETERS;
            let (n, ones, twos) = (secret.degree() as f64, secret.ones as f64, secret.twos as f64);
            let noise = Noise::table(&[n - ones - twos, ones / 2.0, twos / 2.0])?;
            // Key recovery is taken as LWE, and the public key is one ring element.
            let problem = Parameters::new(n as u64, secret.modulus(), noise)?;
            let sizes = sizes::<$set>();
            let set = Set::new(<$set>::NAME, problem.with_samples(n as u64)?, &sizes);
            let forgery =
                forgery(n as u64, secret.modulus(), secret.norm_bound, secret.challenge_weight);
            Set { reuse: Reuse::Unlimited, forgery: Some(forgery), ..set }
        }};
    }
    let sets = [
        two_pass::<TwoPass100>()?.claiming("100", None),
        two_pass::<TwoPass210>()?.claiming("210", None),
        one_pass::<OnePass81>()?.claiming("81", None),
        one_pass::<OnePass160>()?.claiming("160", None),
        bliss!(Bliss128).claiming("128", None),
        bliss!(Bliss192).claiming("192", None),
    ];
    Ok(sets.map(Set::for_research).into())
}

/// BLISS verifies modulo 2q, and a challenge is a choice of `weight` places among n.
fn forgery(n: u64, q: u64, norm_bound: i64, weight: usize) -> Forgery {
    let choices = (0..weight as u64).map(|i| ((n - i) as f64 / (i + 1) as f64).log2());
    Forgery {
        lattice: attack::short_vector(n, 2 * q, norm_bound as f64),
        quantum_search: choices.sum::<f64>() / 2.0,
    }
}

fn two_pass<Z: zzdsd::TwoPassSet>() -> Result<Set, Error> {
    let messages = [zzdsd::Hello::<Z>::SIZE, zzdsd::Reply::<Z>::SIZE];
    Ok(Set { reuse: Reuse::Unlimited, ..Set::new(Z::NAME, parameters::<Z>(true)?, &messages) })
}

fn one_pass<Z: zzdsd::OnePassSet>() -> Result<Set, Error> {
    let messages = [zzdsd::Message::<Z>::SIZE];
    Ok(Set { reuse: Reuse::Leaks, ..Set::new(Z::NAME, parameters::<Z>(false)?, &messages) })
}

fn parameters<Z: zzdsd::Set>(two_pass: bool) -> Result<Parameters, Error> {
    let set = Z::PARAMETERS;
    let real = |sigma: Sigma| sigma.thousandths() as f64 / 1000.0;
    let (ephemeral, challenge) = (real(set.mask_noise.sigma()), real(set.challenge_noise.sigma()));
    let noise = Noise::gaussian(real(set.key_noise.sigma()))?;
    Parameters::new(set.ring.degree() as u64, set.ring.modulus(), noise)?
        .with_exchange(Structure::Ring, Reconciliation::Zzdsd { two_pass, ephemeral, challenge })
}

fn sizes<S: SignatureScheme>() -> [usize; 2] {
    [S::PUBLIC_KEY_SIZE, S::SIGNATURE_SIZE]
}
