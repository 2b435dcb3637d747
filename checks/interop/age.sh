#!/usr/bin/env bash
# Runs age-plugin-frodo and examples/backup.rs with two versions of the real age, which it installs in
# $FRODO_TOOLS. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

# `--workspace` reuses what `cargo test --workspace` built.
cargo build --profile test --workspace --example backup
examples=$(realpath "${CARGO_TARGET_DIR:-target}")/debug/examples
run() {
    age=$(checks/tools/install-age.sh "$1")
    PATH=$age:$examples:$PATH cargo test --workspace --test plugin -- --ignored "${@:2}"
}
run 1.3.1 real_age:: --skip backup::
run 1.4.0 real_age::
