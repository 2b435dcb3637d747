//! Hides a polynomial under the password: a two-round Feistel network on it and a nonce r.
//!
//! m = p + Uniform(H(r)) and t = r xor H'(m). Each half keys the other, so a sender can steer the
//! unmasked value for one password at most. With an empty nonce this is the paper's additive mask.

use core::marker::PhantomData;

use lattice_core::internal::hash::{Labelled, Shake};
use lattice_core::secret::Wiped;

use super::Binding;
use crate::suite::{Seed, Suite};
use crate::{Error, PasswordKey};

/// Both directions also absorb m ‖ t into the caller's `transcript`: its hash of m and ours can then
/// share their permutations.
pub(super) struct Masker<'a, S> {
    pub(super) name: &'static str,
    pub(super) binding: &'a Binding,
    pub(super) key: &'a PasswordKey,
    pub(super) suite: PhantomData<S>,
}

impl<S: Suite> Masker<'_, S> {
    /// Writes m ‖ t, and spoils `p`.
    pub(super) fn mask(
        &self,
        p: &mut S::Poly,
        nonce: &[u8],
        masked: &mut [u8],
        transcript: &mut Shake,
    ) {
        let (m, t) = masked.split_at_mut(S::PACKED_SIZE);
        self.apply_offset(nonce, p, S::add);
        S::pack(p, m);
        self.xor_pad(m, nonce, t, transcript);
        transcript.absorb(t);
    }

    /// Fails only if m, which is public, is not a packed polynomial.
    pub(super) fn unmask(
        &self,
        masked: &[u8],
        p: &mut S::Poly,
        transcript: &mut Shake,
    ) -> Result<(), Error> {
        let (m, t) = masked.split_at(S::PACKED_SIZE);
        S::unpack(m, p).map_err(Error::Malformed)?;
        let mut nonce = Wiped::<[u8; 64]>::zeroed();
        let nonce = &mut nonce[..S::NONCE_SIZE];
        self.xor_pad(m, t, nonce, transcript);
        transcript.absorb(t);
        self.apply_offset(nonce, p, S::subtract);
        Ok(())
    }

    fn apply_offset(&self, nonce: &[u8], p: &mut S::Poly, apply: fn(&mut S::Poly, &S::Poly)) {
        let (mut seed, mut offset) = (Wiped::<Seed>::zeroed(), Wiped::zeroed());
        Labelled::hash(self.name, "mask", &[self.binding, self.key.as_bytes(), nonce], &mut *seed);
        S::uniform(&seed, &mut offset);
        apply(p, &offset);
    }

    /// output = input xor H'(m), while `transcript` absorbs m.
    fn xor_pad(&self, m: &[u8], input: &[u8], output: &mut [u8], transcript: &mut Shake) {
        if S::NONCE_SIZE == 0 {
            return transcript.absorb(m);
        }
        let mut pad = Labelled::new(self.name, "pad");
        let hash = pad.part(self.binding).part(self.key.as_bytes()).open_part(m.len());
        hash.absorb_beside(m, transcript, m);
        pad.squeeze(output);
        output.iter_mut().zip(input).for_each(|(output, input)| *output ^= input);
    }
}
