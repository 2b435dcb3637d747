//! Every KEM of the release, the 2016 exchanges among them.

use compatibility::Result;
use frodo::kex::{Challenge, Classical, Paranoid, Recommended};
use frodo::{Ciphertext, EncapsulationKey, EphemeralSecret, Kem};

use crate::link::Link;

pub(crate) fn run(link: &mut Link) -> Result {
    use frodo::*;
    use newhope::*;
    use rlwe::*;

    macro_rules! exchange {
        ($($set:ident)+) => { $(exchange::<$set>(link)?;)+ };
    }
    exchange! {
        FrodoKem640Aes FrodoKem976Aes FrodoKem1344Aes
        FrodoKem640Shake FrodoKem976Shake FrodoKem1344Shake
        EFrodoKem640Aes EFrodoKem976Aes EFrodoKem1344Aes
        EFrodoKem640Shake EFrodoKem976Shake EFrodoKem1344Shake
        Challenge Classical Recommended Paranoid
        NewHope JarJar NewHope512Cpa NewHope1024Cpa NewHope512Cca NewHope1024Cca NewHopeFo
        Cyclotomic337 Cyclotomic433 Cyclotomic541 Cyclotomic631 Cyclotomic739 Cyclotomic821
        Cyclotomic337Gaussian Cyclotomic433Gaussian Cyclotomic541Gaussian
        Cyclotomic631Gaussian Cyclotomic739Gaussian Cyclotomic821Gaussian
        Bcns Bcns512 Bcns1024 Dxl512 Dxl1024 Lpr512 Lpr1024
    }
    Ok(())
}

fn exchange<K: Kem>(link: &mut Link) -> Result {
    link.both_ways(
        K::NAME,
        |link| {
            let (secret, public) = EphemeralSecret::<K>::generate()?;
            link.send(public)?;
            Ok(secret.decapsulate(&Ciphertext::from_bytes(&link.receive()?)?).as_bytes().to_vec())
        },
        |link| {
            let public = EncapsulationKey::<K>::from_bytes(&link.receive()?)?;
            let (ciphertext, secret) = public.encapsulate()?;
            link.send(ciphertext)?;
            Ok(secret.as_bytes().to_vec())
        },
    )
}
