#!/usr/bin/env bash
# Lints each published crate with no features and with each feature alone, which the workspace's
# unified features hide. Also checks that the hybrids need no heap and HPKE no std, that Miri
# would meet no assembly of ours, and the documentation. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

for manifest in crates/*/Cargo.toml; do
    features=$(sed -n '/^\[features\]/,/^\[.*\]$/s/^\([a-z0-9-]*\) = .*/\1/p' "$manifest")
    for feature in "" $features; do
        # The default features are linted with the workspace.
        [ "$feature" != default ] || continue
        echo "$manifest: ${feature:-no features}"
        cargo clippy --quiet --profile test --manifest-path "$manifest" \
            --no-default-features --features "$feature" -- -D warnings
    done
done

# Takes the parts of the standard library that there are, and frodo's features.
on_a_device() {
    echo "frodo with only $1: $2"
    PATH=$(checks/tools/cross-rust.sh)/bin:$PATH RUSTC_BOOTSTRAP=1 cargo check --quiet --package frodo \
        --target thumbv7em-none-eabihf -Zbuild-std="$1" --no-default-features --features "$2"
}
on_a_device core kem,p384,x25519,x448
on_a_device core,alloc hpke

# Counts the core's blocks of inline assembly.
assembly_blocks() {
    RUSTC_BOOTSTRAP=1 cargo rustc --quiet --package frodo-lattice-core --all-features --profile check \
        --target-dir "${CARGO_TARGET_DIR:-target}/miri" -- -Zunpretty=expanded | grep -c 'asm!(' || true
}
(($(assembly_blocks) > 0))
(($(RUSTFLAGS="--cfg miri -Aexplicit_builtin_cfgs_in_flags" assembly_blocks) == 0))

RUSTDOCFLAGS="-D warnings" cargo doc --quiet --profile test --workspace --all-features --no-deps
