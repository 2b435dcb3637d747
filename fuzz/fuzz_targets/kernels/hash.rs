//! The vector Keccak permutations, the AES streams, and the comparison of strings.

use lattice_core::internal::hash::{Labelled, Shake, Shake4, Xof, absorb_long};
use lattice_core::internal::hooks::with_chacha20;
use lattice_core::internal::hooks::{each_backend, same_on_each_backend};
use lattice_core::internal::sample::KeyStreams;
use lattice_core::secret::Mask;

use crate::input::{Input, written};

const XOFS: [Xof; 2] = [Xof::Shake128, Xof::Shake256];

pub fn four_sponges(input: &mut Input<'_>) {
    let (xof, lengths) = (input.pick(&XOFS), [(); 2].map(|()| input.size(700)));
    let (prefix, first) = (input.array::<134>(), input.byte());
    same_on_each_backend(|| {
        let mut shake = Shake4::new(xof);
        shake.restart(&prefix, first);
        lengths.map(|length| {
            let mut outputs = [(); 4].map(|()| vec![0; length]);
            shake.squeeze(outputs.each_mut().map(|output| &mut output[..]));
            outputs
        })
    });
}

pub fn two_sponges(input: &mut Input<'_>) {
    let (xofs, length) = ([(); 2].map(|()| input.pick(&XOFS)), input.size(700));
    let [first, second, third] = [(); 3].map(|()| {
        let length = input.size(700);
        input.bytes(length)
    });
    same_on_each_backend(|| {
        let [mut one, mut other] = xofs.map(Shake::new);
        one.absorb_beside(&first, &mut other, &second);
        let beside = written(length, |output| one.squeeze_beside(output, &mut other, &third));
        (beside, written(32, |output| other.squeeze(output)))
    });
}

pub fn long_message(input: &mut Input<'_>) {
    let length = input.size(2500);
    let message = input.bytes(length);
    same_on_each_backend(|| {
        let mut hash = Labelled::new("suite", "label");
        absorb_long(&mut hash, &message);
        written(32, |output| hash.squeeze(output))
    });
}

/// A backend without AES uses ChaCha20, and the others must all give one stream.
pub fn key_streams(input: &mut Input<'_>) {
    let (key, nonce) = (input.array(), u64::from_le_bytes(input.array()));
    let length = 16 * input.size(2048);
    let stream = || written(length, |bytes| KeyStreams::new(&key).fill(nonce, bytes));
    let (without_aes, mut streams) = (with_chacha20(stream), Vec::new());
    each_backend(|| streams.push(stream()));
    streams.retain(|stream| *stream != without_aes);
    assert!(streams.iter().all(|stream| *stream == streams[0]));
}

pub fn equality(input: &mut Input<'_>) {
    let length = 1 + input.size(400);
    let left = input.bytes(length);
    let mut right = left.clone();
    right[input.size(length - 1)] ^= input.byte();
    assert_eq!(same_on_each_backend(|| Mask::equal(&left, &right).reveal()), left == right);
}
