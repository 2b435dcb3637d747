//! Every parameter set of the family.

mod arithmetic;
mod authenticated;
mod damage;
mod hpke;
mod kem;
mod password;

use ake::signature::{Bliss128, Bliss192, MlDsa65};
use ake::zzdsd::{OnePass81, OnePass160, TwoPass100, TwoPass210};
use frodo::{hybrid, kex};

use self::authenticated::{fsxy, one_pass, peikert, two_pass};
use self::kem::{cached, ephemeral, kept, reusable};
use crate::scenarios;
use crate::subject::Subject;

const LARGE_FRODO_KIB: usize = 256;
const SMALL_FRODO_KIB: usize = 128;
const RING_KIB: usize = 128;
const AKE_KIB: usize = 512;

pub(crate) fn all() -> Vec<Subject> {
    vec![
        reusable::<frodo::FrodoKem640Aes>(SMALL_FRODO_KIB),
        reusable::<frodo::FrodoKem640Shake>(SMALL_FRODO_KIB).slow(),
        reusable::<frodo::FrodoKem976Aes>(LARGE_FRODO_KIB)
            .and(kem::key_file::<frodo::FrodoKem976Aes>)
            .and_searching(scenarios::kem::key_files::<frodo::FrodoKem976Aes>)
            .and_searching(scenarios::kem::encrypted_key_files::<frodo::FrodoKem976Aes>)
            .slow(),
        reusable::<frodo::FrodoKem976Shake>(LARGE_FRODO_KIB).slow(),
        reusable::<frodo::FrodoKem1344Aes>(LARGE_FRODO_KIB).slow(),
        reusable::<frodo::FrodoKem1344Shake>(LARGE_FRODO_KIB).slow(),
        kept::<frodo::EFrodoKem640Aes>(SMALL_FRODO_KIB).slow(),
        kept::<frodo::EFrodoKem640Shake>(SMALL_FRODO_KIB).slow(),
        kept::<frodo::EFrodoKem976Aes>(LARGE_FRODO_KIB).slow(),
        kept::<frodo::EFrodoKem976Shake>(LARGE_FRODO_KIB).slow(),
        kept::<frodo::EFrodoKem1344Aes>(LARGE_FRODO_KIB).slow(),
        kept::<frodo::EFrodoKem1344Shake>(LARGE_FRODO_KIB).slow(),
        // A SHAKE hybrid differs from its AES twin only in a set that is checked above.
        reusable::<hybrid::FrodoKem976AesX25519>(LARGE_FRODO_KIB).slow(),
        reusable::<hybrid::FrodoKem1344AesX448>(LARGE_FRODO_KIB).slow(),
        reusable::<hybrid::FrodoKem976AesP384>(LARGE_FRODO_KIB).slow(),
        hpke::subject(LARGE_FRODO_KIB),
        cached::<kex::Challenge>(SMALL_FRODO_KIB),
        cached::<kex::Classical>(SMALL_FRODO_KIB).slow(),
        cached::<kex::Recommended>(LARGE_FRODO_KIB),
        cached::<kex::Paranoid>(LARGE_FRODO_KIB).slow(),
        ephemeral::<newhope::NewHope>(RING_KIB),
        ephemeral::<newhope::JarJar>(RING_KIB),
        ephemeral::<newhope::NewHope512Cpa>(RING_KIB),
        ephemeral::<newhope::NewHope1024Cpa>(RING_KIB),
        reusable::<newhope::NewHope512Cca>(RING_KIB),
        reusable::<newhope::NewHope1024Cca>(RING_KIB),
        reusable::<rlwe::NewHopeFo>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic337>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic337Gaussian>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic433>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic433Gaussian>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic541>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic541Gaussian>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic631>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic631Gaussian>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic739>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic739Gaussian>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic821>(RING_KIB),
        ephemeral::<rlwe::Cyclotomic821Gaussian>(RING_KIB),
        ephemeral::<rlwe::Bcns>(RING_KIB),
        ephemeral::<rlwe::Bcns512>(RING_KIB),
        ephemeral::<rlwe::Bcns1024>(RING_KIB),
        ephemeral::<rlwe::Dxl512>(RING_KIB),
        ephemeral::<rlwe::Dxl1024>(RING_KIB),
        ephemeral::<rlwe::Lpr512>(RING_KIB),
        ephemeral::<rlwe::Lpr1024>(RING_KIB),
        arithmetic::rings(RING_KIB),
        arithmetic::matrices(RING_KIB),
        password::standard::pak("RLWE-PAK", RING_KIB)
            .and_searching(scenarios::password::standard::pak)
            .and_searching(scenarios::password::stored),
        password::standard::ppk("RLWE-PPK", RING_KIB)
            .and_searching(scenarios::password::standard::ppk),
        password::augmented(RING_KIB).and_searching(scenarios::password::augmented),
        password::paper::pak("RLWE-PAK, paper", RING_KIB)
            .and_searching(scenarios::password::paper::pak),
        password::paper::ppk("RLWE-PPK, paper", RING_KIB)
            .and_searching(scenarios::password::paper::ppk),
        fsxy::<newhope::NewHope1024Cca, newhope::NewHope>(AKE_KIB),
        fsxy::<frodo::FrodoKem640Aes, frodo::EFrodoKem640Aes>(AKE_KIB).slow(),
        Subject { is_constant_time: false, ..peikert::<MlDsa65>(AKE_KIB) },
        peikert::<Bliss128>(AKE_KIB),
        peikert::<Bliss192>(AKE_KIB),
        two_pass::<TwoPass100>(AKE_KIB),
        two_pass::<TwoPass210>(AKE_KIB).slow(),
        one_pass::<OnePass81>(AKE_KIB),
        one_pass::<OnePass160>(AKE_KIB).slow(),
    ]
}
