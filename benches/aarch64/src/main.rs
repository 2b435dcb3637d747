//! Runs one exchange between two calls of [`trace_mark`]. `benches/arm.sh` models its cycles.
//! Usage: traced-exchange LIBRARY SET

#[cfg(feature = "peers")]
mod peers;
#[cfg(feature = "peers")]
mod wolfssl;

use std::hint::black_box;

use frodo::{EphemeralSecret, Kem};

#[inline(never)]
#[unsafe(no_mangle)]
fn trace_mark() {
    black_box(());
}

fn traced(exchange: impl FnOnce()) {
    trace_mark();
    exchange();
    trace_mark();
}

fn ours<K: Kem>() {
    traced(|| {
        let (secret, public) = EphemeralSecret::<K>::generate().unwrap();
        let (ciphertext, sent) = black_box(&public).encapsulate().unwrap();
        assert_eq!(secret.decapsulate(black_box(&ciphertext)), sent);
    });
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["frodo", "eFrodoKEM-640-AES"] => ours::<frodo::EFrodoKem640Aes>(),
        ["frodo", "eFrodoKEM-976-AES"] => ours::<frodo::EFrodoKem976Aes>(),
        ["frodo", "eFrodoKEM-640-SHAKE"] => ours::<frodo::EFrodoKem640Shake>(),
        ["frodo", "NewHope-1024-CPA"] => ours::<newhope::NewHope1024Cpa>(),
        ["frodo", "NewHope-2016"] => ours::<newhope::NewHope>(),
        #[cfg(feature = "peers")]
        ["wolfssl", set] => wolfssl::exchange(set),
        #[cfg(feature = "peers")]
        ["liboqs", set] => peers::liboqs(set),
        #[cfg(feature = "peers")]
        ["frodo-kem", set] => peers::frodo_kem(set),
        _ => panic!("no such library and set: {arguments:?}"),
    }
}
