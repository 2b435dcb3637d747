#!/usr/bin/env bash
# The manual's advice on building for kernels, UEFI and WebAssembly works, outside the checkout.
# Run it after you change a manifest, or that advice.
#
# Needs micromamba.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")/first-builds
PATH=$("$root/checks/tools/cross-rust.sh")/bin:$PATH
export CARGO_TARGET_DIR
crate=$(mktemp -d)
trap 'rm -r "$crate"' EXIT
cd "$crate"
mkdir .cargo src

# Takes more of frodo's line in the manifest, any further dependency, and a function's body.
write_crate() {
    cat >Cargo.toml <<END
package = { name = "first-build", edition = "2024" }
[dependencies]
frodo = { path = "$root/crates/frodo", $1 }
$2
END
    echo "#![no_std] use frodo::*; pub fn run() { let _ = $3; }" >src/lib.rs
}

# Prints the line of the embedded guide that starts with the given word.
advice() {
    grep "^$1 = " "$root/docs/embedded.md"
}

write_crate 'default-features = false' \
    "frodo-ake = { path = '$root/crates/ake', default-features = false }" \
    'DecapsulationKey::<FrodoKem640Aes>::from_seed(&[])'
for target in x86_64-unknown-{none,uefi}; do
    { echo "[target.$target]" && advice rustflags && echo "[env]" && advice LIBCRUX_DISABLE_SIMD256; } \
        >.cargo/config.toml
    RUSTC_BOOTSTRAP=1 cargo build --quiet -Zbuild-std=core --target "$target"
    echo "$target builds without optimisation."
done

for target in aarch64-{pc-windows-msvc,unknown-freebsd,unknown-openbsd}; do
    write_crate '' '' 'backend::name()'
    RUSTC_BOOTSTRAP=1 cargo check --quiet -Zbuild-std=std --target "$target"
    echo "$target compiles, with its own way to ask for the CPU's features."
done

write_crate '' "$(advice getrandom)" 'DecapsulationKey::<FrodoKem640Aes>::generate()'
cargo check --quiet --target wasm32-unknown-unknown
echo "wasm32-unknown-unknown builds with the default features."

# The compiler shows our message for a trait's method only if the key is owned.
for call in 'key.to_pkcs8_der()' 'key.to_encrypted_der("")' \
    'key.encapsulation_key().clone().to_public_key_der()' \
    'DecapsulationKey::<FrodoKem640Aes>::from_'{'pkcs8_pem("")','encrypted_der(&[], "")'} \
    'EncapsulationKey::<FrodoKem640Aes>::from_'{public_key,certificate}'_pem("")'; do
    write_crate 'features = ["certificate", "passphrase"]' '' \
        "|key: DecapsulationKey<FrodoKem640Aes>| { use pkcs8::*; $call }"
    refusal=$(cargo check --quiet 2>&1) || true
    grep "has no PKCS#8 form" <<<"$refusal" || { echo "$refusal" >&2 && exit 1; }
done
