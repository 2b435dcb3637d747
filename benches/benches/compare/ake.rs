//! FSXY beside the KEM operations inside it, and then Tables 7 and 9 of Bindel, Buchmann and Rieß,
//! "Comparing apples with apples", for our code. The filters `FSXY` and `apples` select them.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ake::peikert::Credentials;
use ake::signature::{Bliss128, Bliss192, MlDsa65, SignatureScheme, SigningKey};
use ake::zzdsd::{self, OnePass, OnePass81, OnePass160, TwoPass, TwoPass100, TwoPass210};
use ake::{Fsxy, FsxyNewHope, Kem, Parties, Peikert, Reusable, fsxy};
use benches::{Table, exchange};
use lattice_core::{Ciphertext, DecapsulationKey, EncapsulationKey, EphemeralSecret};
use newhope::{JarJar, NewHope, NewHope512Cca, NewHope1024Cca};
use rlwe::{Bcns512, Bcns1024, Dxl512, Dxl1024, Lpr512, Lpr1024, NewHopeFo};
use testkit::{SeededRng, seeded_rng};

const PARTIES: Parties<'static> = Parties::new(b"alice", b"bob");

/// The paper's name for a scheme, and its work.
type Row = (&'static str, fn() -> Measurement);

const TABLE_7: [Row; 8] = [
    ("DXL-76 (DXL-512)", kem::<Dxl512>),
    ("BCNS-91 (BCNS-512)", kem::<Bcns512>),
    ("NewHope-106 (JarJar)", kem::<JarJar>),
    ("LPR-100 (LPR-512)", kem::<Lpr512>),
    ("DXL-150 (DXL-1024)", kem::<Dxl1024>),
    ("BCNS-180 (BCNS-1024)", kem::<Bcns1024>),
    ("NewHope-229", kem::<NewHope>),
    ("LPR-192 (LPR-1024)", kem::<Lpr1024>),
];

const TABLE_9: [Row; 10] = [
    ("FSXY-106 (NewHope-512-CCA, JarJar)", fsxy::<NewHope512Cca, JarJar>),
    ("2-ZZDSD-100", two_pass::<TwoPass100>),
    ("1-ZZDSD-81", one_pass::<OnePass81>),
    ("Peikert-106 (JarJar, BLISS-B-128)", peikert::<JarJar, Bliss128>),
    ("FSXY-229 (NewHope-FO, NewHope)", fsxy::<NewHopeFo, NewHope>),
    ("2-ZZDSD-210", two_pass::<TwoPass210>),
    ("1-ZZDSD-160", one_pass::<OnePass160>),
    ("Peikert-192 (NewHope, BLISS-B-192)", peikert::<NewHope, Bliss192>),
    ("`FsxyNewHope`", fsxy::<NewHope1024Cca, NewHope>),
    ("`PeikertNewHope`", peikert::<NewHope, MlDsa65>),
];

pub(crate) fn rows(table: &mut Table) {
    table.row(("FSXY on NewHope", whole_fsxy()), ("the KEM operations in it", bare_kems()));
}

pub(crate) fn print_papers_tables() {
    print("Table 7", ["Generate", "Encapsulate", "Decapsulate"], &[], &TABLE_7);
    let more = ["Messages", "Public key, bytes", "Private key, bytes"];
    print("Table 9", ["Long-term key", "Initiator", "Responder"], &more, &TABLE_9);
}

fn whole_fsxy() -> impl FnMut() {
    let mut rng = seeded_rng(0);
    let [alice, bob] = [(); 2].map(|()| fsxy::SecretKey::generate_with_rng(&mut rng).unwrap());
    move || {
        let (initiator, hello) =
            FsxyNewHope::start_with_rng(&alice, bob.public_key(), &PARTIES, &mut rng).unwrap();
        let (peer, hello) = (alice.public_key(), black_box(hello.as_bytes()));
        let (key, reply) =
            FsxyNewHope::respond_with_rng(&bob, peer, &PARTIES, hello, &mut rng).unwrap();
        assert_eq!(initiator.finish(&alice, black_box(reply.as_bytes())).unwrap(), key);
    }
}

fn bare_kems() -> impl FnMut() {
    let (mut rng, mut ephemeral) = (seeded_rng(0), exchange::<NewHope>());
    let keys =
        [(); 2].map(|()| DecapsulationKey::<NewHope1024Cca>::generate_with_rng(&mut rng).unwrap());
    move || {
        for key in &keys {
            let (ciphertext, sent) =
                key.encapsulation_key().encapsulate_with_rng(&mut rng).unwrap();
            assert_eq!(key.decapsulate(black_box(&ciphertext)), sent);
        }
        ephemeral();
    }
}

fn print(title: &str, steps: [&str; 3], more: &[&str], rows: &[Row]) {
    let steps = steps.map(|step| format!("{step}, µs")).join(" | ");
    let sizes = [&["Bytes sent"], more].concat().join(" | ");
    println!("\n| {title} | {steps} | {sizes} |");
    println!("|---|{}", "--:|".repeat(4 + more.len()));
    for (name, work) in rows {
        let Measurement { microseconds, sizes } = work();
        let times = microseconds.map(|time| format!("{time:.1}")).join(" | ");
        let sizes = sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(" | ");
        println!("| {name} | {times} | {sizes} |");
    }
}

struct Measurement {
    microseconds: [f64; 3],
    sizes: Vec<usize>,
}

/// The time that a run has spent on each of three accounts.
struct Clock([Duration; 3]);

const KEYS: usize = 0;
const INITIATOR: usize = 1;
const RESPONDER: usize = 2;

impl Clock {
    fn charge<T, E: std::fmt::Debug>(
        &mut self,
        account: usize,
        step: impl FnOnce() -> Result<T, E>,
    ) -> T {
        let start = Instant::now();
        let result = black_box(step());
        self.0[account] += start.elapsed();
        result.unwrap()
    }
}

/// The mean over many seeds, since the number of restarts is random, of each seed's best time.
fn measure(mut run: impl FnMut(&mut Clock, &mut SeededRng) -> Vec<usize>) -> Measurement {
    const SEEDS: usize = 100;
    let (mut best, mut sizes) = ([[Duration::MAX; 3]; SEEDS], Vec::new());
    let (start, mut passes) = (Instant::now(), 0);
    while passes < 3 || start.elapsed() < Duration::from_millis(300) {
        for (best, seed) in best.iter_mut().zip(0..) {
            let mut clock = Clock([Duration::ZERO; 3]);
            sizes = run(&mut clock, &mut seeded_rng(seed));
            best.iter_mut().zip(clock.0).for_each(|(best, time)| *best = time.min(*best));
        }
        passes += 1;
    }
    let total = |account: usize| best.iter().map(|times| times[account]).sum::<Duration>();
    let microseconds = [0, 1, 2].map(|account| total(account).as_secs_f64() * 1e6 / SEEDS as f64);
    Measurement { microseconds, sizes }
}

fn kem<K: Kem>() -> Measurement {
    measure(|clock, rng| {
        let (secret, public) = clock.charge(0, || EphemeralSecret::<K>::generate_with_rng(rng));
        let (ciphertext, sent) = clock.charge(1, || {
            EncapsulationKey::<K>::from_bytes(public.as_bytes())?.encapsulate_with_rng(rng)
        });
        let received = clock.charge(2, || {
            Ciphertext::from_bytes(ciphertext.as_bytes()).map(|read| secret.decapsulate(&read))
        });
        assert_eq!(sent, received);
        vec![public.as_bytes().len() + ciphertext.as_bytes().len()]
    })
}

fn sizes(messages: &[&[u8]], public_key: &[u8], seed: &[u8]) -> Vec<usize> {
    vec![messages.concat().len(), messages.len(), public_key.len(), seed.len()]
}

fn fsxy<S: Reusable, E: Kem>() -> Measurement {
    let seed = vec![1; S::SEED_SIZE];
    let bob = fsxy::SecretKey::from_seed(&seed).unwrap();
    measure(|clock, rng| {
        let alice = clock.charge(KEYS, || fsxy::SecretKey::generate_with_rng(rng));
        let (initiator, hello) = clock.charge(INITIATOR, || {
            Fsxy::<S, E>::start_with_rng(&alice, bob.public_key(), &PARTIES, rng)
        });
        let (key, reply) = clock.charge(RESPONDER, || {
            Fsxy::<S, E>::respond_with_rng(
                &bob,
                alice.public_key(),
                &PARTIES,
                hello.as_bytes(),
                rng,
            )
        });
        assert_eq!(clock.charge(INITIATOR, || initiator.finish(&alice, reply.as_bytes())), key);
        sizes(&[hello.as_bytes(), reply.as_bytes()], bob.public_key().as_bytes(), &seed)
    })
}

fn peikert<K: Kem, S: SignatureScheme>() -> Measurement {
    let bob_key = SigningKey::<S>::from_seed(&[1; 32]).unwrap();
    let (bob, bob_public) = (Credentials::new(b"bob", &bob_key).unwrap(), bob_key.verifying_key());
    measure(|clock, rng| {
        let alice_key = clock.charge(KEYS, || SigningKey::generate_with_rng(rng));
        let alice = Credentials::new(b"alice", &alice_key).unwrap();
        let alice_public = alice_key.verifying_key();
        let (initiator, hello) =
            clock.charge(INITIATOR, || Peikert::<K, S>::start_with_rng(b"", rng));
        let (responder, reply) = clock.charge(RESPONDER, || {
            Peikert::<K, S>::respond_with_rng(&bob, b"", hello.as_bytes(), rng)
        });
        let (at_alice, proof) = clock
            .charge(INITIATOR, || initiator.finish(&alice, b"bob", &bob_public, reply.as_bytes()));
        let at_bob =
            clock.charge(RESPONDER, || responder.finish(proof.as_bytes(), |_| Some(&alice_public)));
        assert_eq!(at_alice.key(), at_bob.key());
        let messages = [hello.as_bytes(), reply.as_bytes(), proof.as_bytes()];
        sizes(&messages, bob_public.as_bytes(), bob_key.raw_seed())
    })
}

fn two_pass<Z: zzdsd::TwoPassSet>() -> Measurement {
    let bob = zzdsd::SecretKey::<Z>::from_seed(&[1; 32]).unwrap();
    measure(|clock, rng| {
        let alice = clock.charge(KEYS, || zzdsd::SecretKey::generate_with_rng(rng));
        let (initiator, hello) = clock
            .charge(INITIATOR, || TwoPass::start_with_rng(&alice, bob.public_key(), &PARTIES, rng));
        let (key, reply) = clock.charge(RESPONDER, || {
            TwoPass::respond_with_rng(&bob, alice.public_key(), &PARTIES, hello.as_bytes(), rng)
        });
        assert_eq!(clock.charge(INITIATOR, || initiator.finish(reply.as_bytes())), key);
        sizes(&[hello.as_bytes(), reply.as_bytes()], bob.public_key().as_bytes(), bob.raw_seed())
    })
}

fn one_pass<Z: zzdsd::OnePassSet>() -> Measurement {
    let bob = zzdsd::SecretKey::<Z>::from_seed(&[1; 32]).unwrap();
    measure(|clock, rng| {
        let alice = clock.charge(KEYS, || zzdsd::SecretKey::generate_with_rng(rng));
        let (sent, message) = clock
            .charge(INITIATOR, || OnePass::send_with_rng(&alice, bob.public_key(), &PARTIES, rng));
        let received = clock.charge(RESPONDER, || {
            OnePass::receive_with_rng(&bob, alice.public_key(), &PARTIES, message.as_bytes(), rng)
        });
        assert_eq!(sent, received);
        sizes(&[message.as_bytes()], bob.public_key().as_bytes(), bob.raw_seed())
    })
}
