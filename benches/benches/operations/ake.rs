//! Each step of the default exchanges, the signatures, and the kernels under BLISS-B and ZZDSD.

use std::hint::black_box;

use ake::internal::SignatureOperations;
use ake::peikert::Credentials;
use ake::signature::{Bliss128, Bliss192, MlDsa65, SignatureScheme, SigningKey};
use ake::zzdsd::{Set, TwoPass210};
use ake::{FsxyNewHope, Parties, PeikertNewHope, fsxy};
use criterion::{BatchSize, Criterion};
use lattice_core::sample::NoiseStream;
use testkit::{SeededRng, seeded_rng};

const BATCH: BatchSize = BatchSize::NumIterations(8);

pub(crate) fn rows(criterion: &mut Criterion) {
    fsxy_rows(criterion);
    peikert_rows(criterion);
    signature_rows::<MlDsa65>(criterion);
    signature_rows::<Bliss128>(criterion);
    signature_rows::<Bliss192>(criterion);
    kernel_rows(criterion);
}

fn fsxy_rows(criterion: &mut Criterion) {
    let (rng, parties) = (&mut seeded_rng(0), &Parties::new(b"alice", b"bob"));
    let [alice, bob] = &[(); 2].map(|()| fsxy::SecretKey::generate_with_rng(rng).unwrap());
    let start = |rng: &mut SeededRng| {
        FsxyNewHope::start_with_rng(alice, bob.public_key(), parties, rng).unwrap()
    };
    let hello = start(&mut seeded_rng(1)).1;
    let respond = |rng: &mut SeededRng| {
        FsxyNewHope::respond_with_rng(bob, alice.public_key(), parties, hello.as_bytes(), rng)
            .unwrap()
    };
    let reply = respond(rng).1;
    criterion
        .benchmark_group("FSXY")
        .bench_function("start", |b| b.iter(|| start(rng)))
        .bench_function("respond", |b| b.iter(|| respond(rng)))
        .bench_function("finish", |b| {
            let initiator = || start(&mut seeded_rng(1)).0;
            b.iter_batched(
                initiator,
                |state| state.finish(alice, reply.as_bytes()).unwrap(),
                BATCH,
            );
        });
}

fn peikert_rows(criterion: &mut Criterion) {
    let (rng, key) = (&mut seeded_rng(0), SigningKey::from_seed(&[0; 32]).unwrap());
    let (own, public) = (Credentials::new(b"alice", &key).unwrap(), key.verifying_key());
    let start = |rng: &mut SeededRng| PeikertNewHope::start_with_rng(b"", rng).unwrap();
    let respond = |hello: &[u8], rng: &mut SeededRng| {
        PeikertNewHope::respond_with_rng(&own, b"", hello, rng).unwrap()
    };
    // The time to sign varies from run to run, so each step gets a fresh one.
    let halfway = |rng: &mut SeededRng| {
        let (initiator, hello) = start(rng);
        (initiator, respond(hello.as_bytes(), rng))
    };
    let finish = |initiator: ake::peikert::Initiator, reply: &[u8]| {
        initiator.finish(&own, b"alice", &public, reply).unwrap()
    };
    let hello = start(rng).1;
    criterion
        .benchmark_group("Peikert")
        .bench_function("start", |b| b.iter(|| start(rng)))
        .bench_function("respond", |b| b.iter(|| respond(hello.as_bytes(), rng)))
        .bench_function("finish, initiator", |b| {
            b.iter_batched(
                || halfway(rng),
                |(state, (_, reply))| finish(state, reply.as_bytes()),
                BATCH,
            );
        })
        .bench_function("finish, responder", |b| {
            let setup = || {
                let (initiator, (responder, reply)) = halfway(rng);
                (responder, finish(initiator, reply.as_bytes()).1)
            };
            b.iter_batched(
                setup,
                |(state, proof)| state.finish(proof.as_bytes(), |_| Some(&public)).unwrap(),
                BATCH,
            );
        });
}

fn signature_rows<S: SignatureScheme>(criterion: &mut Criterion) {
    let (signer, mut count) = (S::Scheme::signer(&[0; 32]), 0u64);
    let verifier = S::Scheme::verifier(&S::Scheme::public_key(&signer));
    let mut sign = || {
        count += 1;
        S::Scheme::sign(&signer, b"", &count.to_le_bytes(), &[0; 32]).unwrap()
    };
    let signature = sign();
    criterion
        .benchmark_group(S::NAME)
        .bench_function("generate", |b| b.iter(|| SigningKey::<S>::from_seed(black_box(&[0; 32]))))
        .bench_function("sign", |b| b.iter(&mut sign))
        .bench_function("verify", |b| {
            b.iter(|| {
                assert!(S::Scheme::verify(&verifier, b"", &1u64.to_le_bytes(), signature.as_ref()))
            });
        });
}

fn kernel_rows(criterion: &mut Criterion) {
    let (stream, mut noise, mut element) = (&mut NoiseStream::new(&[0; 32]), [0; 1024], [1; 2048]);
    let mut group = criterion.benchmark_group("large");
    for gaussian in [&Bliss128::PARAMETERS.noise, TwoPass210::PARAMETERS.mask_noise] {
        let name = format!("1024 Gaussian samples, σ = {}", gaussian.sigma().thousandths() / 1000);
        group.bench_function(name, |b| b.iter(|| gaussian.sample(stream, black_box(&mut noise))));
    }
    group.bench_function("transform, 2048 words of 51 bits", |b| {
        b.iter(|| TwoPass210::PARAMETERS.ring.transform(black_box(&mut element)));
    });
}
