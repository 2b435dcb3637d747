#!/usr/bin/env bash
# Prints the folder of a Rust toolchain for other targets, which it installs if need be. It has the
# standard library for aarch64 and wasm32, and its source for the rest. Needs micromamba.
set -euo pipefail

version=1.94.0
rust=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/rust-$version
parts=(rust rust-src rust-std-{{x86_64,aarch64}-unknown-linux-gnu,wasm32-unknown-unknown})
# CI's two lanes may both be here, and neither may use half a toolchain.
exec 9<"$0"
flock 9
if [[ ! -x $rust/bin/cargo ]]; then
    micromamba create -qy -p "$rust" -c conda-forge --no-deps "${parts[@]/%/=$version}" >&2
fi
echo "$rust"
