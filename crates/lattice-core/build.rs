//! Names the conditions under which an architecture's kernels are compiled.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key: &str| var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has = |instructions: &str| target("FEATURE").split(',').any(|name| name == instructions);
    let wants = |feature: &str| var(format!("CARGO_FEATURE_{feature}")).is_ok();

    // Kernel and firmware targets turn SSE2 or NEON off because they do not save vector registers.
    let x86_simd = target("ARCH") == "x86_64" && has("sse2") && wants("AVX2");
    // The kernels cast between lanes of different widths, which assumes their order.
    let arm_simd =
        target("ARCH") == "aarch64" && has("neon") && target("ENDIAN") == "little" && wants("NEON");

    declare("x86_simd", x86_simd);
    declare("arm_simd", arm_simd);
    // A folder other than `portable` supplies the token.
    declare("simd", x86_simd || arm_simd);
}

fn declare(name: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if holds {
        println!("cargo::rustc-cfg={name}");
    }
}
