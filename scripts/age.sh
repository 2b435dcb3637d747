#!/usr/bin/env bash
# Runs age-plugin-frodo and examples/backup.rs with two versions of the real age, which it installs in
# $FRODO_TOOLS. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$(realpath -m "${FRODO_TOOLS:-$HOME/.cache/frodo-tools}")
older=1.3.1 newer=1.4.0
[[ -x $tools/age-$older/bin/age ]] ||
    micromamba create -qy -p "$tools/age-$older" -c conda-forge "age=$older"
[[ -x $tools/age-$newer/bin/age ]] ||
    CGO_ENABLED=0 GOTOOLCHAIN=local GOFLAGS=-modcacherw GOCACHE=$tools/go-cache GOPATH=$tools/go-path \
        GOBIN=$tools/age-$newer/bin "$(scripts/install-go.sh)/go" install "filippo.io/age/cmd/...@v$newer"

# `--workspace` reuses what `cargo test --workspace` built.
cargo build --profile test --workspace --example backup
examples=$(realpath "${CARGO_TARGET_DIR:-target}")/debug/examples
run() {
    PATH=$tools/age-$1/bin:$examples:$PATH cargo test --workspace --test plugin -- --ignored "${@:2}"
}
run $older real_age:: --skip backup::
run $newer real_age::
