//! What a run yields: a session key, and the tags that release it.
//!
//! Only this module can make a [`SessionKey`], and it takes no key from its caller. It reads the key
//! from the hash of a run, together with the means to check the peer's tag.

use super::Role;
use crate::hash::Labelled;
use crate::secret::{Mask, Scrubber, Secret, Wiped, declassify};

/// A key that the peer has proved to hold. Wiped on drop; compared in constant time.
pub struct SessionKey(Secret<Key>);

impl SessionKey {
    /// The key. Derive one from it for each direction and purpose.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

crate::__secret_type!(SessionKey);
crate::__constant_time_equality!(SessionKey);

/// A party's proof that it holds the session key.
#[derive(Clone)]
pub struct Tag([u8; Tag::SIZE]);

impl Tag {
    /// The length in bytes.
    pub const SIZE: usize = 32;
}

crate::__message_type!([] Tag);
crate::__redacted_debug!(Tag);

type Key = [u8; 32];

#[inline]
fn send_tag(bytes: &Key) -> Tag {
    let mut tag = Tag(*bytes);
    // The tag is sent in the clear.
    declassify(&mut tag.0);
    tag
}

/// Call it inside a scrubber.
#[inline]
fn release(key: &Key, is_confirmed: Mask) -> Option<SessionKey> {
    // The verdict is the outcome of the run, which the peer sees.
    is_confirmed.reveal().then(|| SessionKey(Secret::new(*key)))
}

/// The order in which a protocol reads its hash.
#[derive(Clone, Copy)]
pub enum OutputOrder {
    /// The key, the initiator's tag, the responder's tag.
    KeyFirst,
    /// The responder's tag, the initiator's tag, the key.
    KeyLast,
}

/// A key and both parties' tags, all read from one hash. Wiped on drop.
pub struct KeyAndTags(Secret<Outputs>);

#[derive(bytemuck::Zeroable)]
struct Outputs {
    key: Key,
    own_tag: Key,
    peer_tag: Key,
}

impl KeyAndTags {
    /// Room for [`derive`](Self::derive) to fill. Until then it confirms nothing.
    #[inline]
    pub fn blank() -> Self {
        Self(Secret::zeroed())
    }

    /// Reads the hash of a whole run, for the party in `role`.
    pub fn derive(&mut self, role: Role, order: OutputOrder, transcript: &mut Labelled) {
        let Outputs { key, own_tag, peer_tag } = &mut *self.0;
        let (initiator_tag, responder_tag) = match role {
            Role::Initiator => (own_tag, peer_tag),
            Role::Responder => (peer_tag, own_tag),
        };
        let outputs = match order {
            OutputOrder::KeyFirst => [key, initiator_tag, responder_tag],
            OutputOrder::KeyLast => [responder_tag, initiator_tag, key],
        };
        outputs.into_iter().for_each(|output| transcript.squeeze(output));
    }

    #[inline]
    pub fn unconfirmed_key(&self) -> &[u8; 32] {
        &self.0.key
    }

    #[inline]
    pub fn own_tag(&self) -> Tag {
        send_tag(&self.0.own_tag)
    }

    /// The session key, if `peer_tag` is the right one.
    pub fn confirm(&self, peer_tag: &[u8]) -> Option<SessionKey> {
        Scrubber::SHALLOW.run(|| {
            let is_blank = Mask::equal(&self.0.key, &[0; 32]);
            release(&self.0.key, Mask::equal(&self.0.peer_tag, peer_tag) & !is_blank)
        })
    }
}

/// A key and a MAC key from one hash, for tags over what a party learns later, such as its peer's
/// identity. Wiped on drop. It is inline, so make it and use it inside a scrubber.
pub struct KeyAndMac {
    key: Wiped<Key>,
    mac_key: Wiped<Key>,
}

impl KeyAndMac {
    /// Reads the key and then the MAC key from the hash labelled "keys" of `parts`.
    #[inline(always)]
    pub fn derive(suite: &str, parts: &[&[u8]]) -> Self {
        let mut keys = Self { key: Wiped::zeroed(), mac_key: Wiped::zeroed() };
        let mut hash = Labelled::new(suite, "keys");
        parts.iter().fold(&mut hash, |hash, part| hash.part(part)).squeeze(&mut *keys.key);
        hash.squeeze(&mut *keys.mac_key);
        keys
    }

    /// This party's tag over `parts`, which must name its role.
    pub fn own_tag(&self, suite: &str, parts: &[&[u8]]) -> Tag {
        send_tag(&self.mac(suite, parts))
    }

    /// The session key, if `peer_tag` is the tag over `parts`.
    pub fn confirm(&self, suite: &str, parts: &[&[u8]], peer_tag: &[u8]) -> Option<SessionKey> {
        release(&self.key, Mask::equal(&*self.mac(suite, parts), peer_tag))
    }

    fn mac(&self, suite: &str, parts: &[&[u8]]) -> Wiped<Key> {
        let (mut hash, mut tag) = (Labelled::new(suite, "mac"), Wiped::<Key>::zeroed());
        hash.part(&*self.mac_key);
        parts.iter().fold(&mut hash, |hash, part| hash.part(part)).squeeze(&mut *tag);
        tag
    }
}

/// Declares a crate's `UnconfirmedKey` around a [`KeyAndTags`]. The type cannot be shared, since it
/// returns that crate's error.
#[doc(hidden)]
#[macro_export]
macro_rules! __unconfirmed_key {
    ($(#[$doc:meta])* Error = $error:ident, order = $order:ident) => {
        $(#[$doc])*
        pub struct UnconfirmedKey($crate::internal::protocol::KeyAndTags);

        impl UnconfirmedKey {
            /// The key, for a protocol that confirms it in its own way, as TLS does.
            pub fn as_bytes(&self) -> &[u8; 32] {
                self.0.unconfirmed_key()
            }

            /// This side's proof. The two sides' tags differ, so an echo does not pass.
            #[must_use]
            pub fn tag(&self) -> $crate::Tag {
                self.0.own_tag()
            }

            /// Checks the peer's tag.
            ///
            /// # Errors
            ///
            /// If the tag has the wrong length, or the peer holds another key.
            pub fn confirm(self, peer_tag: &[u8]) -> Result<$crate::SessionKey, $error> {
                self.verify(peer_tag)
            }

            pub(crate) fn verify(&self, peer_tag: &[u8]) -> Result<$crate::SessionKey, $error> {
                $crate::internal::protocol::check_length(peer_tag, $crate::Tag::SIZE)
                    .map_err($error::Malformed)?;
                self.0.confirm(peer_tag).ok_or($error::AuthenticationFailed)
            }

            #[inline(always)]
            pub(crate) fn blank() -> Self {
                Self($crate::internal::protocol::KeyAndTags::blank())
            }

            /// Reads the key and both tags from the hash of a whole run.
            pub(crate) fn derive(
                &mut self,
                role: $crate::internal::protocol::Role,
                transcript: &mut $crate::internal::hash::Labelled,
            ) {
                self.0.derive(role, $crate::internal::protocol::OutputOrder::$order, transcript);
            }
        }

        $crate::internal::secret_type!(UnconfirmedKey);
        $crate::internal::constant_time_equality!(UnconfirmedKey);
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_order_reads_the_hash_as_it_says_and_only_the_peers_tag_confirms() {
        let mut output = [[0; 32]; 3];
        Labelled::hash("suite", "key", &[], output.as_flattened_mut());
        for (order, key, responder_tag) in [
            (OutputOrder::KeyFirst, output[0], output[2]),
            (OutputOrder::KeyLast, output[2], output[0]),
        ] {
            let [initiator, responder] = [Role::Initiator, Role::Responder].map(|role| {
                let mut keys = KeyAndTags::blank();
                keys.derive(role, order, &mut Labelled::new("suite", "key"));
                keys
            });
            assert_eq!([initiator.own_tag().0, responder.own_tag().0], [output[1], responder_tag]);
            assert_eq!(initiator.confirm(&responder_tag).unwrap().as_bytes(), &key);
            assert_eq!(responder.confirm(&output[1]).unwrap().as_bytes(), &key);
            assert_eq!(responder.unconfirmed_key(), &key);
            assert_eq!(responder.confirm(&responder_tag), None);
        }
    }

    #[test]
    fn a_blank_confirms_nothing() {
        assert_eq!(KeyAndTags::blank().confirm(&[0; Tag::SIZE]), None);
    }

    #[test]
    fn a_mac_confirms_only_the_parts_that_it_covers() {
        let (mut keys, mut tag) = ([[0; 32]; 2], [0; Tag::SIZE]);
        Labelled::hash("suite", "keys", &[b"secret"], keys.as_flattened_mut());
        Labelled::hash("suite", "mac", &[&keys[1], b"alice"], &mut tag);
        let derived = KeyAndMac::derive("suite", &[b"secret"]);
        assert_eq!(derived.own_tag("suite", &[b"alice"]).as_bytes(), tag);
        assert_eq!(derived.confirm("suite", &[b"alice"], &tag).unwrap().as_bytes(), &keys[0]);
        assert_eq!(derived.confirm("suite", &[b"bob"], &tag), None);
    }
}
