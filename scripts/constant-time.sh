#!/usr/bin/env bash
# Looks for branches, indices and divisions that depend on a secret, at each optimisation level
# given (3 and s by default). Without --all, the slowest sets run only one exchange.
# Usage: constant-time.sh [--all] [LEVEL...]
# Needs x86-64 Linux with AVX2, Valgrind, binutils and Python.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
    echo "opt-level $level: $1" >&2
    exit 1
}

scan_for_divisions() {
    local found unexpected
    found=$(scripts/divisions.sh "$program")
    [[ $(grep -c '::planted_.*division$' <<<"$found") == 2 ]] || fail "a planted division was missed"
    unexpected=$(grep -vxEf <(grep '^[^#]' checks/public-divisions.txt) <<<"$found") || true
    [[ -z $unexpected ]] || fail "these functions divide:"$'\n'"$unexpected"
}

catch_planted_leaks() {
    local log=$program.planted.log planted
    planted=$(valgrind --log-file="$log" "$program" planted-leaks)
    grep -q "ERROR SUMMARY: $planted errors from 2 contexts" "$log" ||
        fail "Valgrind did not report exactly the $planted planted leaks: see $log"
}

check() {
    valgrind --quiet --error-exitcode=1 "$program" "$taint" | sed "s/^/opt-level $level: /" ||
        fail "the taint run failed"
    catch_planted_leaks
    scan_for_divisions
    # Valgrind hides VAES and AVX-512, so their kernels are traced if this CPU has them.
    scripts/trace.sh compare native "$program" traces || fail "the traces show a leak"
    echo "opt-level $level: only the planted leaks and the listed divisions were found"
}

taint=quick-taint
if [[ ${1:-} == --all ]]; then
    taint=taint
    shift
fi
(($#)) || set -- 3 s
runs=()
for level; do
    program=$(scripts/build-checks.sh "$level")
    check &
    runs+=($!)
done

status=0
for run in "${runs[@]}"; do
    wait "$run" || status=1
done
exit "$status"
