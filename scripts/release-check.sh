#!/usr/bin/env bash
# The checks that take too long for every change. Run it beside .ci/run before a release.
# Needs x86-64 Debian, Rust and micromamba, and installs whatever else it lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/steps.sh

tests() {
    step cargo test --workspace --test load -- --ignored
    step cargo test --workspace --features frodo-benches/frodo-peers --test differential
    step scripts/features.sh
    step scripts/package.sh
    step scripts/dependencies.sh
}

checks() {
    step scripts/constant-time.sh --all
    step scripts/memory.sh debug
    step scripts/aarch64.sh every-set
    step scripts/other-machines.sh s390x i686 wasm32
    step scripts/fuzz.sh 60
}

prepare
side_by_side tests checks
# Alone, because it edits Cargo.lock.
step scripts/rustls-versions.sh
# Alone, because it takes a slow test for one that hangs.
step scripts/mutants.sh
conclude
