//! A KEM and a curve joined as in draft-irtf-cfrg-hybrid-kems, with the seeds and hashes of
//! draft-irtf-cfrg-concrete-hybrid-kems. Each key and ciphertext is the KEM's, then a point.

use core::marker::PhantomData;

use bytemuck::{Zeroable, from_bytes, from_bytes_mut};
use lattice_core::internal::hash::{Shake, Xof, sha3_256};
use lattice_core::internal::scheme::{
    Bytes, CcaScheme, Identifier, ReusableScheme, Scheme, generate_from_seed,
};
use lattice_core::internal::secret::{Random, Scrubber, declassify};
use lattice_core::secret::Wiped;
use lattice_core::{Error, Flaw};

use super::curves::Curve;

/// What the shared secret is a hash of, beside both secrets, both points and the label.
#[derive(PartialEq)]
pub enum Framework {
    /// Nothing more. It relies on the KEM's secret to bind the KEM's ciphertext, which the draft
    /// calls C2PRI.
    Cg,
    /// Also the KEM's ciphertext and public key.
    Ug,
}

pub trait Pair: 'static {
    type Kem: ReusableScheme;
    type Curve: Curve;
    type PublicKey: Bytes;
    type Ciphertext: Bytes;

    const LABEL: &'static str;
    const FRAMEWORK: Framework;
}

type KemSeed<P> = <<P as Pair>::Kem as CcaScheme>::Seed;
type KemKey<P> = <<P as Pair>::Kem as Scheme>::PublicKey;
type KemCiphertext<P> = <<P as Pair>::Kem as Scheme>::Ciphertext;
type KemShared<P> = <<P as Pair>::Kem as Scheme>::SharedSecret;
type Scalar<P> = <<P as Pair>::Curve as Curve>::Scalar;
type Point<P> = <<P as Pair>::Curve as Curve>::Point;
type Product<P> = <<P as Pair>::Curve as Curve>::Product;

#[derive(Clone, Copy, Zeroable)]
pub struct Secret<KemSecret, Scalar> {
    kem: KemSecret,
    scalar: Scalar,
    /// Kept because it is the expanded key too.
    seed: [u8; 32],
}

/// The raw operations of the pair `P`.
pub struct Hybrid<P>(PhantomData<P>);

impl<P: Pair> Scheme for Hybrid<P> {
    type PublicKey = P::PublicKey;
    type Ciphertext = P::Ciphertext;
    type SharedSecret = [u8; 32];
    type KeptKey = P::PublicKey;
    type Secret = Secret<<P::Kem as Scheme>::Secret, Scalar<P>>;

    // The halves run one after the other, and no curve goes as deep as FrodoKEM.
    const STACK: Scrubber = P::Kem::STACK;

    fn generate(
        rng: &mut dyn Random,
        secret: &mut Self::Secret,
        public: &mut P::PublicKey,
    ) -> Result<(), Error> {
        generate_from_seed::<Self>(rng, secret, public)
    }

    fn encapsulate(
        rng: &mut dyn Random,
        public: &P::PublicKey,
        ciphertext: &mut P::Ciphertext,
        shared: &mut [u8; 32],
    ) -> Result<(), Error> {
        Self::send(rng, public, ciphertext, shared, P::Kem::encapsulate)
    }

    fn decapsulate(
        secret: &Self::Secret,
        public: &P::PublicKey,
        ciphertext: &P::Ciphertext,
        shared: &mut [u8; 32],
    ) {
        Self::receive(&secret.scalar, public, ciphertext, shared, |key, ciphertext, shared| {
            P::Kem::decapsulate(&secret.kem, key, ciphertext, shared);
        });
    }

    fn check_public_key(public: &P::PublicKey) -> Result<(), Flaw> {
        let (key, point) = halves(public);
        P::Kem::check_public_key(key).and_then(|()| P::Curve::check_point(point))
    }

    fn check_ciphertext(ciphertext: &P::Ciphertext) -> Result<(), Flaw> {
        let (ciphertext, point) = halves(ciphertext);
        P::Kem::check_ciphertext(ciphertext).and_then(|()| P::Curve::check_point(point))
    }
}

impl<P: Pair> CcaScheme for Hybrid<P> {
    type Seed = [u8; 32];
    type ExpandedKey = [u8; 32];

    const IDENTIFIERS: &[Identifier] = P::Kem::IDENTIFIERS;

    fn draw_seed(rng: &mut dyn Random, seed: &mut [u8; 32]) -> Result<(), Error> {
        rng.fill(seed)?;
        Self::check_seed(seed).map_err(|_| Error::Random)
    }

    fn check_seed(seed: &[u8; 32]) -> Result<(), Flaw> {
        Self::with_parts(seed, |_, scalar| P::Curve::check_scalar(scalar))
    }

    fn expand_seed(seed: &[u8; 32], secret: &mut Self::Secret, public: &mut P::PublicKey) {
        secret.seed = *seed;
        Self::with_parts(seed, |seed, scalar| Self::expand_parts(seed, scalar, secret, public));
    }

    fn export(secret: &Self::Secret, _: &P::PublicKey, expanded: &mut [u8; 32]) {
        *expanded = secret.seed;
    }

    fn import(
        expanded: &[u8; 32],
        secret: &mut Self::Secret,
        public: &mut P::PublicKey,
    ) -> Result<(), Flaw> {
        Self::check_seed(expanded)?;
        Self::expand_seed(expanded, secret, public);
        // The public key is sent in the clear.
        declassify(public);
        Ok(())
    }
}

impl<P: Pair> ReusableScheme for Hybrid<P> {
    type Prepared = <P::Kem as ReusableScheme>::Prepared;

    fn prepare(public: &P::PublicKey, prepared: &mut Self::Prepared) {
        P::Kem::prepare(halves::<_, Point<P>>(public).0, prepared);
    }

    fn encapsulate_prepared(
        rng: &mut dyn Random,
        public: &P::PublicKey,
        prepared: &Self::Prepared,
        ciphertext: &mut P::Ciphertext,
        shared: &mut [u8; 32],
    ) -> Result<(), Error> {
        Self::send(rng, public, ciphertext, shared, |rng, key, ciphertext, shared| {
            P::Kem::encapsulate_prepared(rng, key, prepared, ciphertext, shared)
        })
    }

    fn decapsulate_prepared(
        secret: &Self::Secret,
        public: &P::PublicKey,
        prepared: &Self::Prepared,
        ciphertext: &P::Ciphertext,
        shared: &mut [u8; 32],
    ) {
        Self::receive(&secret.scalar, public, ciphertext, shared, |key, ciphertext, shared| {
            P::Kem::decapsulate_prepared(&secret.kem, key, prepared, ciphertext, shared);
        });
    }
}

impl<P: Pair> Hybrid<P> {
    /// Lends the KEM's seed and the scalar, which are SHAKE256 of the pair's seed.
    fn with_parts<T>(seed: &[u8; 32], run: impl FnOnce(&KemSeed<P>, &Scalar<P>) -> T) -> T {
        let mut parts = Wiped::<(KemSeed<P>, Scalar<P>)>::zeroed();
        let mut stream = Shake::new(Xof::Shake256);
        stream.absorb(seed);
        stream.squeeze(parts.0.as_mut());
        stream.squeeze(parts.1.as_mut());
        run(&parts.0, &parts.1)
    }

    pub(super) fn expand_parts(
        kem_seed: &KemSeed<P>,
        scalar: &Scalar<P>,
        secret: &mut <Self as Scheme>::Secret,
        public: &mut P::PublicKey,
    ) {
        let (key, point) = halves_mut(public);
        P::Kem::expand_seed(kem_seed, &mut secret.kem, key);
        secret.scalar = *scalar;
        P::Curve::multiply_base(scalar, point);
    }

    fn send(
        rng: &mut dyn Random,
        public: &P::PublicKey,
        ciphertext: &mut P::Ciphertext,
        shared: &mut [u8; 32],
        encapsulate: impl FnOnce(
            &mut dyn Random,
            &KemKey<P>,
            &mut KemCiphertext<P>,
            &mut KemShared<P>,
        ) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut secrets = Wiped::<(KemShared<P>, Scalar<P>, Product<P>)>::zeroed();
        let (kem_shared, scalar, product) = &mut *secrets;
        let (key, their_point) = halves(public);
        let (kem_ciphertext, our_point) = halves_mut(ciphertext);

        encapsulate(rng, key, kem_ciphertext, kem_shared)?;
        rng.fill(scalar.as_mut())?;
        // A sound generator gives such a scalar with a chance below 2^-192.
        P::Curve::check_scalar(scalar).map_err(|_| Error::Random)?;
        P::Curve::multiply_both(scalar, their_point, our_point, product);
        Self::combine(kem_shared, product, ciphertext, public, shared);
        Ok(())
    }

    fn receive(
        scalar: &Scalar<P>,
        public: &P::PublicKey,
        ciphertext: &P::Ciphertext,
        shared: &mut [u8; 32],
        decapsulate: impl FnOnce(&KemKey<P>, &KemCiphertext<P>, &mut KemShared<P>),
    ) {
        let mut secrets = Wiped::<(KemShared<P>, Product<P>)>::zeroed();
        let (kem_shared, product) = &mut *secrets;
        let (kem_ciphertext, their_point) = halves(ciphertext);

        decapsulate(halves::<_, Point<P>>(public).0, kem_ciphertext, kem_shared);
        P::Curve::multiply(scalar, their_point, product);
        Self::combine(kem_shared, product, ciphertext, public, shared);
    }

    pub(super) fn combine(
        kem_shared: &KemShared<P>,
        product: &Product<P>,
        ciphertext: &P::Ciphertext,
        public: &P::PublicKey,
        shared: &mut [u8; 32],
    ) {
        let [ciphertext, public] = [ciphertext.as_ref(), public.as_ref()].map(|whole| {
            let point = whole.len() - size_of::<Point<P>>();
            if P::FRAMEWORK == Framework::Ug { whole } else { &whole[point..] }
        });
        let label = P::LABEL.as_bytes();
        sha3_256(&[kem_shared.as_ref(), product.as_ref(), ciphertext, public, label], shared);
    }
}

fn halves<First: Bytes, Second: Bytes>(whole: &impl Bytes) -> (&First, &Second) {
    let (first, second) = whole.as_ref().split_at(size_of::<First>());
    (from_bytes(first), from_bytes(second))
}

fn halves_mut<First: Bytes, Second: Bytes>(whole: &mut impl Bytes) -> (&mut First, &mut Second) {
    let (first, second) = whole.as_mut().split_at_mut(size_of::<First>());
    (from_bytes_mut(first), from_bytes_mut(second))
}
