//! The sets of `newhope`, `rlwe` and `pake`.

use lattice_core::internal::ring16;

use super::{Set, law_of};
use crate::{Error, Noise, Parameters, Reconciliation, Structure};

/// NewHope always makes 256 key bits.
const KEY_BITS: usize = 256;

/// A set in the ring that NewHope and the default PAKE suite share.
fn small_ring(degree: usize, binomial: usize, how: Reconciliation) -> Result<Parameters, Error> {
    Parameters::new(degree as u64, ring16::Q.into(), Noise::binomial(binomial as u64)?)?
        .with_exchange(Structure::Ring, how)
}

fn reconciled(degree: usize, binomial: usize) -> Result<Parameters, Error> {
    small_ring(degree, binomial, Reconciliation::NewHope { dimension: (degree / KEY_BITS) as u32 })
}

fn repeated(degree: usize, binomial: usize) -> Result<Parameters, Error> {
    // The compressed element is all that a passive ciphertext holds beyond a whole one.
    type Passive = newhope::NewHope1024Cpa;
    let bytes = <Passive as newhope::Kem>::CIPHERTEXT_SIZE - ring16::packed_size(Passive::DEGREE);
    let kept_bits = (8 * bytes / Passive::DEGREE) as u32;
    let dimension = (degree / KEY_BITS) as u32;
    small_ring(degree, binomial, Reconciliation::Repetition { dimension, kept_bits })
}

macro_rules! newhope_set {
    ($reuse:ident, $parameters:ident, $set:ty) => {
        Set::$reuse::<$set>($parameters(<$set>::DEGREE, <$set>::BINOMIAL)?)
    };
}

pub(super) fn newhope() -> Result<Vec<Set>, Error> {
    use newhope::{JarJar, NewHope, NewHope512Cca, NewHope512Cpa, NewHope1024Cca, NewHope1024Cpa};
    Ok(vec![
        newhope_set!(passive, reconciled, NewHope).claiming("281 / 255", Some(-60.0)),
        newhope_set!(passive, reconciled, JarJar).claiming("131 / 118", Some(-55.0)).for_research(),
        newhope_set!(passive, repeated, NewHope512Cpa).claiming("category 1", Some(-213.0)),
        newhope_set!(reusable, repeated, NewHope512Cca).claiming("category 1", Some(-213.0)),
        newhope_set!(passive, repeated, NewHope1024Cpa).claiming("category 5", Some(-216.0)),
        newhope_set!(reusable, repeated, NewHope1024Cca).claiming("category 5", Some(-216.0)),
    ])
}

pub(super) fn rlwe() -> Result<Vec<Set>, Error> {
    use rlwe::*;
    Ok(vec![
        passive::<Cyclotomic337>()?.claiming("96 / 90", Some(-91.3)).for_research(),
        passive::<Cyclotomic337Gaussian>()?.claiming("96 / 90", Some(-88.0)).for_research(),
        passive::<Cyclotomic433>()?.claiming("128 / 112", Some(-85.2)).for_research(),
        passive::<Cyclotomic433Gaussian>()?.claiming("128 / 112", Some(-82.0)).for_research(),
        passive::<Cyclotomic541>()?.claiming("160 / 128", Some(-91.0)).for_research(),
        passive::<Cyclotomic541Gaussian>()?.claiming("160 / 128", Some(-87.0)).for_research(),
        passive::<Cyclotomic631>()?.claiming("192 / 160", Some(-89.8)),
        passive::<Cyclotomic631Gaussian>()?.claiming("192 / 160", Some(-86.0)),
        passive::<Cyclotomic739>()?.claiming("224 / 192", Some(-87.7)),
        passive::<Cyclotomic739Gaussian>()?.claiming("224 / 192", Some(-84.0)),
        passive::<Cyclotomic821>()?.claiming("256 / 224", Some(-85.4)),
        passive::<Cyclotomic821Gaussian>()?.claiming("256 / 224", Some(-82.0)),
        passive::<Bcns>()?.claiming("128", Some(-131_072.0)).for_research(),
        passive::<Bcns512>()?.claiming("91", Some(-128.0)).for_research(),
        passive::<Bcns1024>()?.claiming("180", Some(-128.0)).for_research(),
        passive::<Dxl512>()?.claiming("76", None).for_research(),
        passive::<Dxl1024>()?.claiming("150", None).for_research(),
        passive::<Lpr512>()?.claiming("100", None).for_research(),
        passive::<Lpr1024>()?.claiming("192", None).for_research(),
        newhope_set!(reusable, reconciled, NewHopeFo).for_research(),
    ])
}

fn passive<K: rlwe::parameters::Set>() -> Result<Set, Error> {
    use rlwe::parameters::Rule;
    let set = K::PARAMETERS;
    let structure = if set.is_prime_cyclotomic() { Structure::PrimeRing } else { Structure::Ring };
    let how = match set.reconciliation {
        Rule::PeikertRounding | Rule::PeikertDoubling => Reconciliation::Hint { bits: 1 },
        Rule::DingSignal => Reconciliation::Signal,
        Rule::Encryption => Reconciliation::Decoding { bits: 1 },
        Rule::NewHopeHints => Reconciliation::NewHope { dimension: (set.degree / KEY_BITS) as u32 },
    };
    let problem = Parameters::new(set.degree as u64, set.modulus.into(), law_of(set.noise)?)?;
    Ok(Set::passive::<K>(problem.with_exchange(structure, how)?))
}

pub(super) fn pake() -> Result<Vec<Set>, Error> {
    use pake::parameters::{BINOMIAL, DEGREE, PAPER_MODULUS, PAPER_NOISE};
    use pake::{Tag, pak, paper, ppk};

    let default = small_ring(DEGREE, BINOMIAL, Reconciliation::Signal)?;
    let printed = Parameters::new(DEGREE as u64, PAPER_MODULUS.into(), law_of(PAPER_NOISE)?)?
        .with_exchange(Structure::Ring, Reconciliation::Signal)?;
    let from_paper = |name, messages: &[usize]| {
        Set::new(name, printed.clone(), messages).claiming("200", None).for_research()
    };
    Ok(vec![
        Set::new("RLWE-PAK", default.clone(), &[pak::Hello::SIZE, pak::Reply::SIZE, Tag::SIZE]),
        Set::new("RLWE-PPK", default, &[ppk::Hello::SIZE, ppk::Reply::SIZE]),
        from_paper(
            "RLWE-PAK-paper",
            &[paper::pak::Hello::SIZE, paper::pak::Reply::SIZE, Tag::SIZE],
        ),
        from_paper("RLWE-PPK-paper", &[paper::ppk::Hello::SIZE, paper::ppk::Reply::SIZE]),
    ])
}
