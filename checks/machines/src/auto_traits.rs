//! `alloc` changes where a secret lies, and none of its auto traits. This is compiled both ways.

use core::panic::{RefUnwindSafe, UnwindSafe};

use ake::zzdsd::{self, TwoPass100};
use ake::{fsxy, peikert, signature};
use frodo::*;
use pake::{augmented, pak, ppk};

type Set = FrodoKem976Aes;
type Key = DecapsulationKey<Set>;

const fn has_all<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

const _: () = {
    has_all::<(Key, EphemeralSecret<Set>, SharedSecret<Set>, ExpandedKey<Set>, StoredKey<Key>)>();
    has_all::<(Slot<Key>, Held<'static, Key>, Held<'static, EphemeralSecret<Set>>)>();
    has_all::<(pake::PasswordKey, pake::Record, pake::SessionKey, pake::UnconfirmedKey)>();
    has_all::<(pak::Client, pak::Server, ppk::Client)>();
    has_all::<(augmented::Client, augmented::Server, augmented::Verifier)>();
    has_all::<(fsxy::SecretKey, fsxy::Initiator, ake::UnconfirmedKey)>();
    has_all::<(signature::SigningKey, peikert::Initiator, peikert::Responder, peikert::Session)>();
    has_all::<(zzdsd::SecretKey<TwoPass100>, zzdsd::Initiator<TwoPass100>)>();
};
