#!/usr/bin/env bash
# Secrets are wiped, left nowhere and never printed, and each call fits its stack.
# Run it, also with `debug`, after you change a buffer or a kernel.
#
# Usage: checks/run memory [BUILD]
#   release  every set and a user's program. This is the default.
#   readme   that program, in the debug profile that the README advises
#   debug    that program, and the stack use and the leftovers of every set
#   size     the leftovers of every set, optimised for size
#   aws-lc   the wiping and the leftovers of the hybrids and HPKE, with the feature aws-lc-rs
#   TARGET   the leftovers of every set on another Linux target, whose linker and runner Cargo must know
set -euo pipefail
cd "$(dirname "$0")/../.."

directory=$(realpath -m "${CARGO_TARGET_DIR:-target}")

every_set() {
    local program check
    program=$(checks/tools/build-checks.sh "$1")
    for check in "${@:2}"; do
        "$program" "$check"
    done
}

# Cargo reads the program's own configuration only from inside its folder.
users_program() (
    cd checks/secrets/user
    # Debug information changes no frame, and takes time.
    export CARGO_PROFILE_DEV_DEBUG=false
    echo "A user's program, in the $1 profile:"
    local options=(--quiet --locked --profile "$1" --target-dir "$directory/checks/secrets/user")
    cargo run "${options[@]}"
    # It is outside the workspace, so nothing else lints it.
    cargo clippy "${options[@]}" --no-deps -- -D warnings
)

case ${1:-release} in
release)
    every_set 3 stack scratch wiping leftovers
    users_program release
    ;;
readme) users_program readme ;;
debug)
    users_program dev
    every_set 0 stack leftovers
    ;;
size) every_set s leftovers ;;
aws-lc)
    for check in wiping leftovers; do
        cargo run --quiet --release -p frodo-checks --features aws-lc-rs -- $check X25519 P384 HPKE
    done
    ;;
*-linux-*) cargo run --quiet --release -p frodo-checks --target "$1" -- leftovers ;;
*) echo "usage: checks/run memory [release|readme|debug|size|aws-lc|TARGET]" >&2 && exit 2 ;;
esac
