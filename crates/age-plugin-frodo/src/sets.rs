//! The six hybrid sets as values, because a file chooses among them at run time.

use frodo::hpke::{self, Receiver, Sender, Suite};
use frodo::hybrid::*;
use frodo::{DecapsulationKey, EncapsulationKey, Error, Fingerprint};
use zeroize::Zeroizing;

const SUITE: Suite = Suite::Sha256ChaCha20Poly1305;

pub type Seed = Zeroizing<Vec<u8>>;
/// Also returns `enc`, which is the set's ciphertext.
type NewSender = fn(public: &[u8], info: &[u8]) -> Result<(Sender, Vec<u8>), hpke::Error>;
type NewReceiver = fn(seed: &[u8], info: &[u8], enc: &[u8]) -> Result<Receiver, hpke::Error>;

/// The first is the default.
pub static SETS: [Set; 6] = [
    Set::of::<FrodoKem976AesX25519>(),
    Set::of::<FrodoKem976ShakeX25519>(),
    Set::of::<FrodoKem1344AesX448>(),
    Set::of::<FrodoKem1344ShakeX448>(),
    Set::of::<FrodoKem976AesP384>(),
    Set::of::<FrodoKem976ShakeP384>(),
];

pub struct Set {
    pub name: &'static str,
    /// The byte that each of its keys starts with.
    pub number: u8,
    pub enc_size: usize,
    pub(crate) new_seed: fn() -> Result<Seed, Error>,
    pub(crate) public_key: fn(seed: &[u8]) -> Result<Vec<u8>, Error>,
    /// Refuses what is not a public key of the set.
    pub(crate) fingerprint: fn(public: &[u8]) -> Result<Fingerprint, Error>,
    pub(crate) sender: NewSender,
    pub(crate) receiver: NewReceiver,
}

impl Set {
    const fn of<K: HybridSet>() -> Self {
        Self {
            name: K::NAME,
            number: K::HPKE_KEM_ID.to_le_bytes()[0],
            enc_size: K::CIPHERTEXT_SIZE,
            new_seed: || {
                let key = DecapsulationKey::<K>::generate()?;
                Ok(key.to_expanded_bytes().to_vec().into())
            },
            public_key: |seed| {
                let key = DecapsulationKey::<K>::from_seed(seed)?;
                Ok(key.encapsulation_key().as_bytes().to_vec())
            },
            fingerprint: |public| Ok(EncapsulationKey::<K>::ref_from_bytes(public)?.fingerprint()),
            sender: |public, info| {
                Sender::new(EncapsulationKey::<K>::ref_from_bytes(public)?, SUITE, info)
            },
            receiver: |seed, info, enc| {
                Receiver::new(&DecapsulationKey::<K>::from_seed(seed)?, SUITE, info, enc)
            },
        }
    }
}
