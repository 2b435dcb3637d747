//! One export for each set that `benches/wasm.sh` times. Each runs a whole exchange.

use frodo::{EphemeralSecret, Kem};

fn exchange<K: Kem>() {
    let mut rng = self_test::Generator(|output: &mut [u8]| output.fill(std::hint::black_box(7)));
    let (secret, public) = EphemeralSecret::<K>::generate_with_rng(&mut rng).unwrap();
    let (ciphertext, sent) = public.encapsulate_with_rng(&mut rng).unwrap();
    assert!(secret.decapsulate(&ciphertext) == sent);
}

macro_rules! export {
    ($($name:literal = $set:ty,)+) => {$(
        const _: () = {
            #[unsafe(export_name = $name)]
            extern "C" fn run() {
                exchange::<$set>();
            }
        };
    )+};
}

export! {
    "FrodoKem640Aes" = frodo::FrodoKem640Aes,
    "FrodoKem640Shake" = frodo::FrodoKem640Shake,
    "FrodoKem976Aes" = frodo::FrodoKem976Aes,
    "FrodoKem976Shake" = frodo::FrodoKem976Shake,
    "NewHope1024Cca" = newhope::NewHope1024Cca,
}
