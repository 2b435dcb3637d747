#!/usr/bin/env bash
# The oldest Rust that we promise builds every published crate, with all its features.
# Run it with `lowest` after you change a dependency.
#
# Usage: checks/run minimum-versions [lowest]
# Without an argument it type-checks on the locked dependencies, and leaves out aws-lc-rs, whose C takes
# longer than all the rest. With `lowest` it builds on the lowest version of each direct dependency that
# the manifests allow, with aws-lc-rs and without. It lowers no indirect dependency, and runs nothing.
# Needs micromamba and a C compiler.
set -euo pipefail
cd "$(dirname "$0")/../.."

[[ ${1:-lowest} == lowest ]] || { echo "usage: checks/run minimum-versions [lowest]" >&2 && exit 2; }
if (($#)); then
    PATH=$(checks/tools/install-crate.sh cargo-hack):$(checks/tools/install-crate.sh cargo-minimal-versions):$PATH
fi
rust=$(checks/tools/cross-rust.sh oldest)
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/minimum-versions
export PATH=$rust/bin:$PATH CARGO_TARGET_DIR CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
promised=$(checks/tools/published.sh .rust_version)
[[ $(rustc --version) == "rustc $promised".* ]] || { echo "$rust is not Rust $promised." >&2 && exit 1; }

features=$(checks/tools/published.sh '.features | keys - ["default", "aws-lc-rs"] | .[]' | paste -sd ,)
without_aws_lc=(--no-default-features --features "$features")
mapfile -t packages < <(checks/tools/published.sh .name)

if (($# == 0)); then
    cargo check --quiet --locked "${packages[@]/#/--package=}" "${without_aws_lc[@]}"
    echo "$(rustc --version) accepts ${packages[*]}."
    exit
fi

# The tool edits the manifests and the lock file while it runs.
checks/tools/copy-checkout.sh "$CARGO_TARGET_DIR/checkout"
# At the root, Cargo would miss the unpublished crates among its default members.
cd "$CARGO_TARGET_DIR/checkout/crates/frodo"
# Unpublished crates would raise versions and add features that a user does not get.
lowest() {
    cargo minimal-versions "$@" --direct --workspace --no-private --quiet
}
lowest build "${without_aws_lc[@]}" --ignore-unknown-features
lowest build --all-features
echo "$(rustc --version) builds ${packages[*]} on the lowest direct dependencies."
