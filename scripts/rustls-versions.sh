#!/usr/bin/env bash
# Runs rustls-pq's integration tests on the oldest supported rustls and on the newest 0.23.
# Arguments replace `--workspace`, which is there to reuse what `cargo test --workspace` built.
# Cargo.lock is changed meanwhile, so run no other cargo command beside this one.
set -euo pipefail
cd "$(dirname "$0")/.."

selection=("${@:---workspace}")
oldest=$(sed -n 's/^rustls = { version = "\([0-9.]*\)".*/\1/p' Cargo.toml)

saved=$(mktemp)
cp -p Cargo.lock "$saved"
trap 'cp -p "$saved" Cargo.lock; rm "$saved"' EXIT

test_after_update() {
    cp "$saved" Cargo.lock
    cargo update --quiet rustls "$@"
    echo "Testing on $(cargo pkgid rustls | sed 's/.*#//')"
    cargo test --quiet "${selection[@]}" --test groups --test pake
}

test_after_update --precise "${oldest:?Cargo.toml names no rustls version}"
test_after_update
