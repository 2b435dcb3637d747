//! The sets of `frodo`.

use frodo::{Level, kex};

use super::{Set, sampled};
use crate::{Error, Parameters, Reconciliation, Structure};

pub(super) fn frodo() -> Result<Vec<Set>, Error> {
    // Each level has four sets, a nominal σ and a Rényi order.
    macro_rules! level {
        ($aes:ident, $shake:ident, $e_aes:ident, $e_shake:ident: $sigma:literal, $order:literal) => {
            [
                Set::reusable::<frodo::$aes>(kem(&frodo::$aes::LEVEL, $sigma)?),
                Set::reusable::<frodo::$shake>(kem(&frodo::$shake::LEVEL, $sigma)?),
                Set::limited::<frodo::$e_aes>(kem(&frodo::$e_aes::LEVEL, $sigma)?),
                Set::limited::<frodo::$e_shake>(kem(&frodo::$e_shake::LEVEL, $sigma)?),
            ]
            .map(|set| Set { renyi_order: Some($order), ..set })
        };
    }
    macro_rules! exchange {
        ($set:ident: $variance:literal, $order:literal) => {{
            let level = &kex::$set::LEVEL;
            let hint = Reconciliation::Hint { bits: level.message_bits as u32 };
            let set = Set::passive::<kex::$set>(parameters(level, f64::sqrt($variance), hint)?);
            Set { renyi_order: Some($order), ..set }
        }};
    }

    let low =
        level!(FrodoKem640Aes, FrodoKem640Shake, EFrodoKem640Aes, EFrodoKem640Shake: 2.8, 200.0);
    let middle =
        level!(FrodoKem976Aes, FrodoKem976Shake, EFrodoKem976Aes, EFrodoKem976Shake: 2.3, 500.0);
    let high =
        level!(FrodoKem1344Aes, FrodoKem1344Shake, EFrodoKem1344Aes, EFrodoKem1344Shake: 1.4, 1e3);
    let mut sets = Vec::new();
    sets.extend(low.map(|set| set.claiming("category 1", Some(-138.7))));
    sets.extend(middle.map(|set| set.claiming("category 3", Some(-199.6))));
    sets.extend(high.map(|set| set.claiming("category 5", Some(-252.5))));
    // The claims are those of the conference version.
    sets.extend([
        Set { claimed_failure: Some(-41.8), ..exchange!(Challenge: 1.25, 20.0).for_research() },
        exchange!(Classical: 1.0, 5.0).claiming("130 / 119", Some(-37.2)).for_research(),
        exchange!(Recommended: 1.75, 100.0).claiming("156 / 142", Some(-36.5)),
        exchange!(Paranoid: 1.75, 500.0).claiming("191 / 174", Some(-35.8)),
    ]);
    Ok(sets)
}

fn kem(level: &Level, sigma: f64) -> Result<Parameters, Error> {
    parameters(level, sigma, Reconciliation::Decoding { bits: level.message_bits as u32 })
}

fn parameters(level: &Level, sigma: f64, how: Reconciliation) -> Result<Parameters, Error> {
    // This sampler counts the entries strictly below its draw.
    let noise = sampled(level.noise.iter().map(|entry| u128::from(*entry) + 1), 1 << 15)?;
    let columns = lattice_core::internal::matrix::Square::default().len() as u32;
    Parameters::new(level.n as u64, 1 << level.log_q, noise.approximating(sigma)?)?
        .with_exchange(Structure::Matrix { columns }, how)
}
