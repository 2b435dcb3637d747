//! Runs one exchange of the set that the argument names. `checks/run instructions` counts it.

use frodo::{EphemeralSecret, Error, Kem};

#[inline(never)]
fn counted_exchange<K: Kem>() -> Result<(), Error> {
    let (secret, public) = EphemeralSecret::<K>::generate()?;
    let (ciphertext, sent) = public.encapsulate()?;
    assert_eq!(secret.decapsulate(&ciphertext), sent);
    Ok(())
}

fn main() -> Result<(), Error> {
    match std::env::args().nth(1).as_deref() {
        Some("eFrodoKEM-640-AES") => counted_exchange::<frodo::EFrodoKem640Aes>(),
        Some("eFrodoKEM-640-SHAKE") => counted_exchange::<frodo::EFrodoKem640Shake>(),
        Some("NewHope-1024-CCA") => counted_exchange::<newhope::NewHope1024Cca>(),
        Some("Cyclotomic821") => counted_exchange::<rlwe::Cyclotomic821>(),
        other => panic!("no set is named {other:?}"),
    }
}
