//! Names the condition under which the x86-64 kernels are compiled: `cfg(x86_simd)`.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(x86_simd)");
    let is_x86_64 = var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64");
    // Kernel and firmware targets turn SSE2 off because they do not save vector registers.
    let has_vectors = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|list| list.contains("sse2"));
    if is_x86_64 && has_vectors && var("CARGO_FEATURE_AVX2").is_ok() {
        println!("cargo::rustc-cfg=x86_simd");
    }
}
