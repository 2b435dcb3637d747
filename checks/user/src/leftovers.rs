//! Runs a task, drops everything, and searches its stack and the memory that it freed.
//!
//! The generator is rewound and the task's calls are made again, which gives the secrets to look for.

use std::hint::black_box;

use ake::signature::SigningKey;
use frodo::kex::Recommended;
use frodo::{
    Boxed, Ciphertext, DecapsulationKey, EFrodoKem976Aes, EFrodoKem1344Aes, EncapsulationKey,
    EphemeralSecret, FrodoKem640Aes, FrodoKem976Aes, Kem,
};
use newhope::{NewHope, NewHope1024Cca};
use probe::Region;
use rustls_pq::pake::Version;
use rustls_pq::{Renumbered, kx_group};

use crate::secrets::Secrets;
use crate::system::{drawn, freed_during, rewind};
use crate::tasks::{self, Group, Login, Tls, VERSIONS, dead_stack};

/// What a task left.
struct Remains {
    stacks: Vec<Vec<u8>>,
    freed: Vec<Vec<u8>>,
}

impl Remains {
    fn of<T>(task: impl FnOnce() -> T) -> (T, Self) {
        rewind();
        let ((result, stack), freed) = freed_during(|| dead_stack(task));
        (result, Self { stacks: vec![stack], freed })
    }

    fn findings(&self, secrets: &Secrets) -> Vec<String> {
        let on_stacks = self.stacks.iter().filter_map(|stack| {
            let (name, depth) = secrets.find_in(stack)?;
            Some(format!("{name} on the stack, {depth} bytes down"))
        });
        let in_blocks = self.freed.iter().filter_map(|block| {
            Some(format!("{} in a freed block of {} bytes", secrets.find_in(block)?.0, block.len()))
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

/// The secrets of the exchange that a rewound generator gives, and its public key.
fn exchange_secrets<K: Kem>() -> (Secrets, Vec<u8>) {
    rewind();
    let mut secrets = Secrets::default();
    let (mut public, mut ciphertext) =
        (vec![0; K::ENCAPSULATION_KEY_SIZE], vec![0; K::CIPHERTEXT_SIZE]);
    let secret = EphemeralSecret::<K>::generate_in(Boxed, &mut public).unwrap();
    let key = EncapsulationKey::<K>::ref_from_bytes(&public).unwrap();
    let shared = key.encapsulate_into(&mut ciphertext).unwrap();
    secrets.add_value("the private key", &*secret, &public);
    secrets.add_seeds(drawn(), &[&public[..], &ciphertext].concat());
    if K::NAME == EFrodoKem976Aes::NAME {
        let outputs = [&public[..], &ciphertext, shared.as_bytes()];
        let forms = crate::noise::of_exchange(drawn(), Region::of(&*secret).read(), outputs);
        secrets.add("noise", &forms.concat());
    }
    assert_eq!(secret.decapsulate(Ciphertext::ref_from_bytes(&ciphertext).unwrap()), shared);
    (secrets, public)
}

fn handshake<K: Kem>(group: Group) -> bool {
    let tls = Tls::new(group);
    let (sent, remains) = Remains::of(|| tls.handshake());
    let (secrets, public) = exchange_secrets::<K>();
    assert!(probe::find(&sent, &public[..64]).is_some(), "the handshake had another key");
    remains.are_clean(&format!("TLS on {group:?}"), &secrets)
}

fn login(version: Version) -> bool {
    rewind();
    // Enrolment draws too, and must not share its bytes with the login.
    getrandom::fill(&mut [0; 1024]).unwrap();
    let login = Login::new(version);
    rewind();
    let ((sent, stacks), freed) = freed_during(|| login.run());
    let mut secrets = Secrets::default();
    secrets.add_seeds(drawn(), &sent);
    rewind();
    login.add_secrets(&mut secrets, &sent);
    Remains { stacks: stacks.into(), freed }.are_clean(&format!("A login, {version:?},"), &secrets)
}

fn key_file() -> bool {
    let pem = tasks::key_file::<FrodoKem976Aes>();
    let ((), remains) = Remains::of(|| drop(tasks::load::<FrodoKem976Aes>(&pem)));
    let (key, mut secrets) = (tasks::load::<FrodoKem976Aes>(&pem), Secrets::default());
    secrets.add_value("the private key", &*key, key.encapsulation_key().as_bytes());
    // The last third of the text is all secret.
    secrets.add("the file", &pem.as_bytes()[2 * pem.len() / 3..pem.len() - 100]);
    remains.are_clean("Loading a key file", &secrets)
}

fn fsxy() -> bool {
    let ((), remains) = Remains::of(tasks::fsxy::<FrodoKem640Aes, NewHope>);
    let mut secrets = Secrets::default();
    secrets.add_seeds(drawn(), &[]);
    rewind();
    for key in [(); 2].map(|()| DecapsulationKey::<FrodoKem640Aes>::generate_in(Boxed).unwrap()) {
        secrets.add_value("a long-term key", &*key, key.encapsulation_key().as_bytes());
    }
    remains.are_clean("FSXY", &secrets)
}

fn peikert() -> bool {
    let (hello, remains) = Remains::of(tasks::peikert);
    let mut secrets = Secrets::default();
    secrets.add_seeds(drawn(), &hello);
    rewind();
    for key in [(); 2].map(|()| <SigningKey>::generate_in(Boxed).unwrap()) {
        secrets.add_value("a signing key", &*key, key.verifying_key().as_bytes());
        secrets.remove_value(&key.verifying_key());
    }
    remains.are_clean("PeikertNewHope", &secrets)
}

/// The search must find 32 bytes of a key in each place.
fn catch_planted_copies() {
    let (secrets, _) = exchange_secrets::<NewHope>();
    rewind();
    let secret = EphemeralSecret::<NewHope>::generate_in(Boxed, &mut [0; 1824]).unwrap();
    let piece = Region::of(&*secret).read()[101..133].to_vec();
    let ((), remains) = Remains::of(|| {
        black_box(&mut <[u8; 32]>::try_from(&piece[..]).unwrap());
    });
    assert!(remains.findings(&secrets)[0].starts_with("the private key on the stack"));
    let ((), remains) = Remains::of(|| drop(black_box(piece.clone())));
    assert_eq!(remains.findings(&secrets), ["the private key in a freed block of 32 bytes"]);
}

pub fn check() -> bool {
    static RENUMBERED: Renumbered = Renumbered::new(kx_group::FRODO640_AES, 0xFED0);

    catch_planted_copies();
    let tasks = [
        handshake::<EFrodoKem976Aes>(kx_group::SECP384R1_EFRODO976_AES),
        handshake::<EFrodoKem1344Aes>(kx_group::SECP521R1_EFRODO1344_AES),
        handshake::<Recommended>(kx_group::X25519_FRODO_RECOMMENDED),
        handshake::<NewHope>(kx_group::X25519_NEWHOPE),
        handshake::<NewHope1024Cca>(kx_group::NEWHOPE1024_CCA),
        handshake::<FrodoKem640Aes>(&RENUMBERED),
        VERSIONS.map(login) == [true; VERSIONS.len()],
        key_file(),
        fsxy(),
        peikert(),
    ];
    !tasks.contains(&false)
}
