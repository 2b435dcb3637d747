//! wolfSSL's KEMs, from a library that is built and loaded at run time.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::process::{Command, Stdio};
use std::ptr::null_mut;
use std::sync::LazyLock;

use lattice_core::CcaSecure;
use libloading::Library;

type Handle = *mut c_void;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/build-wolfssl.sh");
    let built = Command::new(script).stderr(Stdio::inherit()).output().unwrap();
    assert!(built.status.success(), "wolfSSL did not build");
    // SAFETY: the library runs nothing as it loads.
    unsafe { Library::new(String::from_utf8(built.stdout).unwrap().trim_end()) }.unwrap()
});

/// The calls that its two KEMs have in common, with the types of their headers.
struct Calls {
    new: unsafe extern "C" fn(c_int, *mut c_void, c_int) -> Handle,
    delete: unsafe extern "C" fn(Handle, *mut Handle) -> c_int,
    generate: unsafe extern "C" fn(Handle, *const u8, c_int) -> c_int,
    encapsulate: unsafe extern "C" fn(Handle, *mut u8, *mut u8, *const u8, c_int) -> c_int,
    decapsulate: unsafe extern "C" fn(Handle, *mut u8, *const u8, u32) -> c_int,
    /// For the public key, and then the private one.
    encode: [unsafe extern "C" fn(Handle, *mut u8, u32) -> c_int; 2],
    decode: [unsafe extern "C" fn(Handle, *const u8, u32) -> c_int; 2],
    /// For those two, the ciphertext and the shared secret.
    size: [unsafe extern "C" fn(Handle, *mut u32) -> c_int; 4],
}

/// One half of a key pair.
#[derive(Clone, Copy)]
pub enum Half {
    /// The public key.
    Public,
    /// The private key, in its expanded form.
    Private,
}

/// One party's key. Each call panics if wolfSSL refuses.
pub struct Key {
    handle: Handle,
    calls: Calls,
    sizes: [usize; 4],
    /// The random bytes that generating and encapsulating take.
    random_sizes: [usize; 2],
}

impl Key {
    /// For the set of FrodoKEM or eFrodoKEM that has this name.
    pub fn frodo_kem<K: CcaSecure>() -> Self {
        let level = ["640", "976", "1344"].iter().position(|n| K::NAME.contains(n)).unwrap();
        let (is_aes, is_ephemeral) = (K::NAME.ends_with("AES"), K::NAME.starts_with('e'));
        let kind = level as c_int | c_int::from(is_aes) << 4 | c_int::from(is_ephemeral) << 5;
        let with_salt = if is_ephemeral { 1 } else { 3 } * K::SHARED_SECRET_SIZE;
        Self::new("FrodoKem", kind, [K::SEED_SIZE, with_salt])
    }

    /// For ML-KEM-1024.
    pub fn ml_kem_1024() -> Self {
        Self::new("MlKem", 2, [64, 32])
    }

    fn new(family: &str, kind: c_int, random_sizes: [usize; 2]) -> Self {
        const NO_DEVICE: c_int = -2;
        macro_rules! call {
            ($name:expr) => {
                *LIBRARY.get(format!("wc_{family}Key_{}", $name).as_bytes()).unwrap()
            };
        }
        // SAFETY: `Calls` has each function's type, and the library stays loaded. A null heap is the
        // default one, and the handle is checked before it is used.
        unsafe {
            let calls = Calls {
                new: call!("New"),
                delete: call!("Delete"),
                generate: call!("MakeKeyWithRandom"),
                encapsulate: call!("EncapsulateWithRandom"),
                decapsulate: call!("Decapsulate"),
                encode: [call!("EncodePublicKey"), call!("EncodePrivateKey")],
                decode: [call!("DecodePublicKey"), call!("DecodePrivateKey")],
                size: ["PublicKey", "PrivateKey", "CipherText", "SharedSecret"]
                    .map(|item| call!(format!("{item}Size"))),
            };
            let handle = (calls.new)(kind, null_mut(), NO_DEVICE);
            assert!(!handle.is_null());
            let sizes = calls.size.map(|size_of| {
                let mut size = 0;
                assert_eq!(size_of(handle, &mut size), 0);
                size as usize
            });
            Self { handle, calls, sizes, random_sizes }
        }
    }

    /// Becomes a new key pair, from the start of `random`.
    pub fn generate(&mut self, random: &[u8]) {
        let random = &random[..self.random_sizes[0]];
        // SAFETY: the handle is live, and the length is the slice's.
        let status =
            unsafe { (self.calls.generate)(self.handle, random.as_ptr(), random.len() as _) };
        assert_eq!(status, 0);
    }

    /// Replaces `bytes` with that half.
    pub fn encode(&mut self, half: Half, bytes: &mut Vec<u8>) {
        bytes.resize(self.sizes[half as usize], 0);
        let encode = self.calls.encode[half as usize];
        // SAFETY: as above.
        assert_eq!(unsafe { encode(self.handle, bytes.as_mut_ptr(), bytes.len() as _) }, 0);
    }

    /// Becomes the key in `bytes`.
    pub fn decode(&mut self, half: Half, bytes: &[u8]) {
        let decode = self.calls.decode[half as usize];
        // SAFETY: as above.
        assert_eq!(unsafe { decode(self.handle, bytes.as_ptr(), bytes.len() as _) }, 0);
    }

    /// Replaces `ciphertext` and `shared`, from the start of `random`.
    pub fn encapsulate(&mut self, random: &[u8], ciphertext: &mut Vec<u8>, shared: &mut Vec<u8>) {
        let random = &random[..self.random_sizes[1]];
        ciphertext.resize(self.sizes[2], 0);
        shared.resize(self.sizes[3], 0);
        let (ciphertext, shared) = (ciphertext.as_mut_ptr(), shared.as_mut_ptr());
        // SAFETY: as above, and both outputs have the sizes that the library gave.
        let status = unsafe {
            (self.calls.encapsulate)(
                self.handle,
                ciphertext,
                shared,
                random.as_ptr(),
                random.len() as _,
            )
        };
        assert_eq!(status, 0);
    }

    /// Replaces `shared`.
    pub fn decapsulate(&mut self, ciphertext: &[u8], shared: &mut Vec<u8>) {
        shared.resize(self.sizes[3], 0);
        let (shared, length) = (shared.as_mut_ptr(), ciphertext.len() as _);
        // SAFETY: as above.
        let status =
            unsafe { (self.calls.decapsulate)(self.handle, shared, ciphertext.as_ptr(), length) };
        assert_eq!(status, 0);
    }
}

impl Drop for Key {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { (self.calls.delete)(self.handle, null_mut()) };
    }
}

/// A whole exchange, with the public key sent as bytes. The keys and buffers are made once, and the
/// random bytes cost nothing.
pub fn exchange(new: fn() -> Key) -> impl FnMut() {
    let (mut alice, mut bob, mut random) = (new(), new(), [0_u8; 128]);
    let [mut public, mut ciphertext, mut sent, mut received] = [const { Vec::new() }; 4];
    move || {
        random.iter_mut().for_each(|byte| *byte = byte.wrapping_add(1));
        alice.generate(&random);
        alice.encode(Half::Public, &mut public);
        bob.decode(Half::Public, &public);
        bob.encapsulate(&random, &mut ciphertext, &mut sent);
        alice.decapsulate(&ciphertext, &mut received);
        assert_eq!(sent, received);
    }
}
