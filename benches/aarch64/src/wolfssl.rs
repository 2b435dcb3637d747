//! The same exchange in wolfSSL. A static program cannot load it, as the timed benchmarks do.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use crate::traced;

type Key = *mut c_void;

unsafe extern "C" {
    fn wc_FrodoKemKey_New(kind: c_int, heap: *mut c_void, device: c_int) -> Key;
    fn wc_FrodoKemKey_MakeKeyWithRandom(key: Key, random: *const u8, length: c_int) -> c_int;
    fn wc_FrodoKemKey_EncodePublicKey(key: Key, bytes: *mut u8, length: u32) -> c_int;
    fn wc_FrodoKemKey_DecodePublicKey(key: Key, bytes: *const u8, length: u32) -> c_int;
    fn wc_FrodoKemKey_EncapsulateWithRandom(
        key: Key,
        ciphertext: *mut u8,
        shared: *mut u8,
        random: *const u8,
        length: c_int,
    ) -> c_int;
    fn wc_FrodoKemKey_Decapsulate(
        key: Key,
        shared: *mut u8,
        bytes: *const u8,
        length: u32,
    ) -> c_int;
}

pub(crate) fn exchange(set: &str) {
    match set {
        "eFrodoKEM-640-SHAKE" => run::<frodo::EFrodoKem640Shake>(0x20),
        "eFrodoKEM-640-AES" => run::<frodo::EFrodoKem640Aes>(0x30),
        "eFrodoKEM-976-AES" => run::<frodo::EFrodoKem976Aes>(0x31),
        _ => panic!("no such set of wolfSSL: {set}"),
    }
}

/// Takes wolfSSL's number for the set `K`.
fn run<K: frodo::CcaSecure>(kind: c_int) {
    const NO_DEVICE: c_int = -2;
    let sizes = [K::ENCAPSULATION_KEY_SIZE, K::CIPHERTEXT_SIZE, K::SHARED_SECRET_SIZE];
    let [mut public, mut ciphertext, mut sent] = sizes.map(|size| vec![0; size]);
    let (mut received, random) = (vec![1; sent.len()], vec![7; K::SEED_SIZE]);
    // SAFETY: a null heap is the default one.
    let [alice, bob] = [(); 2].map(|()| unsafe { wc_FrodoKemKey_New(kind, null_mut(), NO_DEVICE) });
    assert!(!alice.is_null() && !bob.is_null());
    // SAFETY: both keys are live, each buffer has the set's size, and no length is past its buffer's.
    traced(|| unsafe {
        let (public, ciphertext) = (public.as_mut_ptr(), ciphertext.as_mut_ptr());
        let (sent, received, random) = (sent.as_mut_ptr(), received.as_mut_ptr(), random.as_ptr());
        let statuses = [
            wc_FrodoKemKey_MakeKeyWithRandom(alice, random, K::SEED_SIZE as _),
            wc_FrodoKemKey_EncodePublicKey(alice, public, sizes[0] as _),
            wc_FrodoKemKey_DecodePublicKey(bob, public, sizes[0] as _),
            wc_FrodoKemKey_EncapsulateWithRandom(bob, ciphertext, sent, random, sizes[2] as _),
            wc_FrodoKemKey_Decapsulate(alice, received, ciphertext, sizes[1] as _),
        ];
        assert_eq!(statuses, [0; 5]);
    });
    assert_eq!(sent, received);
}
