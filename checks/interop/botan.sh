#!/usr/bin/env bash
# Runs every TLS group that Botan has too, with rustls as client and as server, on loopback.
# Arguments replace `--workspace`, which is there to reuse what `cargo test --workspace` built.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo test "${@:---workspace}" --test stacks -- --ignored --nocapture botan::
