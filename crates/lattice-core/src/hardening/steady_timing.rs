//! Asks the CPU to keep its timing independent of the data. Only aarch64 lets a program do so.

pub(super) use native::SteadyTiming;

#[cfg(not(all(target_arch = "aarch64", not(miri))))]
mod native {
    pub(in crate::hardening) struct SteadyTiming;

    impl SteadyTiming {
        #[inline(always)]
        pub(in crate::hardening) fn begin() -> Self {
            Self
        }
    }
}

/// Arm promises that an instruction's time is independent of its operands only while the thread's
/// DIT bit is set.
#[cfg(all(target_arch = "aarch64", not(miri)))]
#[allow(unsafe_code)]
mod native {
    use core::arch::asm;

    cpufeatures::new!(dit, "dit");

    /// Sets the bit where the CPU has it, and puts it back on drop.
    pub(in crate::hardening) struct SteadyTiming {
        has_set_it: bool,
    }

    impl SteadyTiming {
        #[inline]
        pub(in crate::hardening) fn begin() -> Self {
            // SAFETY: the CPU has the feature.
            let has_set_it = dit::get() && unsafe { !is_set() };
            if has_set_it {
                // SAFETY: likewise.
                unsafe { set() };
            }
            Self { has_set_it }
        }
    }

    impl Drop for SteadyTiming {
        #[inline]
        fn drop(&mut self) {
            if self.has_set_it {
                // SAFETY: `begin` found the feature.
                unsafe { unset() };
            }
        }
    }

    #[target_feature(enable = "dit")]
    fn is_set() -> bool {
        let register: u64;
        // SAFETY: it only reads the thread's own state.
        unsafe { asm!("mrs {}, dit", out(reg) register, options(nomem, nostack, preserves_flags)) };
        register != 0
    }

    // Neither of these is `nomem`, so that the compiler moves no access to a secret across them.
    #[target_feature(enable = "dit")]
    fn set() {
        // SAFETY: the bit changes only timing. The barriers keep the CPU from running ahead of it.
        unsafe { asm!("msr dit, #1", "dsb nsh", "isb", options(nostack, preserves_flags)) };
    }

    #[target_feature(enable = "dit")]
    fn unset() {
        // SAFETY: the bit changes only timing.
        unsafe { asm!("msr dit, #0", options(nostack, preserves_flags)) };
    }

    #[cfg(test)]
    mod tests {
        use crate::hardening::stack::Scrubber;

        #[test]
        fn the_bit_is_set_during_an_operation_and_then_put_back() {
            let has_it = std::arch::is_aarch64_feature_detected!("dit");
            // SAFETY: the CPU has the feature.
            let is_set = || has_it && unsafe { super::is_set() };
            assert!(!is_set());
            Scrubber::SHALLOW.run(|| {
                assert_eq!(Scrubber::SHALLOW.run(is_set), has_it);
                assert_eq!(is_set(), has_it, "an inner operation unset it");
            });
            assert!(!is_set());
            std::panic::catch_unwind(|| Scrubber::SHALLOW.run(|| panic!())).unwrap_err();
            assert!(!is_set());
        }
    }
}
