//! NewHope with reconciliation, under a Fujisaki-Okamoto transform with implicit rejection.

use bytemuck::Zeroable;
use lattice_core::internal::hash::Labelled;
use lattice_core::internal::ring16::{self, packed_size};
use lattice_core::internal::scheme::{CcaScheme, ReusableScheme, Scheme, generate_from_seed};
use lattice_core::internal::secret::{Random, Scrubber, declassify};
use lattice_core::secret::{Mask, Wiped};
use lattice_core::{Error, Flaw};

use crate::parameters::{SEED_LEN, suite};

lattice_core::internal::kem_set! {
    /// The CCA-secure NewHope of Bindel, Buchmann and Rieß: n = 1024, q = 12289, binomial noise ψ8.
    ///
    /// Security is 257 classical and 233 quantum bits, and failure is at most 2^-387. Unlike the
    /// paper's figure, decapsulation encrypts again and compares, and the noise is narrower so that
    /// a static key never sees a failure.
    ///
    /// The construction has had no outside analysis: deploy `NewHope1024Cca` of `frodo-newhope`
    /// instead. The encoding is this crate's own, and no other library reads it.
    NewHopeFo: CcaSecure, Reusable = "NewHope-FO", Fo
}

#[doc(hidden)]
impl NewHopeFo {
    pub const DEGREE: usize = 1024;
    pub const MODULUS: u16 = ring16::Q;
    /// Noise is the difference of the weights of two strings of this many bits.
    pub const BINOMIAL: usize = 8;
}

const SUITE: &str = suite!("NewHope-FO");
const N: usize = NewHopeFo::DEGREE;
const K: usize = NewHopeFo::BINOMIAL;
const NOISE_LEN: usize = N * K / 4;
const ELEMENT_LEN: usize = packed_size(N);
const HINTS_LEN: usize = N / 4;
const PUBLIC_LEN: usize = SEED_LEN + ELEMENT_LEN;

type Poly = ring16::Poly<N>;
type Ntt = ring16::Ntt<N>;
type Block = [u8; 32];
/// The seed of `a`, then b.
type PublicKey = [u8; PUBLIC_LEN];
/// u, the hints, then the padded message.
type Ciphertext = [u8; ELEMENT_LEN + HINTS_LEN + 32];

pub struct Fo;

#[derive(Clone, Copy, Zeroable)]
pub struct Secret {
    s: Ntt,
    public_hash: Block,
    /// Keys the answer to a ciphertext that is refused.
    rejection: Block,
}

/// A public key, ready to encrypt with.
#[derive(Zeroable)]
pub struct Prepared {
    a: Ntt,
    b: Ntt,
    public_hash: Block,
}

impl Prepared {
    fn set_elements(&mut self, public: &PublicKey) {
        self.a.set_uniform_in_blocks(seed_of(public), None);
        let mut b = Poly::zero();
        b.unpack_reducing(&public[SEED_LEN..]);
        self.b.set_forward(&b);
    }

    /// Derives the ciphertext and the shared secret from `message` alone.
    fn encrypt(&self, message: &Block, ciphertext: &mut Ciphertext, shared: &mut Block) {
        let mut coins = Wiped::<Block>::zeroed();
        let mut derived = Labelled::new(SUITE, "fo");
        derived.part(message).part(&self.public_hash).squeeze(&mut *coins);
        derived.squeeze(shared);
        let mut stream = Labelled::new(SUITE, "coins");
        stream.part(&*coins);

        let (u, rest) = ciphertext.split_at_mut(ELEMENT_LEN);
        let (hints, padded) = rest.split_at_mut(HINTS_LEN);
        let (mut s, mut element) = (Wiped::<Ntt>::zeroed(), Wiped::<Poly>::zeroed());
        sample(&mut stream, &mut element);
        s.set_forward(&element);
        noisy_product(&self.a, &s, &mut stream, &mut element);
        element.pack(u);
        noisy_product(&self.b, &s, &mut stream, &mut element);

        let mut dither = Wiped::<Block>::zeroed();
        stream.squeeze(&mut *dither);
        element.help_rec(&dither, hints);
        apply_pad(&element, hints, message, padded);
    }
}

impl Secret {
    fn decrypt(&self, ciphertext: &Ciphertext, message: &mut Block) {
        let (u, rest) = ciphertext.split_at(ELEMENT_LEN);
        let (hints, padded) = rest.split_at(HINTS_LEN);
        let (mut element, mut product) = (Wiped::<Poly>::zeroed(), Wiped::<Ntt>::zeroed());
        element.unpack_reducing(u);
        product.set_forward(&element);
        element.set_inverse_of_product(&mut product, &self.s);
        apply_pad(&element, hints, padded, message);
    }
}

fn seed_of(public: &PublicKey) -> &Block {
    public.first_chunk().expect("a public key starts with its seed")
}

fn hash_public_key(public: &PublicKey, hash: &mut Block) {
    Labelled::hash(SUITE, "pk", &[public], hash);
}

fn sample(stream: &mut Labelled, noise: &mut Poly) {
    let mut bytes = Wiped::<[u8; NOISE_LEN]>::zeroed();
    stream.squeeze(&mut *bytes);
    noise.set_binomial::<K>(&*bytes);
}

/// `result = public · secret + fresh noise`.
fn noisy_product(public: &Ntt, secret: &Ntt, stream: &mut Labelled, result: &mut Poly) {
    let (mut product, mut error) = (Wiped::<Ntt>::zeroed(), Wiped::<Poly>::zeroed());
    product.set_product(public, secret);
    result.set_inverse(&product);
    sample(stream, &mut error);
    *result += &*error;
}

/// `output = input` xor the hash of the reconciled bits.
fn apply_pad(element: &Poly, hints: &[u8], input: &[u8], output: &mut [u8]) {
    let mut bits = Wiped::<Block>::zeroed();
    element.rec(hints, &mut bits);
    Labelled::hash(SUITE, "pad", &[&*bits], output);
    output.iter_mut().zip(input).for_each(|(output, input)| *output ^= input);
}

impl Scheme for Fo {
    type PublicKey = PublicKey;
    type Ciphertext = Ciphertext;
    type SharedSecret = Block;
    type KeptKey = Self::PublicKey;
    type Secret = Secret;

    const STACK: Scrubber = lattice_core::internal::scrubber!(32, device: 20);

    fn generate(
        rng: &mut dyn Random,
        secret: &mut Secret,
        public: &mut PublicKey,
    ) -> Result<(), Error> {
        generate_from_seed::<Self>(rng, secret, public)
    }

    fn encapsulate(
        rng: &mut dyn Random,
        public: &PublicKey,
        ciphertext: &mut Ciphertext,
        shared: &mut Block,
    ) -> Result<(), Error> {
        let mut prepared = Prepared::zeroed();
        Self::prepare(public, &mut prepared);
        Self::encapsulate_prepared(rng, public, &prepared, ciphertext, shared)
    }

    fn decapsulate(
        secret: &Secret,
        public: &PublicKey,
        ciphertext: &Ciphertext,
        shared: &mut Block,
    ) {
        let mut prepared = Prepared::zeroed();
        prepared.set_elements(public);
        prepared.public_hash = secret.public_hash;
        Self::decapsulate_prepared(secret, public, &prepared, ciphertext, shared);
    }

    fn check_public_key(public: &PublicKey) -> Result<(), Flaw> {
        Poly::zero().unpack(&public[SEED_LEN..])
    }

    fn check_ciphertext(ciphertext: &Ciphertext) -> Result<(), Flaw> {
        Poly::zero().unpack(&ciphertext[..ELEMENT_LEN])
    }
}

impl CcaScheme for Fo {
    /// The seed of the key pair, then the rejection secret.
    type Seed = [u8; 64];
    /// s, the public key, its hash, then the rejection secret.
    type ExpandedKey = [u8; ELEMENT_LEN + PUBLIC_LEN + 64];

    fn expand_seed(seed: &Self::Seed, secret: &mut Secret, public: &mut PublicKey) {
        let mut stream = Labelled::new(SUITE, "generate");
        stream.part(&seed[..32]).squeeze(&mut public[..SEED_LEN]);
        // The seed of `a` is part of the public key.
        declassify(&mut public[..SEED_LEN]);
        let (mut a, mut element) = (Ntt::zero(), Wiped::<Poly>::zeroed());
        a.set_uniform_in_blocks(seed_of(public), None);
        sample(&mut stream, &mut element);
        secret.s.set_forward(&element);
        noisy_product(&a, &secret.s, &mut stream, &mut element);
        element.pack(&mut public[SEED_LEN..]);
        hash_public_key(public, &mut secret.public_hash);
        secret.rejection.copy_from_slice(&seed[32..]);
    }

    fn export(secret: &Secret, public: &PublicKey, expanded: &mut Self::ExpandedKey) {
        let (packed_s, rest) = expanded.split_at_mut(ELEMENT_LEN);
        let mut s = Wiped::<Poly>::zeroed();
        s.set_inverse(&secret.s);
        s.pack(packed_s);
        rest[..PUBLIC_LEN].copy_from_slice(public);
        rest[PUBLIC_LEN..][..32].copy_from_slice(&secret.public_hash);
        rest[PUBLIC_LEN..][32..].copy_from_slice(&secret.rejection);
    }

    fn import(
        expanded: &Self::ExpandedKey,
        secret: &mut Secret,
        public: &mut PublicKey,
    ) -> Result<(), Flaw> {
        let (packed_s, rest) = expanded.split_at(ELEMENT_LEN);
        public.copy_from_slice(&rest[..PUBLIC_LEN]);
        // This part of a private key is the public key.
        declassify(public);
        let mut b = Poly::zero();
        b.unpack(&public[SEED_LEN..])?;
        hash_public_key(public, &mut secret.public_hash);
        // A damaged key is refused openly.
        if !Mask::equal(&secret.public_hash, &rest[PUBLIC_LEN..][..32]).reveal() {
            return Err(Flaw::KeyHashMismatch);
        }
        secret.rejection.copy_from_slice(&rest[PUBLIC_LEN..][32..]);

        let (mut element, mut product) = (Wiped::<Poly>::zeroed(), Wiped::<Ntt>::zeroed());
        let s_is_noise = element.unpack_reducing(packed_s) & element.is_within(K as u8);
        secret.s.set_forward(&element);
        product.set_uniform_in_blocks(seed_of(public), None);
        element.set_inverse_of_product(&mut product, &secret.s);
        *element -= &b;
        // A damaged key is refused openly, with no word of where the damage is.
        let belongs = (s_is_noise & element.is_within(K as u8)).reveal();
        belongs.then_some(()).ok_or(Flaw::SecretMismatch)
    }
}

impl ReusableScheme for Fo {
    type Prepared = Prepared;

    fn prepare(public: &PublicKey, prepared: &mut Prepared) {
        prepared.set_elements(public);
        hash_public_key(public, &mut prepared.public_hash);
    }

    fn encapsulate_prepared(
        rng: &mut dyn Random,
        _public: &PublicKey,
        prepared: &Prepared,
        ciphertext: &mut Ciphertext,
        shared: &mut Block,
    ) -> Result<(), Error> {
        let mut message = Wiped::<Block>::zeroed();
        rng.fill(&mut *message)?;
        prepared.encrypt(&message, ciphertext, shared);
        Ok(())
    }

    fn decapsulate_prepared(
        secret: &Secret,
        _public: &PublicKey,
        prepared: &Prepared,
        ciphertext: &Ciphertext,
        shared: &mut Block,
    ) {
        let (mut message, mut accepted) = (Wiped::<Block>::zeroed(), Wiped::<Block>::zeroed());
        let mut again = Wiped::<Ciphertext>::zeroed();
        secret.decrypt(ciphertext, &mut message);
        prepared.encrypt(&message, &mut again, &mut accepted);
        Labelled::hash(SUITE, "reject", &[&secret.rejection, ciphertext], shared);
        Mask::equal(&*again, ciphertext).copy_if(shared, &*accepted);
    }
}
