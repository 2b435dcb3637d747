#!/usr/bin/env bash
# Fuzzing finds no panic, memory error or disagreement between backends.
# Run it for 300 seconds after you change a parser, a protocol or a kernel.
#
# Usage: checks/run fuzz SECONDS [TARGET...]
#        checks/run fuzz --seeds [TARGET...]
# Runs the fuzz targets named, or else all, for SECONDS of CPU time each under AddressSanitizer.
# --seeds replaces the committed seeds with the fewest inputs that reach all that the corpus reaches.
# Needs Linux and a C++ compiler. A failing input is left in fuzz/artifacts.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
output=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")/fuzz
host=$(rustc --print host-tuple)
programs=$output/$host/release
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$root/fuzz"

choose_targets() {
    targets=("$@")
    (($#)) || mapfile -t targets < <(basename -s .rs fuzz_targets/*)
}

build() {
    local target tool
    tool=$("$root/checks/tools/install-crate.sh" cargo-fuzz)
    for target in "${targets[@]}"; do
        # Sanitizers are unstable, but the stable toolchain ships their runtimes. Tracing
        # comparisons would slow the arithmetic, and valid messages already hold every constant.
        PATH=$tool:$PATH RUSTC_BOOTSTRAP=1 cargo fuzz build --target "$host" \
            --target-dir "$output" --no-trace-compares --codegen-units 4 "$target"
    done
    export ASAN_OPTIONS=detect_odr_violation=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}
}

# Writes to FILE once process PID has used SECONDS of CPU time. libFuzzer's own limit is on the wall
# clock, so a busy machine would shorten the run.
stop_after() {
    local pid=$1 ticks=$(($2 * $(getconf CLK_TCK))) file=$3 stat
    while read -ra stat 2>/dev/null <"/proc/$pid/stat"; do
        # Fields 14 and 15 are the user and system times. Leak checks run in children, and do not count.
        if ((stat[13] + stat[14] >= ticks)); then
            echo stop >"$file"
            return
        fi
        sleep 1
    done
}

# Runs a command with its messages in a log, of which a failure shows the end.
logged() {
    "${@:2}" 2>"$1" || { tail -n 80 "$1" >&2 && exit 1; }
}

fuzz_for() (
    local seconds=$1 target=$2 pid=$BASHPID
    local stop=$scratch/$target.stop
    stop_after "$pid" "$seconds" "$stop" &
    # 259 bytes are a case, a message, a seed and 64 edits.
    exec "$programs/$target" "corpus/$target" -artifact_prefix="$PWD/artifacts/$target/" \
        -stop_file="$stop" -max_len=259 -len_control=0 -entropic_scale_per_exec_time=1
)

fuzz() {
    local seconds=$1 target TIMEFORMAT='CPU: %0U s user, %0S s system'
    for target in "${targets[@]}"; do
        mkdir -p "corpus/$target" "artifacts/$target"
        time logged "$output/$target.log" fuzz_for "$seconds" "$target"
        echo "$target: $(grep -w DONE "$output/$target.log")"
    done
}

renew_seeds() {
    local target input
    for target in "${targets[@]}"; do
        mkdir "$scratch/$target"
        # Without counters, an input counts only for the branches that it takes, not for how often.
        logged "$output/$target.log" "$programs/$target" -set_cover_merge=1 -use_counters=0 \
            "$scratch/$target" "corpus/$target"
        rm -f "corpus/$target"/seed-*
        for input in "$scratch/$target"/*; do
            mv "$input" "corpus/$target/seed-$(basename "$input" | cut -c -8)"
        done
    done
}

case ${1:-} in
--seeds)
    choose_targets "${@:2}"
    build
    renew_seeds
    ;;
*)
    if [[ ! ${1:-} =~ ^[1-9][0-9]*$ ]]; then
        echo "usage: checks/run fuzz SECONDS [TARGET...], or --seeds [TARGET...]" >&2
        exit 2
    fi
    choose_targets "${@:2}"
    build
    fuzz "$1"
    ;;
esac
