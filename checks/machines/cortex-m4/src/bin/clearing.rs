//! Checks the device figure of `scrubber!` for the logins, and for KEMs that the table of costs leaves out. A call
//! fails if it writes below the stack that it clears.
#![no_std]
#![no_main]

use core::hint::black_box;
use core::sync::atomic::{AtomicBool, Ordering};

use cortex_m_rt::entry;
use frodo::{
    CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, EphemeralSecret, Kem, Slot,
};
use frodo::{hybrid, kex};
use lattice_core::internal::secret::Scrubber;
use pake::augmented::{self, Verifier};
use pake::{Parties, PasswordKey, Record, Stretching, pak, ppk};
use self_test_cortex_m4::{generator, stack_of};
use semihosting::{println, process};

const PAINTED_WORDS: usize = if cfg!(debug_assertions) { 96 << 10 } else { 32 << 10 };
/// Below the cleared stack lie only the registers that the clearing itself saves, and its calls if
/// it is unoptimised.
const MOST_UNCLEARED: usize = if cfg!(debug_assertions) { 192 } else { 32 };
const PARTIES: Parties<'static> = Parties::new(b"client", b"server");

/// Holds any public key or ciphertext.
type Room = [u8; 22 << 10];

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

#[entry]
fn main() -> ! {
    plant_a_low_bound();
    if cfg!(debug_assertions) {
        // The table has only release builds, and the larger SHAKE sets would take minutes each.
        kept::<frodo::FrodoKem640Aes>();
        kept::<frodo::FrodoKem640Shake>();
        kept::<newhope::NewHope1024Cca>();
    } else {
        kept::<frodo::FrodoKem976Aes>();
        kept::<frodo::FrodoKem976Shake>();
        kept::<frodo::FrodoKem1344Aes>();
        kept::<frodo::FrodoKem1344Shake>();
    }
    kept::<hybrid::FrodoKem976AesX25519>();
    kept::<hybrid::FrodoKem1344AesX448>();
    kept::<hybrid::FrodoKem976AesP384>();
    kept::<newhope::NewHope512Cca>();
    ephemeral::<frodo::EFrodoKem640Aes>();
    ephemeral::<kex::Recommended>();
    ephemeral::<kex::Paranoid>();
    ephemeral::<newhope::NewHope>();
    ephemeral::<newhope::NewHope1024Cpa>();
    ephemeral::<rlwe::Cyclotomic821>();
    ephemeral::<rlwe::Cyclotomic821Gaussian>();
    logins();
    process::exit(HAS_FAILED.load(Ordering::Relaxed).into())
}

fn check<T>(subject: &str, call: &str, operation: impl FnOnce() -> T) -> T {
    let (mut operation, mut result) = (Some(operation), None);
    let (depth, uncleared) =
        stack_of::<PAINTED_WORDS>(&mut || result = operation.take().map(|run| run()));
    if uncleared <= MOST_UNCLEARED {
        println!("{subject}, {call}: clears {depth} bytes");
    } else {
        println!("{subject}, {call}: {uncleared} of {depth} bytes are NOT cleared");
        HAS_FAILED.store(true, Ordering::Relaxed);
    }
    result.unwrap()
}

fn plant_a_low_bound() {
    let scrubber = Scrubber::of::<4096>();
    let (_, uncleared) = stack_of::<PAINTED_WORDS>(&mut || {
        scrubber.run(|| _ = black_box(&mut [1u8; 4140 + MOST_UNCLEARED]))
    });
    assert!(uncleared > MOST_UNCLEARED, "a planted bound that is too low was missed");
}

/// Returns the ciphertext, which is in `room`.
fn encapsulate<'a, K: Kem>(public: &EncapsulationKey<K>, room: &'a mut Room) -> &'a Ciphertext<K> {
    let ciphertext = &mut room[..K::CIPHERTEXT_SIZE];
    check(K::NAME, "encapsulate", || {
        public.encapsulate_into_with_rng(ciphertext, &mut generator(2)).unwrap()
    });
    Ciphertext::ref_from_bytes(ciphertext).unwrap()
}

#[inline(never)]
fn kept<K: CcaSecure>() {
    let (mut slots, mut room) = ((Slot::new(), Slot::new()), [0; size_of::<Room>()]);
    let key = check(K::NAME, "generate", || {
        DecapsulationKey::<K>::generate_in_with_rng(&mut slots.0, &mut generator(1)).unwrap()
    });
    let stored = check(K::NAME, "store", || key.to_bytes_into(&mut room).unwrap());
    check(K::NAME, "load", || DecapsulationKey::<K>::from_bytes_in(&mut slots.1, stored).unwrap());
    let ciphertext = encapsulate(key.encapsulation_key(), &mut room);
    check(K::NAME, "decapsulate", || key.decapsulate(ciphertext));
}

#[inline(never)]
fn ephemeral<K: Kem>() {
    let (mut slot, [mut public, mut room]) = (Slot::new(), [[0; size_of::<Room>()]; 2]);
    let public = &mut public[..K::ENCAPSULATION_KEY_SIZE];
    let secret = check(K::NAME, "generate", || {
        EphemeralSecret::<K>::generate_in_with_rng(&mut slot, public, &mut generator(1)).unwrap()
    });
    let ciphertext = encapsulate(EncapsulationKey::ref_from_bytes(public).unwrap(), &mut room);
    check(K::NAME, "decapsulate", || secret.decapsulate(ciphertext));
}

/// A login in which each side proves its key.
macro_rules! confirmed_login {
    ($module:ident, $key:expr, $stored:expr) => {{
        use $module::{Client, Server};

        let name = stringify!($module);
        let (client, hello) = check(name, "start", || {
            Client::start_with_rng($key, &PARTIES, &mut generator(1)).unwrap()
        });
        let (server, reply) = check(name, "respond", || {
            let (hello, rng) = (hello.as_bytes(), &mut generator(2));
            Server::respond_with_rng($stored, &PARTIES, hello, rng).unwrap()
        });
        let (_, tag) = check(name, "finish", || client.finish(reply.as_bytes()).unwrap());
        check(name, "confirm", || server.finish(tag.as_bytes()).unwrap());
    }};
}

#[inline(never)]
fn logins() {
    let key = check("PasswordKey", "generate", || {
        PasswordKey::generate_with_rng(&mut generator(3)).unwrap()
    });
    confirmed_login!(pak, &key, &key);

    let (client, hello) = check("ppk", "start", || {
        ppk::Client::start_with_rng(&key, &PARTIES, &mut generator(1)).unwrap()
    });
    let (_, reply) = check("ppk", "respond", || {
        ppk::respond_with_rng(&key, &PARTIES, hello.as_bytes(), &mut generator(2)).unwrap()
    });
    check("ppk", "finish", || client.finish(reply.as_bytes()).unwrap());

    let record = Record::new(key.clone(), &PARTIES, &Stretching::new()).unwrap();
    let verifier =
        check("Verifier", "new", || Verifier::new_with_rng(&record, &mut generator(4)).unwrap());
    let stored = &mut [0; Verifier::SIZE];
    verifier.to_bytes_into(stored);
    check("Verifier", "read", || Verifier::from_bytes(stored).unwrap());
    confirmed_login!(augmented, &key, &verifier);
}
