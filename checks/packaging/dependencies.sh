#!/usr/bin/env bash
# Every dependency has a permissive licence and a known source.
# Run it after you change a dependency.
#
# Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$(checks/tools/install-conda.sh cargo-deny)
for workspace in . benches/wasm checks/machines examples/firmware fuzz; do
    "$tools/cargo-deny" --manifest-path "$workspace/Cargo.toml" --workspace \
        check --config checks/packaging/deny.toml licenses sources
done
