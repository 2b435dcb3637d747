//! Each step of each password protocol.

use criterion::{BatchSize, Criterion};
use pake::{Parties, PasswordKey, Record, Stretching, augmented, pak, paper, ppk};
use testkit::{SeededRng, seeded_rng};

const PARTIES: Parties<'_> = Parties::new(b"alice", b"server");

macro_rules! steps {
    ($criterion:expr, $name:expr, $start:expr, $respond:expr) => {{
        let (key, mut rng) = (PasswordKey::from_bytes(&[7; 32]), seeded_rng(0));
        let started = || $start(&key, &PARTIES, &mut seeded_rng(1)).unwrap();
        let hello = started().1;
        let (_, reply) = $respond(&key, &PARTIES, hello.as_bytes(), &mut rng).unwrap();
        $criterion
            .benchmark_group($name)
            .bench_function("start", |b| b.iter(|| $start(&key, &PARTIES, &mut rng)))
            .bench_function("respond", |b| {
                b.iter(|| $respond(&key, &PARTIES, hello.as_bytes(), &mut rng))
            })
            .bench_function("finish", |b| {
                b.iter_batched(
                    || started().0,
                    |client| client.finish(reply.as_bytes()).unwrap(),
                    BatchSize::NumIterations(8),
                );
            });
    }};
}

pub(crate) fn rows(criterion: &mut Criterion) {
    let record = Record::new(PasswordKey::from_bytes(&[7; 32]), &PARTIES, &Stretching::new());
    let verifier = augmented::Verifier::new_with_rng(&record.unwrap(), &mut seeded_rng(2)).unwrap();
    let respond = |_: &PasswordKey, parties: &Parties<'_>, hello: &[u8], rng: &mut SeededRng| {
        augmented::Server::respond_with_rng(&verifier, parties, hello, rng)
    };
    steps!(criterion, "Augmented", augmented::Client::start_with_rng, respond);
    steps!(criterion, "RLWE-PAK", pak::Client::start_with_rng, pak::Server::respond_with_rng);
    steps!(criterion, "RLWE-PPK", ppk::Client::start_with_rng, ppk::respond_with_rng);
    steps!(
        criterion,
        "RLWE-PAK-paper",
        paper::pak::Client::start_with_rng,
        paper::pak::Server::respond_with_rng
    );
    steps!(
        criterion,
        "RLWE-PPK-paper",
        paper::ppk::Client::start_with_rng,
        paper::ppk::respond_with_rng
    );
}
