//! The labelled form, in which every stored key names its set and carries a check.
//!
//! `"frodokey" ‖ version ‖ kind ‖ length of the name ‖ the set's name ‖ body ‖ check`

use core::fmt;
use core::ops::Deref;

use bytemuck::{Pod, Zeroable};

use crate::hash::sha3_256;
use crate::kem::scheme::Bytes;
use crate::secret::{Mask, Scrubber, Secret};
use crate::{EncapsulationKey, Error, Flaw, Item, Kem, SetName};

const LABEL: &[u8; 8] = b"frodokey";
const VERSION: u8 = 1;
/// The label, the version, the kind and the length of the name.
const HEADER_SIZE: usize = LABEL.len() + 3;
const CHECK_SIZE: usize = 16;

/// What the body is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    PublicKey = 1,
    Seed = 2,
    ExpandedKey = 3,
}

/// The length of the whole form.
pub const fn size(set: &str, body_size: usize) -> usize {
    HEADER_SIZE + set.len() + body_size + CHECK_SIZE
}

/// Fills `form`, whose [`size`] decides that of the body.
pub(crate) fn write(set: &str, kind: Kind, form: &mut [u8], write_body: impl FnOnce(&mut [u8])) {
    let (covered, check) = form.split_last_chunk_mut().expect("`size` counts the check");
    let body_start = HEADER_SIZE + set.len();
    covered[..LABEL.len()].copy_from_slice(LABEL);
    covered[LABEL.len()..HEADER_SIZE].copy_from_slice(&[VERSION, kind as u8, set.len() as u8]);
    covered[HEADER_SIZE..body_start].copy_from_slice(set.as_bytes());
    Scrubber::SHALLOW.run(|| {
        write_body(&mut covered[body_start..]);
        *check = check_of(covered);
    });
}

/// The kind and the body of a key of `set`, which must be one of `kinds` with that kind's length.
///
/// Gives `None` for bytes without the label, which version 0.1 stored.
pub fn read<'a>(
    set: &'static str,
    kinds: &[(Kind, usize)],
    form: &'a [u8],
) -> Result<Option<(Kind, &'a [u8])>, Error> {
    if !has_label(form) {
        return Ok(None);
    }
    let refuse = |flaw| Err(invalid(set)(flaw));
    let (kind, name, body) = fields(form).map_err(invalid(set))?;
    let is_ours = name == set.as_bytes();
    let wanted = kinds.iter().find(|(wanted, _)| *wanted as u8 == kind);

    // Before the check, which would only call these damaged.
    match wanted.filter(|_| is_ours) {
        Some(&(_, expected)) if body.len() < expected => return refuse(Flaw::CutOff),
        Some(&(_, expected)) if body.len() > expected => {
            return refuse(Flaw::Length { expected: size(set, expected), actual: form.len() });
        }
        _ => {}
    }
    verify(form).map_err(invalid(set))?;
    match wanted {
        _ if !is_ours => Err(Error::OtherSet { expected: set, found: SetName::new(name) }),
        Some(&(kind, _)) => Ok(Some((kind, body))),
        None => refuse(Flaw::OtherKind(match kind {
            1 => "a public key",
            2 => "a private key",
            3 => "an expanded private key",
            _ => "an unknown kind of key",
        })),
    }
}

/// What `find` makes of the set that a key names, for a reader that takes any. Its own errors call
/// the key one of `family`.
pub fn set_of<T>(
    family: &'static str,
    form: &[u8],
    find: impl FnOnce(SetName) -> Result<T, Error>,
) -> Result<T, Error> {
    if !has_label(form) {
        return Err(invalid(family)(Flaw::Unlabelled));
    }
    let (_, name, _) = fields(form).map_err(invalid(family))?;
    // A damaged name is no unknown set.
    find(SetName::new(name)).map_err(|error| verify(form).map_or_else(invalid(family), |()| error))
}

/// The kind, the name and the body of a form that has the label.
fn fields(form: &[u8]) -> Result<(u8, &[u8], &[u8]), Flaw> {
    match form[LABEL.len()..] {
        // The version comes first, since another may have another layout.
        [version, ..] if version != VERSION => Err(Flaw::UnknownVersion(version)),
        [_, kind, length, ref rest @ ..] if rest.len() >= usize::from(length) + CHECK_SIZE => {
            let (name, body) = rest[..rest.len() - CHECK_SIZE].split_at(length.into());
            Ok((kind, name, body))
        }
        _ => Err(Flaw::CutOff),
    }
}

/// For a form that has its fields.
fn verify(form: &[u8]) -> Result<(), Flaw> {
    let (covered, check) = form.split_at(form.len() - CHECK_SIZE);
    // The caller is told whether the key is damaged.
    let is_sound = Scrubber::SHALLOW.run(|| Mask::equal(&check_of(covered), check).reveal());
    if is_sound { Ok(()) } else { Err(Flaw::WrongCheck) }
}

fn invalid(set: &'static str) -> impl Fn(Flaw) -> Error {
    move |flaw| Error::Invalid { set, item: Item::StoredKey, flaw }
}

/// The labelled form of a public key.
#[cfg(feature = "alloc")]
pub fn public_key(set: &str, key: &[u8]) -> alloc::vec::Vec<u8> {
    let mut form = alloc::vec![0; size(set, key.len())];
    write(set, Kind::PublicKey, &mut form, |body| body.copy_from_slice(key));
    form
}

/// Borrows the public key of a KEM from its labelled form.
pub fn read_public_key<K: Kem>(form: &[u8]) -> Result<&EncapsulationKey<K>, Error> {
    let body = read_body(K::NAME, (Kind::PublicKey, K::ENCAPSULATION_KEY_SIZE), form)?;
    EncapsulationKey::ref_from_bytes(body)
}

/// The body of a key that has one kind, or else the bare bytes.
pub fn read_body<'a>(
    set: &'static str,
    kind: (Kind, usize),
    form: &'a [u8],
) -> Result<&'a [u8], Error> {
    Ok(read(set, &[kind], form)?.map_or(form, |(_, body)| body))
}

/// For a call that takes the specification's bytes. Cut to their length, a labelled key would pass
/// for a seed of which much is public.
pub fn refuse_label(bytes: &[u8]) -> Result<(), Flaw> {
    if has_label(bytes) { Err(Flaw::Labelled) } else { Ok(()) }
}

pub(crate) fn has_label(bytes: &[u8]) -> bool {
    // A bare key is secret from its first byte. One in 2^64 starts so, and the caller is then told.
    let start = bytes.get(..LABEL.len()).unwrap_or_default();
    Scrubber::SHALLOW.run(|| Mask::equal(start, LABEL).reveal())
}

fn check_of(covered: &[u8]) -> [u8; CHECK_SIZE] {
    let mut digest = [0; 32];
    sha3_256(&[covered], &mut digest);
    core::array::from_fn(|index| digest[index])
}

/// A private key that has a labelled form.
pub trait Storable {
    /// Its longest body.
    type Body: Bytes;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Room<Body>([u8; HEADER_SIZE + SetName::LONGEST + CHECK_SIZE], Body);

/// The bytes to store for a private key of the type `Key`. Wiped on drop.
///
/// They name the key's set and carry a check, and they are not encrypted.
pub struct StoredKey<Key: Storable> {
    room: Secret<Room<Key::Body>>,
    length: usize,
}

/// A new stored key, whose body `write_body` fills.
pub fn stored_key<Key: Storable>(
    set: &str,
    (kind, body_size): (Kind, usize),
    write_body: impl FnOnce(&mut [u8]),
) -> StoredKey<Key> {
    let mut key = StoredKey { room: Secret::zeroed(), length: size(set, body_size) };
    write(set, kind, &mut bytemuck::bytes_of_mut(&mut *key.room)[..key.length], write_body);
    key
}

/// A copy of the labelled `form`, for a type that holds other keys.
pub fn copy<Key: Storable>(form: &[u8]) -> StoredKey<Key> {
    let mut key = StoredKey { room: Secret::zeroed(), length: form.len() };
    bytemuck::bytes_of_mut(&mut *key.room)[..form.len()].copy_from_slice(form);
    key
}

impl<Key: Storable> StoredKey<Key> {
    /// The bytes, which the key's `from_bytes` reads.
    pub fn as_bytes(&self) -> &[u8] {
        &bytemuck::bytes_of(&*self.room)[..self.length]
    }
}

impl<Key: Storable> Deref for StoredKey<Key> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<Key: Storable> AsRef<[u8]> for StoredKey<Key> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<Key: Storable> zeroize::ZeroizeOnDrop for StoredKey<Key> {}

impl<Key: Storable> fmt::Debug for StoredKey<Key> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredKey").finish_non_exhaustive()
    }
}
