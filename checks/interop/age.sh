#!/usr/bin/env bash
# The age plugin and examples/backup.rs work with age 1.3 and 1.4.
# Run it after you change the plugin or its library.
#
# Needs micromamba.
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
