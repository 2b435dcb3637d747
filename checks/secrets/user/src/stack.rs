//! The stack that whole tasks need.

use std::hint::black_box;

use frodo::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::LF};
use frodo::{DecapsulationKey, EncapsulationKey, EphemeralSecret, KeyFileSet, Reusable};
use frodo::{EFrodoKem1344Aes, FrodoKem976Aes, FrodoKem976Shake, FrodoKem1344Aes};
use probe::{THREAD_KIB, on_stack_of};
use rustls_pq::kx_group;

use crate::system::rewind;
use crate::tasks::{self, Login, Tls, dead_stack, manual};

/// Limits in KiB, for a release and a debug build.
type Limits = [usize; 2];

const DEFAULT_GROUP: Limits = [96, 384];
/// The smallest thread that is common, which musl gives by default.
const SMALL_THREAD: Limits = [128, 512];

fn limit(limits: Limits) -> usize {
    limits[usize::from(cfg!(debug_assertions))]
}

/// Prints a row, and returns whether it is within its limit.
fn report(task: &str, used: usize, limits: Limits) -> bool {
    let used = THREAD_KIB + used.div_ceil(1024);
    let limit = limit(limits);
    println!("{task:<52}{used:>10}{limit:>12}{}", if used > limit { "  OVER" } else { "" });
    used <= limit
}

fn measure<T>(name: &str, limits: Limits, task: impl FnOnce() -> T) -> bool {
    rewind();
    report(name, dead_stack(task).1.len(), limits)
}

fn handshake(group: tasks::Group, limits: Limits) -> bool {
    let tls = Tls::new(group);
    let name = kx_group::name_of(group.name()).expect("the group is ready-made");
    measure(&format!("TLS, {name}"), limits, || tls.handshake())
}

fn login() -> bool {
    rewind();
    let (_, stacks) = Login::new().run();
    let used = stacks.iter().map(Vec::len).max().expect("there are two sides");
    report("A password login", used, [64, 384])
}

/// The deepest of the plain calls, each with its result kept.
fn single_calls<K: KeyFileSet + Reusable>() -> bool {
    type Key<K> = DecapsulationKey<K>;
    fn depth<T>(call: impl FnOnce() -> T) -> usize {
        dead_stack(|| _ = black_box(&call())).1.len()
    }

    rewind();
    let key = Key::<K>::generate().unwrap();
    let (public, stored) = (key.encapsulation_key(), key.to_bytes());
    let (ciphertext, _) = public.encapsulate().unwrap();
    let (pem, public_pem) = (key.to_pkcs8_pem(LF).unwrap(), public.to_public_key_pem(LF).unwrap());
    let mut encrypted = None;
    let depths = [
        depth(Key::<K>::generate),
        depth(EphemeralSecret::<K>::generate),
        depth(|| key.clone()),
        depth(|| key.prepare()),
        depth(|| key.to_bytes()),
        depth(|| Key::<K>::from_bytes(&stored)),
        depth(|| Key::<K>::from_expanded_bytes(&key.to_expanded_bytes())),
        depth(|| EncapsulationKey::<K>::from_bytes(public.as_bytes())),
        depth(|| public.encapsulate()),
        depth(|| key.decapsulate(&ciphertext)),
        depth(|| key.to_pkcs8_pem(LF)),
        depth(|| Key::<K>::from_pkcs8_pem(&pem)),
        depth(|| encrypted = key.to_encrypted_pem("sesame", LF).ok()),
        depth(|| Key::<K>::from_encrypted_pem(encrypted.unwrap(), "sesame")),
        depth(|| EncapsulationKey::<K>::from_public_key_pem(&public_pem)),
    ];
    let deepest = depths.into_iter().max().expect("there are calls");
    report(&format!("Any one call of {}", K::NAME), deepest, SMALL_THREAD)
}

pub fn check() -> bool {
    println!("{:<52}{:>10}{:>12}", "Task", "Used, KiB", "Limit, KiB");
    let (_, planted) = dead_stack(|| black_box(&mut [0u8; 100 << 10])[0]);
    assert!((100 << 10..=204 << 10).contains(&planted.len()), "the measure is blind");

    let default_group = rustls_pq::provider().kx_groups[0];
    let rows = [
        measure("The README's exchange", [160, 640], manual::agree::run),
        measure("The README's sealed message", SMALL_THREAD, manual::seal::run),
        measure("Storing a key and sealing", SMALL_THREAD, manual::store_and_seal::run),
        measure("Saving under a passphrase", SMALL_THREAD, manual::save_and_load::run),
        measure("Sending a public key", SMALL_THREAD, manual::send_a_public_key::run),
        single_calls::<FrodoKem976Aes>(),
        single_calls::<FrodoKem976Shake>(),
        measure("An exchange on FrodoKEM-1344", [224, 768], tasks::exchange::<FrodoKem1344Aes>),
        handshake(default_group, DEFAULT_GROUP),
        handshake(kx_group::SECP521R1_EFRODO1344_AES, [128, 384]),
        handshake(kx_group::SECP521R1_FRODO1344_SHAKE, [128, 384]),
        handshake(kx_group::X25519_EFRODO640_AES, DEFAULT_GROUP),
        handshake(kx_group::X25519_NEWHOPE, DEFAULT_GROUP),
        login(),
        measure("PeikertNewHope", [512, 1000], manual::peikert::run),
        measure(
            "FSXY over FrodoKEM-1344",
            [256, 1000],
            tasks::fsxy::<FrodoKem1344Aes, EFrodoKem1344Aes>,
        ),
    ];
    if rows.contains(&false) {
        return false;
    }
    // A thread of the limit's size is enough too, or this aborts.
    let tls = Tls::new(default_group);
    on_stack_of(limit(DEFAULT_GROUP), || tls.handshake());
    true
}
