//! Runs a task, drops everything, and searches its stack and the memory that it freed.
//!
//! The generator is rewound and the task's calls are made again, which gives the secrets to look for.

mod replays;

use std::hint::black_box;

use frodo::hybrid::FrodoKem976AesX25519;
use frodo::kex::Recommended;
use frodo::{
    DecapsulationKey, EFrodoKem976Aes, EFrodoKem1344Aes, EphemeralSecret, FrodoKem640Aes,
    FrodoKem976Aes, Kem,
};
use newhope::{NewHope, NewHope1024Cca};
use probe::watch_heap;
use rustls_pq::{Renumbered, kx_group};

use crate::secrets::{Secrets, with_memory};
use crate::system::{drawn, rewind};
use crate::tasks::{self, Group, Login, Tls, dead_stack, manual};

/// What a task left.
struct Remains {
    stacks: Vec<Vec<u8>>,
    freed: Vec<Vec<u8>>,
}

impl Remains {
    fn of<T>(task: impl FnOnce() -> T) -> (T, Self) {
        rewind();
        let ((result, stack), blocks) = watch_heap(|| dead_stack(task));
        (result, Self { stacks: vec![stack], freed: blocks.freed })
    }

    fn findings(&self, secrets: &Secrets) -> Vec<String> {
        let on_stacks = self.stacks.iter().flat_map(|stack| secrets.find_in(stack));
        let on_stacks =
            on_stacks.map(|(name, depth)| format!("{name} on the stack, {depth} bytes down"));
        let in_blocks = self.freed.iter().flat_map(|block| {
            let names = secrets.find_in(block).into_keys();
            names.map(|name| format!("{name} in a freed block of {} bytes", block.len()))
        });
        on_stacks.chain(in_blocks).collect()
    }

    fn are_clean(&self, task: &str, secrets: &Secrets) -> bool {
        let findings = self.findings(secrets);
        match findings.is_empty() {
            true => println!("{task} leaves nothing"),
            false => println!("{task} LEAVES {}", findings.join("; ")),
        }
        findings.is_empty()
    }
}

/// Runs a program, and has `replay` say what it must not have left.
fn program(name: &str, run: fn(), replay: fn() -> Secrets) -> bool {
    let ((), remains) = Remains::of(run);
    let drawn_by_program = drawn().len();
    rewind();
    let secrets = replay();
    assert_eq!(drawn().len(), drawn_by_program, "the replay has drifted from: {name}");
    remains.are_clean(name, &secrets)
}

fn handshake<K: Kem>(group: Group) -> bool {
    let tls = Tls::new(group);
    let (sent, remains) = Remains::of(|| tls.handshake());
    rewind();
    let (secrets, public) = replays::ephemeral_exchange::<K>();
    assert!(probe::find(&sent, &public[..64]).is_some(), "the handshake had another key");
    remains.are_clean(&format!("TLS on {group:?}"), &secrets)
}

/// X448 is the one curve whose scalars are ours to wipe.
fn handshake_with_x448() -> bool {
    let tls = Tls::new(kx_group::X448_EFRODO976_AES);
    let (sent, remains) = Remains::of(|| tls.handshake());
    let mut secrets = Secrets::default();
    secrets.add_seeds(drawn(), &sent);
    remains.are_clean("TLS with X448", &secrets)
}

fn login() -> bool {
    rewind();
    // Enrolment draws too, and must not share its bytes with the login.
    getrandom::fill(&mut [0; 1024]).unwrap();
    let login = Login::new();
    rewind();
    let ((sent, stacks), blocks) = watch_heap(|| login.run());
    let mut secrets = Secrets::default();
    secrets.add_seeds(drawn(), &sent);
    rewind();
    login.add_secrets(&mut secrets, &sent);
    let remains = Remains { stacks: stacks.into(), freed: blocks.freed };
    remains.are_clean("A login", &secrets)
}

fn key_file() -> bool {
    rewind();
    let pem = tasks::key_file::<FrodoKem976Aes>();
    let ((), remains) =
        Remains::of(|| drop(DecapsulationKey::<FrodoKem976Aes>::from_pkcs8_pem(&pem).unwrap()));
    let mut secrets = replays::kept_key::<FrodoKem976Aes>();
    // The last third of the text is all secret.
    secrets.add("the file", &pem.as_bytes()[2 * pem.len() / 3..pem.len() - 100]);
    remains.are_clean("Loading a key file", &secrets)
}

/// The search must find 32 bytes of a key in each place.
fn catch_planted_copies() {
    rewind();
    let (secrets, _) = replays::ephemeral_exchange::<NewHope>();
    rewind();
    let (_, memory) = with_memory(|| EphemeralSecret::<NewHope>::generate().unwrap().0);
    let piece = &memory[101..133];
    let ((), remains) = Remains::of(|| {
        black_box(&mut <[u8; 32]>::try_from(piece).unwrap());
    });
    assert!(remains.findings(&secrets)[0].starts_with("the private key on the stack"));
    let ((), remains) = Remains::of(|| drop(black_box(piece.to_vec())));
    let in_a_block = "the private key in a freed block of 32 bytes".to_owned();
    assert!(remains.findings(&secrets).contains(&in_a_block));
}

pub fn check() -> bool {
    static RENUMBERED: Renumbered = Renumbered::new(kx_group::FRODO640_AES, 0xFED0);
    let hybrid_exchange = replays::kept_exchange::<FrodoKem976AesX25519>;
    let hybrid_fsxy = replays::fsxy::<FrodoKem976AesX25519, FrodoKem976AesX25519>;

    catch_planted_copies();
    let tasks = [
        program("The README's exchange", manual::agree::run, hybrid_exchange),
        program("The README's sealed message", manual::seal::run, hybrid_exchange),
        program("Storing a key and sealing", manual::store_and_seal::run, hybrid_exchange),
        program("Saving under a passphrase", manual::save_and_load::run, replays::saved_key),
        program("Enrolling and logging in", manual::enrol_and_log_in::run, replays::login),
        program("FSXY", manual::fsxy::run, hybrid_fsxy),
        program("FSXY with key files", manual::fsxy_with_files::run, hybrid_fsxy),
        program(
            "FsxyNewHope",
            tasks::fsxy::<NewHope1024Cca, NewHope>,
            replays::fsxy::<NewHope1024Cca, NewHope>,
        ),
        program("PeikertNewHope", manual::peikert::run, replays::peikert),
        key_file(),
        handshake::<EFrodoKem976Aes>(kx_group::SECP384R1_EFRODO976_AES),
        handshake::<EFrodoKem1344Aes>(kx_group::SECP521R1_EFRODO1344_AES),
        handshake::<Recommended>(kx_group::X25519_FRODO_RECOMMENDED),
        handshake::<NewHope>(kx_group::X25519_NEWHOPE),
        handshake::<NewHope1024Cca>(kx_group::NEWHOPE1024_CCA),
        handshake::<FrodoKem640Aes>(&RENUMBERED),
        handshake_with_x448(),
        login(),
    ];
    !tasks.contains(&false)
}
