#!/usr/bin/env bash
# Checks the licence and the source of every dependency against deny.toml.
# Needs cargo-deny, or micromamba to install it.
set -euo pipefail

version=0.19.0
deny=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/cargo-deny-$version
cd "$(dirname "$0")/../.."

export PATH=$deny/bin:$PATH
if ! command -v cargo-deny >/dev/null; then
    micromamba create -qy -p "$deny" -c conda-forge "cargo-deny=$version"
fi

for workspace in . checks/machines examples/firmware fuzz; do
    cargo-deny --manifest-path "$workspace/Cargo.toml" --workspace \
        check --config checks/packaging/deny.toml licenses sources
done
