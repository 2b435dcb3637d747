//! The distributions.

use core::fmt;

use rand_core::CryptoRng;

use super::gaussian::Sigma;
use crate::backend::gaussian::{self, CumulativeTable};
use crate::backend::noise_table::{self, MOST_ENTRIES};
use crate::backend::vectorised;
use crate::secret::Wiped;

/// Samples drawn at a time. A multiple of four, so that it does not affect the result.
const BATCH: usize = 256;

/// A distribution of small integers, symmetric about zero. It is public.
///
/// The same random bytes give the same samples on every machine and in every release.
///
/// A constant cannot call `unwrap`, so write one like this:
///
/// ```
/// use lattice_core::sample::Noise;
///
/// static NOISE: Noise = match Noise::gaussian(3_200) {
///     Ok(noise) => noise,
///     Err(_) => panic!("σ is out of range"),
/// };
/// ```
#[derive(Clone)]
pub struct Noise(Shape);

/// What a [`Noise`] is.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there may be no heap")]
#[allow(missing_docs, reason = "internal")]
pub enum Shape {
    Binomial(u8),
    Uniform(u8),
    Table { entries: [u16; MOST_ENTRIES], length: u8 },
    Gaussian(CumulativeTable),
}

/// Why a [`Noise`] could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoiseError(&'static str);

impl fmt::Display for NoiseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl core::error::Error for NoiseError {}

// `#[inline]` keeps the constructors, some of which divide, out of object files.
impl Noise {
    /// The centred binomial distribution: the sum of `k` random bits, less the sum of `k` more. Its
    /// variance is k/2.
    ///
    /// # Errors
    ///
    /// Unless `k` is from 1 to 32.
    #[inline]
    pub const fn binomial(k: u32) -> Result<Self, NoiseError> {
        match k {
            1..=32 => Ok(Self(Shape::Binomial(k as u8))),
            _ => Err(NoiseError("binomial noise needs a k from 1 to 32")),
        }
    }

    /// Each integer from −`bound` to `bound` with the same chance, to within a factor 1 ± 2^-50.
    ///
    /// # Errors
    ///
    /// Unless `bound` is from 1 to 127.
    #[inline]
    pub const fn uniform(bound: u32) -> Result<Self, NoiseError> {
        match bound {
            1..=127 => Ok(Self(Shape::Uniform(bound as u8))),
            _ => Err(NoiseError("uniform noise needs a bound from 1 to 127")),
        }
    }

    /// A cumulative table as FrodoKEM's specification prints them: entry i is 2^15 times the chance
    /// of a magnitude up to i, less one.
    ///
    /// # Errors
    ///
    /// Unless there are 2 to 13 entries, which never decrease and end with 32767.
    ///
    /// ```
    /// let frodo_1344 = lattice_core::sample::Noise::table(&[9142, 23462, 30338, 32361, 32725, 32765, 32767])?;
    /// assert_eq!(frodo_1344.bound(), 6);
    /// # Ok::<(), lattice_core::sample::NoiseError>(())
    /// ```
    #[inline]
    pub const fn table(cumulative: &[u16]) -> Result<Self, NoiseError> {
        if cumulative.len() < 2 || cumulative.len() > MOST_ENTRIES + 1 {
            return Err(NoiseError("a noise table needs 2 to 13 entries"));
        }
        let [others @ .., 32767] = cumulative else {
            return Err(NoiseError("a noise table must end with 32767"));
        };
        let (mut entries, mut index) = ([0; MOST_ENTRIES], 0);
        while index < others.len() {
            if cumulative[index] > cumulative[index + 1] {
                return Err(NoiseError("the entries of a noise table must not decrease"));
            }
            entries[index] = others[index];
            index += 1;
        }
        Ok(Self(Shape::Table { entries, length: others.len() as u8 }))
    }

    /// The discrete Gaussian in which x has the weight exp(−x²/2σ²), for σ in thousandths. It is cut
    /// off at 13.5σ, and each cumulative chance is right to 127 bits.
    ///
    /// This computes a table, so make it once.
    ///
    /// # Errors
    ///
    /// Unless σ is from 1 to 4.6.
    #[inline]
    pub const fn gaussian(sigma_thousandths: u32) -> Result<Self, NoiseError> {
        if sigma_thousandths < 1000 || sigma_thousandths > 4600 {
            return Err(NoiseError("Gaussian noise needs a σ from 1000 to 4600 thousandths"));
        }
        Ok(Self::from_rows(Sigma::from_thousandths(sigma_thousandths as u64).magnitudes()))
    }

    #[inline]
    pub(super) const fn from_rows(table: CumulativeTable) -> Self {
        Self(Shape::Gaussian(table))
    }

    /// No sample has a larger magnitude.
    pub const fn bound(&self) -> u8 {
        match &self.0 {
            Shape::Binomial(bound) | Shape::Uniform(bound) => *bound,
            Shape::Table { length, .. } => *length,
            Shape::Gaussian(table) => table.rows().len() as u8,
        }
    }

    /// Fills `samples`, in constant time. They are as secret as the generator's output.
    pub fn sample(&self, rng: &mut (impl CryptoRng + ?Sized), samples: &mut [i8]) {
        let mut random = Wiped::<[u8; 16 * BATCH]>::zeroed();
        for batch in samples.chunks_mut(BATCH) {
            let random = &mut random[..self.0.random_len(batch.len())];
            rng.fill_bytes(random);
            self.0.sample_from(random, batch);
        }
    }
}

/// What `noise` is.
pub const fn shape_of(noise: &Noise) -> &Shape {
    &noise.0
}

impl Shape {
    /// The random bytes that `count` samples take.
    pub const fn random_len(&self, count: usize) -> usize {
        match self {
            Self::Binomial(..=8) | Self::Table { .. } => 2 * count,
            Self::Binomial(..=16) => 4 * count,
            Self::Uniform(..=5) => 8 * count.div_ceil(4),
            Self::Binomial(_) | Self::Uniform(_) => 8 * count,
            Self::Gaussian(_) => 16 * count,
        }
    }

    /// [`Noise::sample`] on exactly [`Self::random_len`] bytes.
    pub fn sample_from(&self, random: &[u8], samples: &mut [i8]) {
        assert_eq!(random.len(), self.random_len(samples.len()));
        match self {
            &Self::Binomial(k @ ..=8) => binomial::<1>(k, random, samples),
            &Self::Binomial(k @ ..=16) => binomial::<2>(k, random, samples),
            &Self::Binomial(k) => binomial::<4>(k, random, samples),
            &Self::Uniform(bound @ ..=5) => uniform::<4>(bound, random.as_chunks().0, samples),
            &Self::Uniform(bound) => uniform::<1>(bound, random.as_chunks().0, samples),
            Self::Table { entries, length } => {
                search(&entries[..usize::from(*length)], random, samples);
            }
            Self::Gaussian(table) => gaussian::sample(table, random.as_chunks().0, samples),
        }
    }
}

impl fmt::Debug for Noise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Noise").field("bound", &self.bound()).finish_non_exhaustive()
    }
}

/// The weight of the low `k` bits of a little-endian word of `BYTES`, less that of the next word's.
fn binomial<const BYTES: usize>(k: u8, random: &[u8], samples: &mut [i8]) {
    let pairs = random.as_chunks::<BYTES>().0.as_chunks::<2>().0;
    vectorised(
        #[inline(always)]
        move || {
            for (sample, pair) in samples.iter_mut().zip(pairs) {
                let mut words = [[0; 4]; 2];
                words[0][..BYTES].copy_from_slice(&pair[0]);
                words[1][..BYTES].copy_from_slice(&pair[1]);
                let weight = |word| (u32::from_le_bytes(word) << (32 - k)).count_ones();
                *sample = weight(words[0]).wrapping_sub(weight(words[1])) as i8;
            }
        },
    );
}

/// Reads each little-endian word as a fraction and takes its first `DIGITS` digits in base
/// 2 · bound + 1. Together they have their ideal chance to within a factor 1 ± base^DIGITS / 2^64.
fn uniform<const DIGITS: usize>(bound: u8, words: &[[u8; 8]], samples: &mut [i8]) {
    let base = u128::from(2 * bound + 1);
    let digits = |word: &[u8; 8], digits: &mut [i8]| {
        let mut fraction = u64::from_le_bytes(*word);
        for digit in digits {
            let scaled = u128::from(fraction).wrapping_mul(base);
            *digit = ((scaled >> 64) as u8).wrapping_sub(bound) as i8;
            fraction = scaled as u64;
        }
    };
    let (groups, rest) = samples.as_chunks_mut::<DIGITS>();
    words.iter().zip(&mut *groups).for_each(|(word, group)| digits(word, group));
    if let Some(word) = words.get(groups.len()) {
        digits(word, rest);
    }
}

fn search(table: &[u16], mut random: &[u8], samples: &mut [i8]) {
    let mut words = Wiped::<[[u16; 16]; BATCH / 16]>::zeroed();
    for batch in samples.chunks_mut(BATCH) {
        let (now, later) = random.split_at(2 * batch.len());
        bytemuck::bytes_of_mut(&mut *words)[..now.len()].copy_from_slice(now);
        noise_table::sample(table, &mut words[..batch.len().div_ceil(16)]);
        batch.iter_mut().zip(words.as_flattened()).for_each(|(sample, word)| *sample = *word as i8);
        random = later;
    }
}
