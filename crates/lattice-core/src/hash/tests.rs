//! The sponges against RustCrypto's, on each backend.

use std::vec;
use std::vec::Vec;

use proptest::collection::vec as vec_of;
use proptest::prelude::*;
use sha3::Digest;
use shake::ExtendableOutput;

use super::*;
use crate::backend::hooks::same_on_each_backend;
use crate::backend::small_device::imitate;

fn oracle(xof: Xof, input: &[u8], length: usize) -> Vec<u8> {
    let mut output = vec![0; length];
    match xof {
        Xof::Shake128 => shake::Shake128::digest_xof(input, &mut output),
        Xof::Shake256 => shake::Shake256::digest_xof(input, &mut output),
    }
    output
}

fn any_xof() -> impl Strategy<Value = Xof> {
    prop_oneof![Just(Xof::Shake128), Just(Xof::Shake256)]
}

#[test]
fn every_input_length_around_two_blocks() {
    let input: Vec<u8> = (0..340).map(|byte| byte as u8).collect();
    for input in (0..input.len()).map(|length| &input[..length]) {
        let mut output = [0; 32];
        for xof in [Xof::Shake128, Xof::Shake256] {
            xof.hash(&[input], &mut output);
            assert_eq!(output[..], oracle(xof, input, 32));
        }
        sha3_256(&[input], &mut output);
        assert_eq!(output[..], sha3::Sha3_256::digest(input)[..]);
    }
}

#[test]
fn labelled_parts_carry_their_lengths() {
    let mut output = [0; 40];
    Labelled::hash("s", "ab", &[b"", b"xyz"], &mut output);
    let input = b"\0\0\0\x01s\0\0\0\x02ab\0\0\0\0\0\0\0\x03xyz";
    assert_eq!(output[..], oracle(Xof::Shake256, input, 40));
}

#[test]
fn a_long_message_is_the_digests_of_its_quarters_and_the_rest() {
    let message: Vec<u8> = (0..1100).map(|byte| (byte % 251) as u8).collect();
    // Quarters that are empty, and that end around one block and around two.
    for length in (0..6).chain(539..550).chain(1083..1094) {
        let (message, run) = (&message[..length], length / 4);
        let quarter = |index| oracle(Xof::Shake256, &message[index * run..][..run], 32);
        let digests: Vec<u8> = (0..4).flat_map(quarter).collect();
        let mut expected = [0; 32];
        Labelled::hash("s", "l", &[&digests, &message[4 * run..]], &mut expected);
        let actual = same_on_each_backend(|| {
            let (mut hash, mut output) = (Labelled::new("s", "l"), [0; 32]);
            absorb_long(&mut hash, message);
            hash.squeeze(&mut output);
            output
        });
        assert_eq!(actual, expected, "{length} bytes");
    }
}

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn paired_sponges_resume_at_any_offset(
        xofs in [any_xof(), any_xof()],
        input in vec_of(any::<u8>(), 200..900),
        absorbed in 0..200usize,
        squeezed in 0..200usize,
        length in 200..900usize,
    ) {
        let (stream, digest) = same_on_each_backend(|| {
            let [mut reader, mut writer] = xofs.map(Shake::new);
            let (mut stream, mut digest) = (vec![0; length], vec![0; 32]);
            reader.absorb(b"seed");
            reader.squeeze(&mut stream[..squeezed]);
            writer.absorb(&input[..absorbed]);
            reader.squeeze_beside(&mut stream[squeezed..], &mut writer, &input[absorbed..]);
            writer.squeeze(&mut digest);
            (stream, digest)
        });
        prop_assert_eq!(stream, oracle(xofs[0], b"seed", length));
        prop_assert_eq!(digest, oracle(xofs[1], &input, 32));
    }

    #[test]
    fn a_copy_skips_to_any_offset(xof in any_xof(), [read, skipped] in [0..400usize, 0..400usize]) {
        let (mut original, mut copy, mut output) = (Shake::new(xof), Shake::new(xof), [0; 200]);
        original.absorb(b"seed");
        original.squeeze(&mut vec![0; read]);
        copy.set(&original);
        imitate(|| {
            copy.skip(skipped);
            copy.squeeze(&mut output);
        });
        prop_assert_eq!(&output[..], &oracle(xof, b"seed", read + skipped + 200)[read + skipped..]);
    }

    #[test]
    fn two_sponges_absorb_together(
        xofs in [any_xof(), any_xof()],
        inputs in [vec_of(any::<u8>(), 50..900), vec_of(any::<u8>(), 0..900)],
    ) {
        let digests = same_on_each_backend(|| {
            let [mut first, mut second] = xofs.map(Shake::new);
            first.absorb(&inputs[0][..50]);
            first.absorb_beside(&inputs[0][50..], &mut second, &inputs[1]);
            let mut digests = [[0; 32]; 2];
            first.squeeze(&mut digests[0]);
            second.squeeze(&mut digests[1]);
            digests
        });
        for index in 0..2 {
            prop_assert_eq!(&digests[index][..], oracle(xofs[index], &inputs[index], 32));
        }
    }

    #[test]
    fn four_sponges_equal_four_single_ones(
        xof in any_xof(),
        prefix: [u8; 134],
        first: u8,
        blocks in 0..3usize,
        tail in 0..400usize,
    ) {
        // The index and the padding fall in one word, in two, and in the last of a block.
        check_four_sponges::<19>(xof, &prefix, first, blocks, tail);
        check_four_sponges::<23>(xof, &prefix, first, blocks, tail);
        check_four_sponges::<32>(xof, &prefix, first, blocks, tail);
        check_four_sponges::<134>(xof, &prefix, first, blocks, tail);
        imitate(|| check_four_sponges::<33>(xof, &prefix, first, blocks, tail));
    }
}

fn check_four_sponges<const N: usize>(
    xof: Xof,
    bytes: &[u8],
    first: u8,
    blocks: usize,
    tail: usize,
) {
    // The outputs start at an odd address.
    let (prefix, split) = (bytes.first_chunk::<N>().unwrap(), 1 + blocks * xof.rate());
    let outputs = same_on_each_backend(|| {
        let mut outputs = [(); 4].map(|()| vec![0; split + tail]);
        let mut shake = Shake4::new(xof);
        shake.restart(prefix, first);
        shake.squeeze(outputs.each_mut().map(|output| &mut output[1..split]));
        shake.squeeze(outputs.each_mut().map(|output| &mut output[split..]));
        outputs
    });
    for (output, j) in outputs.iter().zip(0..) {
        let input = [&prefix[..], &[first.wrapping_add(j)]].concat();
        assert_eq!(output[1..], oracle(xof, &input, output.len() - 1));
    }
}

fn check_first_blocks<const N: usize, const LENGTH: usize>(xof: Xof) {
    let prefix: [u8; N] = core::array::from_fn(|index| 0xA0 ^ index as u8);
    // A rider may end before the streams do, at the end of a block, or after them.
    for (count, first, long) in
        [(4, 0, 0), (8, 248, 136), (16, 3, 272), (16, 0, 273), (28, 9, 2000)]
    {
        let input = Vec::from_iter((0..=250).cycle().take(long));
        let (outputs, hash) = same_on_each_backend(|| {
            let (mut outputs, mut rider) = (vec![[0; LENGTH]; count], Rider::new(&input));
            let mut hash = [0; 32];
            first_blocks(&prefix, first, &mut outputs, Some(&mut rider));
            rider.finish(&mut hash);
            (outputs, hash)
        });
        assert_eq!(hash[..], oracle(Xof::Shake256, &input, 32));
        for (output, number) in outputs.iter().zip(first..=u8::MAX) {
            assert_eq!(output[..], oracle(xof, &[&prefix[..], &[number]].concat(), LENGTH));
        }
    }
    same_on_each_backend(|| {
        let (mut outputs, mut rider) = ([[0; LENGTH]; 7], [9; 25]);
        crate::backend::keccak::first_blocks(&[1, 2, 3, 4, 5], 256, &mut outputs, Some(&mut rider));
        (outputs, rider)
    });
}

#[test]
fn numbered_streams_and_their_rider_equal_single_sponges() {
    check_first_blocks::<32, SHAKE128_RATE>(Xof::Shake128);
    check_first_blocks::<33, 128>(Xof::Shake256);
    check_first_blocks::<38, 128>(Xof::Shake256);
}
