# shellcheck shell=bash
# What .ci/run and release-check.sh share. They source it from the root of the checkout.

export FRODO_TOOLS=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}
export CARGO_TARGET_DIR=$FRODO_TOOLS/target CARGO_INCREMENTAL=0

logs=$(mktemp -d)
trap 'rm -r "$logs"' EXIT

# Installs what the steps need, and moves into a copy of the checkout. Cargo judges freshness by file
# times, which a clone resets. In the copy only changed files are new.
prepare() {
    checks/tools/install-packages.sh binutils cmake g++ git libclang-dev make python3 rsync shellcheck \
        valgrind xz-utils
    mkdir -p "$FRODO_TOOLS"
    rsync -rlp --checksum --delete --exclude .git --exclude target ./ "$FRODO_TOOLS/checkout/"
    cd "$FRODO_TOOLS/checkout" || exit
    step cargo fetch --locked
}

# Prints a command's output once it ends. A failure does not stop the rest, so one run shows all.
step() {
    local log=$logs/$BASHPID verdict=passed TIMEFORMAT='%0R s (CPU: %0U s user, %0S s system)'
    { time "$@" >"$log" 2>&1; } 2>"$log.time" || { verdict=FAILED && echo "$*" >>"$logs/failed"; }
    printf '\n== %s: %s in %s, at %d s\n%s\n' "$*" $verdict "$(<"$log.time")" "$SECONDS" "$(<"$log")"
}

# Runs two functions at once, because each has long stretches on one core.
side_by_side() {
    "$1" &
    local first=$!
    "$2"
    wait $first
}

conclude() {
    printf '\n== Done in %d s\n' "$SECONDS"
    [ ! -e "$logs/failed" ] || { echo "These failed:" && cat "$logs/failed" && exit 1; }
}
