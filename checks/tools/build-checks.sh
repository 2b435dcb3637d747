#!/usr/bin/env bash
# Usage: build-checks.sh LEVEL [PROGRAM]
# Builds a program of checks/, by default frodo-checks, at an optimisation level (3, s, or 0 for a
# debug build) and prints its path.
set -euo pipefail
cd "$(dirname "$0")/../.."

level=${1:?usage: build-checks.sh LEVEL [PROGRAM]} program=${2:-frodo-checks}
directory=$(realpath -m "${CARGO_TARGET_DIR:-target}/checks/opt-$level")
options=(--quiet --package frodo-checks --bin "$program" --target-dir "$directory")
# Bochs has no dynamic loader.
[[ $program != frodo-traces ]] || options+=(-- -Ctarget-feature=+crt-static -Crelocation-model=static)
if [[ $level == 0 ]]; then
    CARGO_PROFILE_DEV_DEBUG=false cargo rustc "${options[@]}"
    echo "$directory/debug/$program"
else
    # Line tables let Valgrind name the place of a leak.
    CARGO_PROFILE_RELEASE_DEBUG=line-tables-only CARGO_PROFILE_RELEASE_OPT_LEVEL=$level \
        cargo rustc --release "${options[@]}"
    echo "$directory/release/$program"
fi
