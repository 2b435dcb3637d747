#!/usr/bin/env bash
# Builds the checks at an optimisation level (3, s, or 0 for a debug build) and prints the path.
set -euo pipefail
cd "$(dirname "$0")/.."

level=${1:?usage: build-checks.sh LEVEL}
directory=$(realpath -m "${CARGO_TARGET_DIR:-target}/checks/opt-$level")
if [[ $level == 0 ]]; then
    CARGO_PROFILE_DEV_DEBUG=false cargo build --quiet -p frodo-checks --target-dir "$directory"
    echo "$directory/debug/frodo-checks"
else
    # Line tables let Valgrind name the place of a leak.
    CARGO_PROFILE_RELEASE_DEBUG=line-tables-only CARGO_PROFILE_RELEASE_OPT_LEVEL=$level \
        cargo build --quiet --release -p frodo-checks --target-dir "$directory"
    echo "$directory/release/frodo-checks"
fi
