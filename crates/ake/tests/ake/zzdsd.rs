//! ZZDSD promises that any interference ends in an error or in different keys, but for the replay
//! of a one-pass message.

use ake::zzdsd::{OnePass, OnePass81, OnePass160, OnePassSet, PublicKey, SecretKey, Set};
use ake::zzdsd::{TwoPass, TwoPass100, TwoPass210, TwoPassSet};
use ake::{Error, Flaw, Parties, UnconfirmedKey};
use lattice_core::sample::NoiseStream;
use testkit::{FailingRng, seeded_rng};

use crate::accumulated::digest;
use crate::fsxy::assert_unrelated;
use crate::model::{fields, pack, product, x};
use crate::{OTHER_PARTIES, PARTIES, alterations, refuses_other_lengths};

/// The moduli of [`TwoPass100`] and [`OnePass160`].
const Q_100: i64 = 14186338877441;
const Q_160: i64 = 721563649;

fn key<Z: Set>(seed: u8) -> SecretKey<Z> {
    SecretKey::from_seed(&[seed; 32]).unwrap()
}

/// The documented computations in schoolbook form, for Alice with seed 0 and Bob with seed 1.
struct Model {
    name: &'static str,
    n: usize,
    q: i64,
    /// σ1 and σ3.
    widths: [f64; 2],
}

impl Model {
    fn x(&self, label: &str, parts: &[&[u8]], length: usize) -> Vec<u8> {
        x("zzdsd/v1", label, &[&[self.name.as_bytes()], parts].concat(), length)
    }

    fn bits(&self) -> usize {
        self.q.ilog2() as usize + 1
    }

    fn stream(&self, label: &str, parts: &[&[u8]]) -> Vec<u8> {
        let mut bytes = vec![0; 32 * self.n];
        NoiseStream::new(&self.x(label, parts, 32).try_into().unwrap()).fill(&mut bytes);
        bytes
    }

    /// Floating point moves a threshold by 2^-50 or so, which no seed here falls within.
    fn noise(&self, sigma: f64, bytes: &[u8]) -> Vec<i64> {
        let weight = |x: i32| (-f64::from(x * x) / (2.0 * sigma * sigma)).exp();
        let mass = |x: i32| (-x..=x).map(weight).sum::<f64>();
        let rows: Vec<f64> = (0..40).map(|x| mass(x) / mass(60) * 2f64.powi(127)).collect();
        let sample = |bytes: &[u8]| {
            let word = u128::from_le_bytes(bytes.try_into().unwrap());
            let size = rows.iter().filter(|&&row| row <= (word << 1 >> 1) as f64).count() as i64;
            if word >> 127 == 1 { -size } else { size }
        };
        bytes.chunks(16).map(sample).collect()
    }

    /// s, and the packed public key.
    fn key(&self, seed: u8) -> (Vec<i64>, Vec<u8>) {
        let noise = self.noise(self.widths[0], &self.stream("secret", &[&[seed; 32]]));
        let (s, e) = noise.split_at(self.n);
        let words = self.stream("a", &[]);
        let words = words.chunks(8).map(|word| i64::from_le_bytes(word.try_into().unwrap()));
        let cut = words.map(|word| word & ((1 << self.bits()) - 1));
        let a: Vec<_> = cut.filter(|&word| word < self.q).take(self.n).collect();
        let p =
            product(self.q, &a, s).into_iter().zip(e).map(|(x, e)| (x + 2 * e).rem_euclid(self.q));
        (s.to_vec(), pack(&p.collect::<Vec<_>>(), self.bits()))
    }

    fn ids(&self, [alice, bob]: [&[u8]; 2]) -> Vec<u8> {
        self.x("ids", &[b"test", b"alice", b"bob", alice, bob], 64)
    }

    fn d(&self, parts: [&[u8]; 4]) -> Vec<i64> {
        self.noise(self.widths[1], &self.stream("d", &parts)[..16 * self.n])
    }

    /// The key from (p·d + x)·secret. Leaving out the error term changes no bit.
    fn conclude(&self, run: [&[u8]; 4], [p, x]: [&[u8]; 2], d: &[i64], secret: &[i64]) -> Vec<u8> {
        let q = self.q;
        let pd = product(q, &fields(p, self.bits()), d);
        let base: Vec<_> = pd.iter().zip(fields(x, self.bits())).map(|(pd, x)| pd + x).collect();
        let mod2 = |(v, w): (i64, i64)| ((v + w * (q / 2) + q / 2) % q - q / 2) & 1;
        let bits: Vec<_> =
            product(q, &base, secret).into_iter().zip(fields(run[3], 1)).map(mod2).collect();
        self.x("key", &[&run[..], &[&pack(&bits, 1)]].concat(), 32)
    }
}

/// The model plays the initiator, with r = f = 0.
fn two_pass_matches<Z: TwoPassSet>(model: Model) {
    let ((s, alice), bob) = (model.key(0), key::<Z>(1));
    assert_eq!(alice, key::<Z>(0).public_key().as_bytes());
    let (hello, peer) = (vec![0; alice.len()], PublicKey::from_bytes(&alice).unwrap());
    let (found, reply) =
        TwoPass::respond_with_rng(&bob, &peer, &PARTIES, &hello, &mut seeded_rng(0)).unwrap();
    let ((x, w), bob) = (reply.as_bytes().split_at(alice.len()), bob.public_key().as_bytes());
    let ids = model.ids([&alice, bob]);
    let blinded = product(model.q, &s, &model.d([b"initiator", &ids, &[], &hello]));
    let d = model.d([b"responder", &ids, &hello, x]);
    assert_eq!(model.conclude([&ids, &hello, x, w], [bob, x], &d, &blinded), found.as_bytes());
}

/// The model plays the receiver.
fn one_pass_matches<Z: OnePassSet>(model: Model) {
    let (alice, (s, bob)) = (key::<Z>(0), model.key(1));
    let peer = PublicKey::from_bytes(&bob).unwrap();
    let (found, message) =
        OnePass::send_with_rng(&alice, &peer, &PARTIES, &mut seeded_rng(0)).unwrap();
    let ((x, w), alice) = (message.as_bytes().split_at(bob.len()), alice.public_key().as_bytes());
    let ids = model.ids([alice, &bob]);
    let d = model.d([b"initiator", &ids, &[], x]);
    assert_eq!(model.conclude([&ids, x, &[], w], [alice, x], &d, &s), found.as_bytes());
}

#[test]
fn each_set_agrees_with_the_model() {
    let model = |name, n, q, widths| Model { name, n, q, widths };
    two_pass_matches::<TwoPass100>(model("2-ZZDSD-100", 1024, Q_100, [3.192, 3.397]));
    two_pass_matches::<TwoPass210>(model("2-ZZDSD-210", 2048, 1125899906949121, [3.397, 3.397]));
    one_pass_matches::<OnePass81>(model("1-ZZDSD-81", 512, 255111169, [3.2, 3.192]));
    one_pass_matches::<OnePass160>(model("1-ZZDSD-160", 1024, Q_160, [3.2, 3.192]));
}

/// A run under a seed, with a say in everything that an attacker could change.
#[derive(Clone, Copy)]
struct Script<'a> {
    seed: u64,
    /// The initiator's key, the key that it calls, the responder's, and the key that it expects.
    keys: [u8; 4],
    responders_parties: Parties<'a>,
    /// What arrives in the place of the first and the second message.
    substitutes: [Option<&'a [u8]>; 2],
}

const HONEST: Script<'static> =
    Script { seed: 0, keys: [0, 1, 1, 0], responders_parties: PARTIES, substitutes: [None; 2] };

/// Both keys, and the messages as sent.
type Outcome = Result<([UnconfirmedKey; 2], Vec<Vec<u8>>), Error>;
type Protocol = fn(Script<'_>) -> Outcome;

fn two_pass<Z: TwoPassSet>(script: Script<'_>) -> Outcome {
    let ([own, called, responder, expected], rng) =
        (script.keys.map(key::<Z>), &mut seeded_rng(script.seed));
    let (initiator, hello) = TwoPass::start_with_rng(&own, called.public_key(), &PARTIES, rng)?;
    let (parties, arrived) =
        (&script.responders_parties, script.substitutes[0].unwrap_or(hello.as_bytes()));
    let (at_responder, reply) =
        TwoPass::respond_with_rng(&responder, expected.public_key(), parties, arrived, rng)?;
    let at_initiator = initiator.finish(script.substitutes[1].unwrap_or(reply.as_bytes()))?;
    Ok(([at_initiator, at_responder], vec![hello.as_bytes().to_vec(), reply.as_bytes().to_vec()]))
}

fn one_pass<Z: OnePassSet>(script: Script<'_>) -> Outcome {
    let ([own, called, receiver, expected], rng) =
        (script.keys.map(key::<Z>), &mut seeded_rng(script.seed));
    let (sent, message) = OnePass::send_with_rng(&own, called.public_key(), &PARTIES, rng)?;
    let (parties, arrived) =
        (&script.responders_parties, script.substitutes[0].unwrap_or(message.as_bytes()));
    let received =
        OnePass::receive_with_rng(&receiver, expected.public_key(), parties, arrived, rng)?;
    Ok(([sent, received], vec![message.as_bytes().to_vec()]))
}

/// One set of each protocol, with the sizes of each message's fields.
const SUBJECTS: [(Protocol, &[&[usize]]); 2] =
    [(two_pass::<TwoPass210>, &[&[13056], &[13056, 256]]), (one_pass::<OnePass81>, &[&[1792, 64]])];

fn substituting(index: usize, message: &[u8]) -> Script<'_> {
    let mut script = HONEST;
    script.substitutes[index] = Some(message);
    script
}

#[track_caller]
fn separates(outcome: Outcome) {
    let [one, other] = outcome.unwrap().0;
    assert_unrelated(one, other);
}

fn honest(protocol: Protocol, seed: u64) -> Vec<u8> {
    let ([one, other], messages) = protocol(Script { seed, ..HONEST }).unwrap();
    let (tag, other_tag) = (one.tag(), other.tag());
    let key = one.confirm(other_tag.as_bytes()).unwrap();
    assert_eq!(key, other.confirm(tag.as_bytes()).unwrap());
    [&messages.concat()[..], key.as_bytes()].concat()
}

#[test]
fn every_set_agrees_and_its_runs_accumulate_to_one_digest() {
    let found = [
        digest(4, |seed| honest(two_pass::<TwoPass100>, seed)),
        digest(4, |seed| honest(two_pass::<TwoPass210>, seed)),
        digest(4, |seed| honest(one_pass::<OnePass81>, seed)),
        digest(4, |seed| honest(one_pass::<OnePass160>, seed)),
    ];
    assert_eq!(
        found,
        [
            "1077c9ff1c10a68ca92a89653ef6b77c",
            "e4642cfd296d143d62fc7d7da343e062",
            "ab50efb60e7294ee98edecf2a63eaf69",
            "8fdc31f6440bb0ca8afe0d966ce11dd1"
        ]
    );
}

/// What each step makes of a peer whose long-term key is 0 and whose ephemeral key is the constant
/// 0 or q/4. The shared element is then the error alone, or lies on the signal's edge but for the
/// error, so the error decides the bits. In an honest run it almost never changes one.
fn steps_that_show_the_key_error(seed: u64) -> Vec<u8> {
    let (rng, all_set) = (&mut seeded_rng(seed), [0xFF; 128]);
    let constant =
        |value: i64, length: usize| [&value.to_le_bytes()[..], &vec![0; length - 8]].concat();

    let own = key::<TwoPass100>(0);
    let zero = constant(0, own.public_key().as_bytes().len());
    let (peer, edge) = (PublicKey::from_bytes(&zero).unwrap(), constant(Q_100 / 4, zero.len()));
    let (_, reply) = TwoPass::respond_with_rng(&own, &peer, &PARTIES, &edge, rng).unwrap();
    let (initiator, _) = TwoPass::start_with_rng(&own, &peer, &PARTIES, rng).unwrap();
    let finished = initiator.finish(&[&zero[..], &all_set].concat()).unwrap();

    let own = key::<OnePass160>(0);
    let zero = constant(0, own.public_key().as_bytes().len());
    let [peer, edge] = [&zero, &constant(Q_160 / 4, zero.len())]
        .map(|bytes| PublicKey::from_bytes(bytes).unwrap());
    let (_, sent) = OnePass::send_with_rng(&own, &edge, &PARTIES, rng).unwrap();
    let message = [&zero[..], &all_set].concat();
    let received = OnePass::receive_with_rng(&own, &peer, &PARTIES, &message, rng).unwrap();
    [reply.as_bytes(), finished.as_bytes(), sent.as_bytes(), received.as_bytes()].concat()
}

#[test]
fn every_step_adds_its_key_error() {
    assert_eq!(digest(1, steps_that_show_the_key_error), "d943d4ab1af0540a74c657170c17f588");
}

#[test]
fn a_change_to_any_field_is_an_error_or_separates_the_keys() {
    for (protocol, layouts) in SUBJECTS {
        for (index, message) in protocol(HONEST).unwrap().1.iter().enumerate() {
            let altered = alterations(message, layouts[index]);
            let outcomes = altered.iter().map(|altered| protocol(substituting(index, altered)));
            let accepted: Vec<_> = outcomes.filter(Result::is_ok).collect();
            assert!(2 * accepted.len() >= altered.len());
            accepted.into_iter().for_each(separates);
        }
    }
}

#[test]
fn a_wrong_key_or_name_separates_the_keys() {
    for (protocol, _) in SUBJECTS {
        for keys in [[2, 1, 1, 0], [0, 2, 1, 0], [0, 1, 2, 0], [0, 1, 1, 2]] {
            separates(protocol(Script { keys, ..HONEST }));
        }
        for responders_parties in OTHER_PARTIES {
            separates(protocol(Script { responders_parties, ..HONEST }));
        }
    }
}

#[test]
fn reflected_messages_and_those_of_another_run_separate_the_keys() {
    for (protocol, _) in SUBJECTS {
        // Alice takes her own message for Bob's.
        separates(protocol(Script {
            keys: [0, 1, 0, 1],
            responders_parties: OTHER_PARTIES[0],
            ..HONEST
        }));
        for (index, message) in protocol(Script { seed: 1, ..HONEST }).unwrap().1.iter().enumerate()
        {
            separates(protocol(substituting(index, message)));
        }
    }
    let hello = &two_pass::<TwoPass210>(HONEST).unwrap().1[0];
    separates(two_pass::<TwoPass210>(substituting(1, &[hello, &[0; 256][..]].concat())));
}

#[test]
fn only_one_pass_gives_an_old_key_for_a_replayed_message() {
    for ((protocol, _), repeats) in SUBJECTS.into_iter().zip([false, true]) {
        let ([_, old], messages) = protocol(Script { seed: 1, ..HONEST }).unwrap();
        let [_, new] = protocol(substituting(0, &messages[0])).unwrap().0;
        assert_eq!(old == new, repeats);
    }
}

#[test]
fn bad_input_and_failed_generators_get_named_errors() {
    let flaw = Flaw::CoefficientOutOfRange;
    for (protocol, _) in SUBJECTS {
        for (index, message) in protocol(HONEST).unwrap().1.iter().enumerate() {
            let read = |message: &[u8]| protocol(substituting(index, message)).err();
            refuses_other_lengths(message, read);
            assert_eq!(read(&vec![0xFF; message.len()]), Some(Error::Malformed(flaw)));
        }
    }
    assert_eq!(PublicKey::<OnePass81>::from_bytes(&[0xFF; 1792]), Err(Error::InvalidKey(flaw)));
    assert!(matches!(SecretKey::<OnePass81>::from_seed(&[0; 33]), Err(Error::InvalidKey(_))));
    assert_eq!(
        SecretKey::<OnePass81>::generate_with_rng(&mut FailingRng).err(),
        Some(Error::Random)
    );
    let key = key::<TwoPass100>(0);
    let start = TwoPass::start_with_rng(&key, key.public_key(), &PARTIES, &mut FailingRng);
    assert_eq!(start.err(), Some(Error::Random));
}

#[test]
fn a_stored_seed_gives_the_same_key() {
    let key = SecretKey::<TwoPass100>::generate_with_rng(&mut seeded_rng(0)).unwrap();
    assert_eq!(SecretKey::from_seed(key.raw_seed()).unwrap().public_key(), key.public_key());
}

#[test]
fn the_largest_set_fits_a_stack_of_one_mebibyte() {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    assert!(thread.spawn(|| two_pass::<TwoPass210>(HONEST).is_ok()).unwrap().join().unwrap());
}
