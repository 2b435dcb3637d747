#!/usr/bin/env bash
# Checks stack use, wiping, leftover secrets, Debug output and heap use.
#   memory.sh          every set in a release build, and a user's program in both default profiles
#   memory.sh debug    the stack use and the leftovers of every set in a debug build, slowly
#   memory.sh TARGET   the leftovers of every set on another Linux target. Cargo's linker and runner
#                      for that target must be set.
set -euo pipefail
cd "$(dirname "$0")/.."

directory=$(realpath -m "${CARGO_TARGET_DIR:-target}")

every_set() {
    local program check
    program=$(scripts/build-checks.sh "$1")
    for check in "${@:2}"; do
        "$program" "$check"
    done
}

# Cargo reads the program's own configuration only from inside its folder.
users_program() (
    cd checks/user
    # Debug information changes no frame, and takes time.
    export CARGO_PROFILE_DEV_DEBUG=false
    for profile in release dev; do
        echo "A user's program, in the $profile profile:"
        cargo run --quiet --locked --profile $profile --target-dir "$directory/checks/user"
    done
    # It is outside the workspace, so nothing else lints it.
    cargo clippy --quiet --locked --no-deps --target-dir "$directory/checks/user" -- -D warnings
)

case ${1:-release} in
release)
    every_set 3 stack scratch wiping leftovers heap
    users_program
    ;;
debug) every_set 0 stack leftovers ;;
*-linux-*) cargo run --quiet --release -p frodo-checks --target "$1" -- leftovers ;;
*) echo "usage: memory.sh [release|debug|TARGET]" >&2 && exit 2 ;;
esac
