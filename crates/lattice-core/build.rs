//! Names the conditions under which an architecture's kernels are compiled.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key: &str| var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has = |instructions: &str| target("FEATURE").split(',').any(|name| name == instructions);
    // Miri cannot run inline assembly, which each architecture's kernels have.
    let is_native = var("CARGO_CFG_MIRI").is_err();
    let wants = |feature: &str| is_native && var(format!("CARGO_FEATURE_{feature}")).is_ok();

    // Kernel and firmware targets turn SSE2 or NEON off because they do not save vector registers.
    let x86_vectors = is_native && target("ARCH") == "x86_64" && has("sse2");
    // The assembly takes a pointer to fill its register.
    let x86_simd = x86_vectors && target("POINTER_WIDTH") == "64" && wants("AVX2");
    // The kernels cast between lanes of different widths, which assumes their order.
    let arm_simd =
        target("ARCH") == "aarch64" && has("neon") && target("ENDIAN") == "little" && wants("NEON");

    // Stable Rust does not list ARM's `dsp` feature, so the target's name stands in for it.
    let cortex_m_dsp = is_native && var("TARGET").is_ok_and(|name| name.starts_with("thumbv7em-"));
    // Bare metal, or a system whose tasks have stacks of a few KiB.
    let small_device = ["none", "espidf", "nuttx"].contains(&&*target("OS"))
        && target("POINTER_WIDTH") == "32"
        && target("ARCH") != "wasm32";

    declare("small_device", small_device);
    declare("cortex_m_dsp", cortex_m_dsp);
    declare("unoptimised", var("OPT_LEVEL").is_ok_and(|level| level == "0"));
    declare("less_optimised", var("OPT_LEVEL").is_ok_and(|level| level != "2" && level != "3"));
    declare("x86_vectors", x86_vectors);
    declare("x86_simd", x86_simd);
    declare("arm_simd", arm_simd);
    // The token comes from detection at run time.
    declare("simd", x86_simd || arm_simd);
}

fn declare(name: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if holds {
        println!("cargo::rustc-cfg={name}");
    }
}
