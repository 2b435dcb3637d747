//! How each side shows who it is: an identity, a signature and a tag.

use crate::signature::SignatureOperations;
use lattice_core::internal::hash::Labelled;
use lattice_core::internal::protocol::{KeyAndMac, Role, check_length};

use super::{Credentials, MAX_IDENTITY_SIZE, SUITE};
use crate::message::{Both, Buffer, write_fields};
use crate::signature::{SignatureScheme, VerifyingKey};
use crate::{Error, SessionKey, Tag};

/// Room for the identity's length, the identity, the signature and the tag.
pub(super) type ProofOf<S> = Both<
    [u8; 1 + MAX_IDENTITY_SIZE + Tag::SIZE],
    <<S as SignatureScheme>::Scheme as SignatureOperations>::Signature,
>;

pub(super) fn proof_size<S: SignatureScheme>(identity_size: usize) -> usize {
    1 + identity_size + S::SIGNATURE_SIZE + Tag::SIZE
}

/// A proof as it arrived. Nothing in it has been checked but its length.
pub(super) struct Claim<'a> {
    pub(super) identity: &'a [u8],
    signature: &'a [u8],
    tag: &'a [u8],
}

impl<'a> Claim<'a> {
    /// Reads the proof that starts at `offset` and ends the message.
    pub(super) fn read<S: SignatureScheme>(
        message: &'a [u8],
        offset: usize,
    ) -> Result<Self, Error> {
        let identity_size = message.get(offset).map_or(0, |&size| usize::from(size));
        check_length(message, offset + proof_size::<S>(identity_size)).map_err(Error::Malformed)?;
        let (identity, rest) = message[offset + 1..].split_at(identity_size);
        let (signature, tag) = rest.split_at(S::SIGNATURE_SIZE);
        Ok(Self { identity, signature, tag })
    }
}

/// What both sides hold once the KEM has run, before either knows with whom.
pub(super) struct Exchange {
    transcript_hash: [u8; 64],
    keys: KeyAndMac,
}

impl Exchange {
    pub(super) fn new(transcript: &mut Labelled, ciphertext: &[u8], secret: &[u8]) -> Self {
        let mut transcript_hash = [0; 64];
        transcript.part(ciphertext).squeeze(&mut transcript_hash);
        Self { transcript_hash, keys: KeyAndMac::derive(SUITE, &[secret, &transcript_hash]) }
    }

    /// Writes this side's proof, which has [`Credentials::proof_size`] bytes.
    pub(super) fn prove<S: SignatureScheme>(
        &self,
        role: Role,
        own: &Credentials<'_, S>,
        coins: &[u8; 32],
        proof: &mut [u8],
    ) {
        let signed = self.signed(role);
        let signature =
            S::Scheme::sign(&own.key.signer, SUITE.as_bytes(), signed.as_slice(), coins)
                .expect("every scheme signs 255 bytes, for a context of as many");
        let tag =
            self.keys.own_tag(SUITE, &self.tagged(role, own.identity, own.key.public.as_ref()));
        let length = [own.identity.len() as u8];
        write_fields(proof, &[&length, own.identity, signature.as_ref(), tag.as_bytes()]);
    }

    /// Checks the proof of a peer in `role`. It is the only way to the session key.
    pub(super) fn check<S: SignatureScheme>(
        &self,
        role: Role,
        claim: &Claim<'_>,
        key: &VerifyingKey<S>,
    ) -> Option<SessionKey> {
        let signed = self.signed(role);
        if !S::Scheme::verify(&key.verifier, SUITE.as_bytes(), signed.as_slice(), claim.signature) {
            return None;
        }
        let tagged = self.tagged(role, claim.identity, key.as_bytes());
        self.keys.confirm(SUITE, &tagged, claim.tag)
    }

    fn signed(&self, role: Role) -> Buffer<[u8; 9 + 64]> {
        let mut signed = Buffer::empty();
        signed.push(role.name()).push(&self.transcript_hash);
        signed
    }

    /// What the tag of the party in `role` covers.
    fn tagged<'a>(&'a self, role: Role, identity: &'a [u8], public_key: &'a [u8]) -> [&'a [u8]; 4] {
        [role.name(), &self.transcript_hash, identity, public_key]
    }
}
