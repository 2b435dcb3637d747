//! The stack that whole tasks need.

use frodo::{EFrodoKem1344Aes, FrodoKem976Aes, FrodoKem1344Aes};
use probe::{THREAD_KIB, on_stack_of};
use rustls_pq::kx_group;
use rustls_pq::pake::Version;

use crate::system::rewind;
use crate::tasks::{self, Login, Tls, VERSIONS, dead_stack};

/// Limits in KiB, for a release and a debug build.
type Limits = [usize; 2];

const DEFAULT_GROUP: Limits = [96, 256];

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

fn login(version: Version) -> bool {
    rewind();
    let (_, stacks) = Login::new(version).run();
    let used = stacks.iter().map(Vec::len).max().expect("there are two sides");
    report(&format!("A password login, {version:?}"), used, [64, 384])
}

pub fn check() -> bool {
    println!("{:<52}{:>10}{:>12}", "Task", "Used, KiB", "Limit, KiB");
    let (_, planted) = dead_stack(|| std::hint::black_box(&mut [0u8; 100 << 10])[0]);
    assert!((100 << 10..=204 << 10).contains(&planted.len()), "the measure is blind");

    let default_group = rustls_pq::provider().kx_groups[0];
    let pem = tasks::key_file::<FrodoKem976Aes>();
    let rows = [
        handshake(default_group, DEFAULT_GROUP),
        handshake(kx_group::SECP521R1_EFRODO1344_AES, [128, 384]),
        handshake(kx_group::SECP521R1_FRODO1344_SHAKE, [128, 384]),
        handshake(kx_group::X25519_EFRODO640_AES, [96, 256]),
        handshake(kx_group::X25519_NEWHOPE, [96, 256]),
        VERSIONS.map(login) == [true; VERSIONS.len()],
        measure("Loading a 976 key file into a box", [96, 256], || {
            tasks::load::<FrodoKem976Aes>(&pem)
        }),
        measure("PeikertNewHope, keys in boxes", [512, 1024], tasks::peikert),
        measure(
            "FSXY over FrodoKEM-1344, in place",
            [512, 1024],
            tasks::fsxy::<FrodoKem1344Aes, EFrodoKem1344Aes>,
        ),
        // These have their keys on the stack. The limits only keep that from growing.
        measure("PeikertNewHope, keys in slots", [768, 1536], tasks::peikert_in_slots),
        measure("FrodoKEM-976 by value", [256, 640], tasks::by_value::kem::<FrodoKem976Aes>),
        measure("FrodoKEM-1344 by value", [320, 1024], tasks::by_value::kem::<FrodoKem1344Aes>),
        measure("PeikertNewHope by value", [1024, 2048], tasks::by_value::peikert),
        measure(
            "FSXY over FrodoKEM-1344 by value",
            [1024, 2048],
            tasks::by_value::fsxy::<FrodoKem1344Aes, EFrodoKem1344Aes>,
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
