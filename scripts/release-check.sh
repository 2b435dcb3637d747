#!/usr/bin/env bash
# The checks that take too long for every change. Run it beside .ci/run before a release.
# Needs x86-64 Debian, Rust and micromamba, and installs whatever else it lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/steps.sh

tests() {
    # The longest step, on one core. It is here so that the two lanes take about as long.
    step scripts/aarch64.sh every-set
    step cargo test --workspace --test load -- --ignored
    step cargo test --workspace --features frodo-benches/frodo-peers,frodo-benches/wolfssl \
        --test differential
    step scripts/features.sh
    step scripts/package.sh
    step scripts/first-builds.sh
    step scripts/dependencies.sh
    step scripts/minimum-versions.sh lowest
}

checks() {
    step scripts/constant-time.sh --all
    step scripts/constant-time.sh --oldest 3
    step scripts/memory.sh debug
    step scripts/memory.sh size
    step scripts/memory.sh aws-lc
    step scripts/aarch64.sh --oldest taint traces
    step scripts/cortex-m4.sh clearing
    step scripts/other-machines.sh skylake-x ice-lake s390x i686 wasm32
    step scripts/fuzz.sh 60
    step scripts/proofs.sh
}

# Takes 0 or 1. Each half of the faults has its own copy of the source, and its own build.
mutants() {
    step env CARGO_TARGET_DIR="$CARGO_TARGET_DIR/half-$1" \
        scripts/mutants.sh -- --shard "$1/2" --sharding round-robin
}

prepare
# Apart from the rest, because they take a slow test for one that hangs.
mutants 0 &
mutants 1
wait
side_by_side tests checks
# Alone, because it edits Cargo.lock.
step scripts/rustls-versions.sh
conclude
