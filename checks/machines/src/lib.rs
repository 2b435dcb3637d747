//! Known answers for any machine, with no standard library and no heap.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "auto-traits")]
mod auto_traits;
mod generator;
#[cfg(feature = "hybrids")]
mod hybrid;
mod kem;
mod pak;

pub use frodo::backend;
use frodo::{
    CcaSecure, FrodoKem640Aes, FrodoKem640Shake, FrodoKem976Aes, FrodoKem976Shake, FrodoKem1344Aes,
    FrodoKem1344Shake,
};
pub use generator::Generator;
use hex_literal::hex;
#[cfg(feature = "hybrids")]
pub use hybrid::HYBRIDS;
use newhope::NewHope1024Cca;

/// A computation from fixed seeds, and the digest that another implementation gives for it.
pub struct Check {
    /// The set or protocol.
    pub name: &'static str,
    compute: fn() -> Option<[u8; 32]>,
    expected: [u8; 32],
}

impl Check {
    const fn kem<K: CcaSecure>(expected: [u8; 32]) -> Self {
        Self { name: K::NAME, compute: kem::first_record::<K>, expected }
    }

    /// Runs the computation and compares the digests.
    pub fn passes(&self) -> bool {
        (self.compute)() == Some(self.expected)
    }
}

/// The checks that suit a microcontroller.
///
/// A KEM's digest is of the first record in its authors' known-answer file: commit 7a4e721 of
/// microsoft/PQCrypto-LWEKE, or commit 276551a of newhopecrypto/newhope.
pub static SMALL: [Check; 4] = [
    Check::kem::<FrodoKem640Aes>(hex!(
        "8ce8c56597888db8bebc27854a48444c504bdecf80599e11d03372f582adb900"
    )),
    Check::kem::<FrodoKem640Shake>(hex!(
        "ceaa59032f4faa06a9d0040802282a391a3e6d91ffb17ce960eab7e988232299"
    )),
    Check::kem::<NewHope1024Cca>(hex!(
        "4a21f329bb5402a90d343af01ec1c8bc8ffffa8098cb0b89e1d2129f5157a073"
    )),
    Check { name: "PAK", compute: pak::session_key, expected: pak::SESSION_KEY },
];

/// The larger FrodoKEM sets, from the same source.
pub static LARGE: [Check; 4] = [
    Check::kem::<FrodoKem976Aes>(hex!(
        "b0a421f4a94706bb1b124cc7d8acaffe194731f6c3d76a378c078749626fe47d"
    )),
    Check::kem::<FrodoKem976Shake>(hex!(
        "4699638b07d1831a4c90719c8c5a2112d48fedc8a997ee2f2b52038fc1dde6f2"
    )),
    Check::kem::<FrodoKem1344Aes>(hex!(
        "181fd24bb8f6b0ceb753f377e84ef8c6c376ac195ea0e6de432f20a89048527a"
    )),
    Check::kem::<FrodoKem1344Shake>(hex!(
        "d0c10bc93644a079e22dfe0d96870f0c009c19ce602def4abc70c9fbc3546820"
    )),
];

/// Runs `checks`, hands `print` a line for each, and counts the failures.
pub fn run<'a>(
    checks: impl IntoIterator<Item = &'a Check>,
    mut print: impl FnMut(core::fmt::Arguments<'_>),
) -> u32 {
    let mut failures = 0;
    for check in checks {
        let passes = check.passes();
        print(format_args!("{}: {}", check.name, if passes { "ok" } else { "FAILED" }));
        failures += u32::from(!passes);
    }
    failures
}
