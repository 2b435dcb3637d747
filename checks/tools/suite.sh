# shellcheck shell=bash
# How checks/run runs many checks and reports on them. It is sourced from the root of the checkout.

# Takes the name of a function that lists steps.
run_suite() {
    export FRODO_TOOLS=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}
    export CARGO_TARGET_DIR=$FRODO_TOOLS/target CARGO_INCREMENTAL=0
    logs=$(mktemp -d)
    trap 'rm -r "$logs"' EXIT

    checks/tools/install-packages.sh binutils cmake g++ git jq libclang-dev make python3 rsync valgrind xz-utils
    # Cargo judges freshness by file times, which a clone resets. In this copy only changed files are new.
    checks/tools/copy-checkout.sh "$FRODO_TOOLS/checkout"
    cd "$FRODO_TOOLS/checkout" || exit
    cargo fetch --quiet --locked

    "$1"
    printf '\n== Done in %d s\n' "$SECONDS"
    [[ ! -e $logs/failed ]] || { echo "These failed:" && cat "$logs/failed" && exit 1; }
}

# Runs a check, and prints its output once it ends. A failure does not stop the rest, so one run shows all.
step() {
    local log=$logs/$BASHPID verdict=passed TIMEFORMAT='%0R s (CPU: %0U s user, %0S s system)'
    { time checks/run "$@" >"$log" 2>&1; } 2>"$log.time" ||
        { verdict=FAILED && echo "checks/run $*" >>"$logs/failed"; }
    printf '\n== %s: %s in %s, at %d s\n%s\n' "$*" $verdict "$(<"$log.time")" "$SECONDS" "$(<"$log")"
}

side_by_side() {
    $1 &
    local first=$!
    # In a shell of its own, or a step would be charged the CPU time of the first when that ends.
    ($2)
    wait $first
}
