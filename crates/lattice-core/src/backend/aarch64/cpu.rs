//! Which instructions the CPU offers, and the tokens that prove it.

use crate::backend::tokens::usable;

const NEON: u8 = 1;
const AES: u8 = 2;
const DOT: u8 = 4;
const SHA3: u8 = 8;
/// Few of the vector pipes run SHA-3 instructions. That holds for Arm's cores, and not for Apple's.
const SCARCE_SHA3: u8 = 16;

#[cfg(any(test, feature = "test-hooks"))]
pub(in crate::backend) const FEATURE_SETS: &[u8] =
    &[0, NEON, NEON | AES, NEON | DOT, NEON | AES | DOT, !SCARCE_SHA3, u8::MAX];

/// The CPU has NEON, as the target promises. The token also remembers the other features.
#[derive(Clone, Copy)]
pub(in crate::backend) struct Neon(u8);

/// The CPU has the AES instructions.
#[derive(Clone, Copy)]
pub(super) struct Aes(());

/// The CPU has the dot products of bytes.
#[derive(Clone, Copy)]
pub(super) struct Dot(());

/// The CPU has the SHA-3 instructions.
#[derive(Clone, Copy)]
pub(super) struct Sha3(());

impl Neon {
    #[inline(always)]
    pub(super) fn aes(self) -> Option<Aes> {
        (self.0 & AES != 0).then_some(Aes(()))
    }

    #[inline(always)]
    pub(super) fn dot(self) -> Option<Dot> {
        (self.0 & DOT != 0).then_some(Dot(()))
    }

    #[inline(always)]
    pub(super) fn sha3(self) -> Option<Sha3> {
        (self.0 & SHA3 != 0).then_some(Sha3(()))
    }

    /// The same, only if every vector pipe runs them.
    #[inline(always)]
    pub(super) fn ample_sha3(self) -> Option<Sha3> {
        self.sha3().filter(|_| self.0 & SCARCE_SHA3 == 0)
    }
}

#[inline]
pub(in crate::backend) fn detect() -> Option<Neon> {
    let features = usable(ask_cpu);
    (features & NEON != 0).then_some(Neon(features))
}

/// Whether the `aes` crate runs in hardware. It finds the instructions on fewer systems than we do.
#[cfg(any(feature = "matrix", feature = "ring16"))]
pub(crate) fn has_aes() -> bool {
    usable(ask_cpu) & AES != 0 && aes::hardware_accelerated()
}

pub(in crate::backend) fn name() -> &'static str {
    macro_rules! names {
        ($($start:literal)+) => { [$([$start, concat!($start, "+sha3"), concat!($start, "+apple-sha3")]),+] };
    }
    let Some(cpu) = detect() else { return "portable" };
    let names = names!("neon" "neon+aes" "neon+dotprod" "neon+aes+dotprod");
    let start = usize::from(cpu.aes().is_some()) + 2 * usize::from(cpu.dot().is_some());
    names[start][usize::from(cpu.sha3().is_some()) + usize::from(cpu.ample_sha3().is_some())]
}

#[cold]
fn ask_cpu() -> u8 {
    let [aes, dot, sha3] = super::system::extensions();
    let bit = |feature: u8, present: bool| feature * u8::from(present);
    NEON | bit(AES, aes || cfg!(target_feature = "aes"))
        | bit(DOT, dot || cfg!(target_feature = "dotprod"))
        | bit(SHA3, sha3 || cfg!(target_feature = "sha3"))
        | bit(SCARCE_SHA3, !cfg!(target_vendor = "apple"))
}

#[cfg(test)]
mod tests {
    use std::arch::is_aarch64_feature_detected as detected;

    #[test]
    fn tokens_agree_with_the_standard_library() {
        let cpu = super::detect().unwrap();
        #[cfg(any(feature = "matrix", feature = "ring16"))]
        assert_eq!(super::has_aes(), aes::hardware_accelerated());
        assert_eq!(cpu.aes().is_some(), detected!("aes"));
        assert_eq!(cpu.dot().is_some(), detected!("dotprod"));
        #[cfg(not(any(windows, target_os = "freebsd", target_os = "openbsd")))]
        assert_eq!(cpu.sha3().is_some(), detected!("sha3"));
    }
}
