//! The three steps that PAK and PPK share, over any suite.
//!
//! The protocols are those of Ding, Alsayigh, Lancrenon, RV and Snook (CT-RSA 2017). "The paper" is the
//! later one that implements them and puts PPK in TLS: its Figure 1 is PAK, and Figure 2 is PPK.
//! `docs/pake-protocol.md` lists our departures, and uses the same letters as this code.

mod mask;

use core::marker::PhantomData;

use bytemuck::Zeroable;
use lattice_core::internal::hash::{Labelled, Shake};
use lattice_core::internal::protocol::{self, Role, check_length};
use lattice_core::internal::secret::{Random, Secret, declassify};
use lattice_core::secret::Wiped;
use mask::Masker;

use crate::error::check_limits;
use crate::suite::{BITS_SIZE, Bits, Noise, Seed, Suite};
use crate::{Error, Flaw, Parties, PasswordKey, UnconfirmedKey};

const SEED_SIZE: usize = size_of::<Seed>();

/// The hash of all that is public so far.
type Binding = [u8; 64];

/// [`Pak`] or [`Ppk`], as a type's parameter.
pub trait Variant {
    const IS_PPK: bool;
}

pub struct Pak;
pub struct Ppk;

impl Variant for Pak {
    const IS_PPK: bool = false;
}

impl Variant for Ppk {
    const IS_PPK: bool = true;
}

/// PAK or PPK on the suite `S`, without PAK's tags.
pub(crate) struct Protocol<S> {
    /// Begins every hash, so that no value passes between protocols or suites.
    name: &'static str,
    /// Commits a false server to one password. In PAK the server's tag does that.
    masks_reply: bool,
    suite: PhantomData<S>,
}

/// What the client keeps between its two steps.
pub(crate) struct ClientState<S: Suite> {
    key: PasswordKey,
    run: Secret<ClientRun<S>>,
}

#[derive(Zeroable)]
#[zeroable(bound = "")]
#[repr(C, align(32))]
struct ClientRun<S: Suite> {
    s: S::Multiplier,
    g: S::Small,
    bind: Binding,
}

impl<S: Suite> ClientState<S> {
    /// For [`Protocol::start`] to fill.
    #[inline]
    pub(crate) fn blank() -> Self {
        Self { key: PasswordKey::blank(), run: Secret::zeroed() }
    }
}

impl<S: Suite> Protocol<S> {
    pub(crate) const PAK: Self = Self { name: S::PAK, masks_reply: false, suite: PhantomData };
    pub(crate) const PPK: Self = Self { name: S::PPK, masks_reply: true, suite: PhantomData };

    pub(crate) const fn of<V: Variant>() -> Self {
        if V::IS_PPK { Self::PPK } else { Self::PAK }
    }

    pub(crate) const fn hello_size(&self) -> usize {
        SEED_SIZE + S::PACKED_SIZE + S::NONCE_SIZE
    }

    /// The length of the reply without a tag.
    pub(crate) const fn body_size(&self) -> usize {
        S::PACKED_SIZE + if self.masks_reply { S::NONCE_SIZE } else { 0 } + BITS_SIZE
    }

    pub(crate) fn check_hello(&self, hello: &[u8]) -> Result<(), Flaw> {
        check_length(hello, self.hello_size())?;
        S::unpack(&hello[SEED_SIZE..][..S::PACKED_SIZE], &mut Zeroable::zeroed())
    }

    /// hello = seed ‖ Mask(a·s + 2e).
    #[inline(never)]
    pub(crate) fn start(
        &self,
        key: &PasswordKey,
        parties: &Parties<'_>,
        rng: &mut dyn Random,
        state: &mut ClientState<S>,
        hello: &mut [u8],
    ) -> Result<(), Error> {
        state.key.0.copy_from_slice(key.as_bytes());
        let (state, random) = (&mut *state.run, draw(rng)?);
        let (seed, masked) = hello.split_at_mut(SEED_SIZE);
        Labelled::hash(self.name, "seed", &[&*random], seed);
        let base = self.base(parties, seed)?;

        let mut e = Wiped::zeroed();
        let noise = Noise { s: &mut state.s, e: &mut *e, g: &mut state.g };
        let nonce = self.secrets("client", &random, &base, key, noise);
        let mut p = Wiped::zeroed();
        self.public_value(&base, &state.s, &e, &mut p);

        let (masker, nonce) = (self.masker(&base, key), &nonce[..S::NONCE_SIZE]);
        state.bind = self.bind(&base, seed, |hash| masker.mask(&mut p, nonce, masked, hash)).0;
        // The hello is sent in the clear.
        declassify(hello);
        Ok(())
    }

    /// body = p ‖ w, where p = a·s + 2e is masked in PPK, and w is the signal of k = α·s + 2g.
    #[inline(never)]
    pub(crate) fn respond(
        &self,
        key: &PasswordKey,
        parties: &Parties<'_>,
        hello: &[u8],
        rng: &mut dyn Random,
        body: &mut [u8],
        outcome: &mut UnconfirmedKey,
    ) -> Result<(), Error> {
        check_length(hello, self.hello_size()).map_err(Error::Malformed)?;
        let (seed, masked) = hello.split_at(SEED_SIZE);
        let base = self.base(parties, seed)?;

        // α is never inspected: a branch on it, even for zero, would test the password.
        let mut alpha = Wiped::zeroed();
        let masker = self.masker(&base, key);
        let (bind, unmasked) =
            self.bind(&base, seed, |hash| masker.unmask(masked, &mut alpha, hash));
        unmasked?;

        let (mut s, mut e, mut g) = (Wiped::zeroed(), Wiped::zeroed(), Wiped::zeroed());
        let noise = Noise { s: &mut *s, e: &mut *e, g: &mut *g };
        let nonce = self.secrets("server", &draw(rng)?, &bind, key, noise);
        let mut p = Wiped::zeroed();
        self.public_value(&base, &s, &e, &mut p);
        let k = S::multiply_add(&mut alpha, &s, &g);

        let (share, w) = body.split_last_chunk_mut().expect("a body ends in the signal");
        S::signal(k, w);
        let mut transcript = self.transcript(&bind);
        let hash = transcript.open_part(self.body_size());
        if self.masks_reply {
            self.masker(&bind, key).mask(&mut p, &nonce[..S::NONCE_SIZE], share, hash);
        } else {
            S::pack(&p, share);
            hash.absorb(share);
        }
        hash.absorb(w);
        outcome.derive(Role::Responder, Self::close(&mut transcript, key, k, w));
        // The reply is sent in the clear.
        declassify(body);
        Ok(())
    }

    /// k = p·s + 2g, which differs from the server's by a small even amount.
    #[inline(never)]
    pub(crate) fn finish(
        &self,
        state: &ClientState<S>,
        body: &[u8],
        outcome: &mut UnconfirmedKey,
    ) -> Result<(), Error> {
        check_length(body, self.body_size()).map_err(Error::Malformed)?;
        let (share, w) = body.split_last_chunk().expect("a body ends in the signal");

        let (key, state) = (&state.key, &*state.run);
        let mut p = Wiped::zeroed();
        let mut transcript = self.transcript(&state.bind);
        let hash = transcript.open_part(self.body_size());
        if self.masks_reply {
            self.masker(&state.bind, key).unmask(share, &mut p, hash)?;
        } else {
            S::unpack(share, &mut p).map_err(Error::Malformed)?;
            hash.absorb(share);
        }
        hash.absorb(w);
        let k = S::multiply_add(&mut p, &state.s, &state.g);
        outcome.derive(Role::Initiator, Self::close(&mut transcript, key, k, w));
        Ok(())
    }

    fn base(&self, parties: &Parties<'_>, seed: &[u8]) -> Result<Binding, Error> {
        let [context, client, server] = protocol::parts(parties);
        let parts = [context, client, server, seed];
        check_limits(&parts)?;
        let mut base = [0; 64];
        Labelled::hash(self.name, "base", &parts, &mut base);
        Ok(base)
    }

    /// Hashes `base` and the hello, whose masked part `absorb` supplies.
    fn bind<T>(
        &self,
        base: &Binding,
        seed: &[u8],
        absorb: impl FnOnce(&mut Shake) -> T,
    ) -> (Binding, T) {
        let mut labelled = Labelled::new(self.name, "reply");
        let hash = labelled.part(base).open_part(self.hello_size());
        hash.absorb(seed);
        let result = absorb(hash);
        let mut bind = [0; 64];
        labelled.squeeze(&mut bind);
        (bind, result)
    }

    /// Fills a party's noise and returns its nonce. Because `binding` is hashed in, a generator that
    /// repeats does not make a server use one `s` for two hellos.
    fn secrets(
        &self,
        label: &str,
        random: &Wiped<Seed>,
        binding: &Binding,
        key: &PasswordKey,
        noise: Noise<'_, S>,
    ) -> Wiped<[u8; 64]> {
        let (mut seed, mut nonce) = (Wiped::<Seed>::zeroed(), Wiped::<[u8; 64]>::zeroed());
        let mut hash = Labelled::new(self.name, label);
        hash.part(&**random).part(binding).part(key.as_bytes()).squeeze(&mut *seed);
        hash.squeeze(&mut *nonce);
        S::noise(&seed, noise);
        nonce
    }

    /// p = a·s + 2e. `a` is a hash output, since a peer who chose zero would see the bare mask.
    fn public_value(&self, base: &Binding, s: &S::Multiplier, e: &S::Small, p: &mut S::Poly) {
        let mut seed = [0; SEED_SIZE];
        Labelled::hash(self.name, "a", &[base], &mut seed);
        S::uniform(&seed, p);
        S::multiply_add(p, s, e);
    }

    fn masker<'a>(&self, binding: &'a Binding, key: &'a PasswordKey) -> Masker<'a, S> {
        Masker { name: self.name, binding, key, suite: PhantomData }
    }

    /// Begins the hash that gives the tags and the key. The body follows.
    fn transcript(&self, bind: &Binding) -> Labelled {
        let mut transcript = Labelled::new(self.name, "keys");
        transcript.part(bind);
        transcript
    }

    /// Ends that hash with the secrets: the password's key and σ = Mod2(k, w).
    fn close<'a>(
        transcript: &'a mut Labelled,
        key: &PasswordKey,
        k: &S::Poly,
        w: &Bits,
    ) -> &'a mut Labelled {
        let mut sigma = Wiped::<Bits>::zeroed();
        S::extract(k, w, &mut sigma);
        transcript.part(key.as_bytes()).part(&*sigma)
    }
}

fn draw(rng: &mut dyn Random) -> Result<Wiped<Seed>, Error> {
    let mut random = Wiped::<Seed>::zeroed();
    rng.fill(&mut *random).map_err(|_| Error::Random)?;
    Ok(random)
}
