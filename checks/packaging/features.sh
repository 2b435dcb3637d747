#!/usr/bin/env bash
# Each feature builds alone without a warning, and so does the documentation.
# Run it after you change a feature, or code behind one.
#
# It also checks that the hybrids need no heap and HPKE no std, and that Miri would meet no assembly
# of ours. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

PATH=$(checks/tools/install-crate.sh cargo-hack):$PATH
# The workspace unifies features, which hides a missing one. It lints the default ones, and all at once.
# The test profile makes clippy read the tests, whose dependencies turn on features that a user lacks.
for profile in dev test; do
    cargo hack clippy --quiet --profile $profile --workspace --ignore-private --each-feature \
        --exclude-features default --exclude-all-features -- -D warnings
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
