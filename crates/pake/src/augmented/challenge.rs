//! The user's KEM key, the challenge to it, and the hashes around both.
//!
//! NewHope samples `a` from a seed in a time that depends on that seed. Only the secret `blind`
//! stops the seed, the public key and the ciphertext from testing a password.

use lattice_core::Kem;
use lattice_core::internal::hash::{Labelled, Shake, Xof};
use lattice_core::internal::scheme::{CcaScheme, Scheme};
use lattice_core::internal::secret::declassify;
use lattice_core::secret::Wiped;
use newhope::NewHope1024Cca;

use super::SUITE;
use crate::{PasswordKey, UnconfirmedKey};

pub(super) type UserKem = <NewHope1024Cca as Kem>::Scheme;
pub(super) type UserSecret = <UserKem as Scheme>::Secret;
pub(super) type PublicKey = [u8; NewHope1024Cca::ENCAPSULATION_KEY_SIZE];
pub(super) type Ciphertext = [u8; NewHope1024Cca::CIPHERTEXT_SIZE];
pub(super) type Blind = [u8; 32];

pub(super) const SIZE: usize = size_of::<Ciphertext>() + size_of::<Blind>();

/// c ‖ blind.
pub(super) type Challenge = [u8; SIZE];

pub(super) fn split(challenge: &mut Challenge) -> (&mut Ciphertext, &mut Blind) {
    let (ciphertext, blind) = challenge.split_first_chunk_mut().expect("`SIZE` is their sum");
    (ciphertext, &mut blind.as_chunks_mut().0[0])
}

/// v, under which PPK runs. It must never leave this module's types: plain PPK under it would admit
/// the thief of a verifier.
pub(super) fn derive_inner_key(key: &PasswordKey, v: &mut [u8; 32]) {
    Labelled::hash(SUITE, "verifier", &[key.as_bytes()], v);
}

pub(super) fn derive_user_key(
    key: &PasswordKey,
    blind: &Blind,
    secret: &mut UserSecret,
    public: &mut PublicKey,
) {
    let mut seed = Wiped::<[u8; 64]>::zeroed();
    Labelled::hash(SUITE, "user key", &[key.as_bytes(), blind], &mut *seed);
    UserKem::expand_seed(&seed, secret, public);
}

/// The two hashes of PPK's key k1. The pad's output and the transcript's input are equally long, so
/// they share their permutations.
pub(super) struct Envelope {
    pad: Labelled,
    /// X("keys", k1, sealed, k2), which lacks k2 once the challenge has passed through.
    pub(super) transcript: Labelled,
}

impl Envelope {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { pad: Labelled::new(SUITE, "pad"), transcript: Labelled::new(SUITE, "keys") }
    }

    /// sealed = challenge xor pad.
    pub(super) fn seal(&mut self, k1: &UnconfirmedKey, challenge: &Challenge, sealed: &mut [u8]) {
        let (pad, transcript) = self.begin(k1);
        // The transcript runs one block behind the pad.
        let (rate, mut previous) = (Xof::Shake256.rate(), &[][..]);
        for (block, plain) in sealed.chunks_mut(rate).zip(challenge.chunks(rate)) {
            pad.squeeze_beside(block, transcript, previous);
            xor(block, plain);
            previous = block;
        }
        transcript.absorb(previous);
        // It is sent in the clear.
        declassify(sealed);
    }

    /// challenge = sealed xor pad. Nothing may validate the result, which would test the password.
    pub(super) fn open(&mut self, k1: &UnconfirmedKey, sealed: &[u8], challenge: &mut Challenge) {
        let (pad, transcript) = self.begin(k1);
        pad.squeeze_beside(challenge, transcript, sealed);
        xor(challenge, sealed);
    }

    fn begin(&mut self, k1: &UnconfirmedKey) -> (&mut Shake, &mut Shake) {
        let k1 = k1.as_bytes();
        let pad = self.pad.open_part(k1.len());
        pad.absorb(k1);
        (pad, self.transcript.part(k1).open_part(SIZE))
    }
}

fn xor(output: &mut [u8], input: &[u8]) {
    output.iter_mut().zip(input).for_each(|(output, input)| *output ^= input);
}
