#!/usr/bin/env bash
# Every TLS group that Botan has too works with it, as client and as server, on loopback.
# Run it after you change TLS.
#
# Usage: checks/run botan [--build]
# --build only builds Botan, which is done once. Needs Python, make, xz and a C++20 compiler.
set -euo pipefail
cd "$(dirname "$0")/../.."

[[ ${1:-} != --build ]] || exec checks/tools/build-botan.sh
# `--workspace` reuses what `cargo test --workspace` built.
cargo test --workspace --test stacks -- --ignored --nocapture botan::
