//! What a message does not show: the restarts, and the blinded secret.

use lattice_core::internal::ring64::inner_product;
use lattice_core::sample::NoiseStream;
use testkit::Replay;

use super::run::{Author, Run, hides_key};
use super::sets::Parameters;
use super::*;
use crate::Parties;

/// Each set with σ2 and ln M.
const SETS: [(&Parameters, f64, f64); 4] = [
    (TwoPass100::PARAMETERS, 62914.56, 3.3),
    (TwoPass210::PARAMETERS, 425396.146, 1.0),
    (OnePass81::PARAMETERS, 31457.28, 3.3),
    (OnePass160::PARAMETERS, 62914.56, 3.3),
];

#[test]
fn the_chance_to_keep_matches_floating_point() {
    for (set, sigma, ln_m) in SETS {
        for (z, v) in [(0, 0), (0, 15_000), (90_000, 15_000), (-90_000, 15_000), (90_000, -9)] {
            let (z_real, v_real) = (f64::from(z), f64::from(v));
            let exponent = ((z_real - v_real).powi(2) - z_real.powi(2)) / (2.0 * sigma * sigma);
            let coin = |factor: f64| ((exponent - ln_m).exp() * factor * 2f64.powi(63)) as u64;
            assert!(hides_key(set, &[z], &[v], coin(1.0 - 1e-8)).reveal(), "{z}, {v}");
            assert!(!hides_key(set, &[z], &[v], coin(1.0 + 1e-8)).reveal(), "{z}, {v}");
        }
        // A ratio above 1 always passes, and one beyond the exponential's range never does.
        assert!(hides_key(set, &[-1 << 23], &[1 << 22], u64::MAX >> 1).reveal());
        assert!(!hides_key(set, &[1 << 23; 64], &[1 << 22; 64], 0).reveal());
    }
}

/// Counts the masks (r, f) that `noise` gives until a·r + 2f is `x`.
fn tries_until(x: &[u8], set: &Parameters, noise: &mut NoiseStream) -> u32 {
    let (n, mut a, mut sample) = (set.ring.degree(), set.zeros(), set.zeros());
    let (mut mask, mut packed) = (std::vec![0; 2 * n], std::vec![0; x.len()]);
    set.base(&mut a);
    let gives_x = |_: &u32| {
        set.mask_noise.sample(noise, &mut mask);
        // The coin that decides on a restart.
        noise.fill(&mut [0; 8]);
        set.noisy_product(&a, mask.split_at(n).into(), &mut sample);
        set.ring.pack(&sample, &mut packed);
        packed == x
    };
    (1..1000).find(gives_x).expect("x comes from one of the masks")
}

#[test]
fn restarts_come_at_the_rate_m_and_blinded_secrets_have_the_width_of_the_mask() {
    const COUNT: u32 = 150;
    for (set, sigma, ln_m) in SETS {
        let parties = Parties::new(b"", b"");
        let mut run = Run::new(set, &parties, [&[], &[]], &mut Replay(&[0; 32])).unwrap();
        let mut same_noise = NoiseStream::new(&[0; 32]);
        let (mut x, mut blinded) = (std::vec![0; set.ring.packed_len()], set.zeros());
        let (mut tries, mut squares) = (0, 0);
        for seed in 0..COUNT {
            run.commit(&[seed as u8; 32], Author::Initiator, &mut x, &mut blinded);
            tries += tries_until(&x, set, &mut same_noise);
            squares += inner_product(&blinded, &blinded);
        }
        let rate = f64::from(tries) / f64::from(COUNT);
        let width = (squares as f64 / f64::from(COUNT) / blinded.len() as f64).sqrt();
        std::println!("q = {}: {rate} tries", set.ring.modulus());
        // Each tolerance is three to four standard errors.
        assert!((rate / ln_m.exp() - 1.0).abs() < 0.25, "{rate} tries");
        assert!((width / sigma - 1.0).abs() < 0.01, "σ = {width}");
    }
}
