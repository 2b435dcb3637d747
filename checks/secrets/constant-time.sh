#!/usr/bin/env bash
# No branch, index or division depends on a secret, on x86-64.
# Run it with --all, and with --oldest, after you change code that touches a secret.
#
# Usage: checks/run constant-time [--all] [--oldest] [LEVEL...]
# It runs at each optimisation level given, by default 3 and s.
#   --all     runs everything on the slowest sets too, which otherwise run one exchange
#   --oldest  uses the oldest compiler that the crates support, and needs micromamba
# Needs x86-64 Debian 12 with AVX2 and AES-NI, and Valgrind. Installs what Bochs needs.
set -euo pipefail
cd "$(dirname "$0")/../.."

fail() {
    echo "opt-level $level: $1" >&2
    exit 1
}

scan_for_divisions() {
    local found unexpected
    found=$(checks/tools/divisions.sh "$program" && checks/tools/divisions.sh "$encodings")
    [[ $(grep -c '::planted_.*division$' <<<"$found") == 2 ]] || fail "a planted division was missed"
    unexpected=$(grep -vxEf <(grep '^[^#]' checks/secrets/public-divisions.txt) <<<"$found") || (($? == 1)) ||
        fail "checks/secrets/public-divisions.txt has a bad pattern"
    [[ -z $unexpected ]] || fail "these functions divide:"$'\n'"$unexpected"
}

# Takes a program, and options for Valgrind.
run_tainted() {
    local log=$1.planted.log planted
    valgrind --quiet --error-exitcode=1 "${@:2}" "$1" "$taint" | sed "s/^/opt-level $level: /" ||
        fail "the taint run failed"
    planted=$(valgrind --log-file="$log" "${@:2}" "$1" planted-leaks)
    grep -q "ERROR SUMMARY: $planted errors from 2 contexts" "$log" ||
        fail "Valgrind did not report exactly the $planted planted leaks: see $log"
}

check() {
    run_tainted "$program"
    run_tainted "$encodings" --suppressions=checks/secrets/encodings.supp
    scan_for_divisions
    # Valgrind hides VAES and AVX-512, so their kernels are traced.
    checks/tools/trace.sh compare bochs "$traces" || fail "the traces show a leak"
    echo "opt-level $level, $(rustc --version): only the planted leaks and the listed divisions were found"
}

taint=quick-taint
while [[ ${1:-} == --* ]]; do
    case $1 in
    --all) taint=taint ;;
    --oldest)
        PATH=$(checks/tools/cross-rust.sh oldest)/bin:$PATH
        export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/oldest
        ;;
    *) echo "usage: checks/run constant-time [--all] [--oldest] [LEVEL...]" >&2 && exit 2 ;;
    esac
    shift
done
(($#)) || set -- 3 s
runs=()
for level; do
    program=$(checks/tools/build-checks.sh "$level")
    encodings=$(checks/tools/build-checks.sh "$level" frodo-encodings)
    traces=$(checks/tools/build-checks.sh "$level" frodo-traces)
    check &
    runs+=($!)
done

status=0
for run in "${runs[@]}"; do
    wait "$run" || status=1
done
exit "$status"
