//! Links with `cortex-m-rt`'s script, which includes `memory.x`.

fn main() {
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg-bin=clearing=--defsym=_whole_board=1");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
