#!/usr/bin/env bash
# The kernels, known answers, wiping and constant time hold on emulated aarch64.
# Run it, and then its step `every-set`, after you change a NEON kernel.
#
# Usage: checks/run aarch64 [--oldest] [STEP...]
# Without a step, it runs all but the last:
#   tests        each kernel against its portable twin, and every scheme's known answers, on each mix
#                of CPU features
#   lint         clippy on the code that only this target compiles
#   leftovers    no call leaves a secret on the stack, for a set of each kind
#   taint        Valgrind's check of constant time, on sets that reach every kernel that it can run
#   traces       for the SHA-3 kernels, the same branches and addresses for different secrets
#   every-set    leftovers and taint on all the sets, and clippy on each feature alone
# --oldest uses the oldest compiler that the crates support.
# Needs x86-64 Debian 12 and micromamba. Installs missing packages, through sudo unless run as root.
set -euo pipefail
cd "$(dirname "$0")/../.."
if [[ ${1:-} == --oldest ]]; then
    toolchain=oldest
    shift
fi
source checks/tools/aarch64-tools.sh

tests() {
    local crates=(--package=frodo{,-lattice-core,-newhope,-rlwe,-pake,-ake}
        --features={frodo,frodo-{newhope,rlwe,pake,ake}}/research)
    # The core's arithmetic, and the known answers among the schemes' tests.
    local names=({backend,hardening,hash,matrix,ring16,ring32,sample}::
        first_record known_answers_ models_bytes accumulate check_values)
    cargo test --quiet "${crates[@]}" --lib --tests -- "${names[@]}"
}

lint() {
    cargo clippy --quiet --package frodo-lattice-core --all-targets --all-features -- -D warnings
    cargo clippy --quiet --manifest-path benches/aarch64/Cargo.toml --no-deps -- -D warnings
}

each_feature() {
    for feature in matrix ring16 ring32 sample; do
        cargo clippy --quiet --package frodo-lattice-core --no-default-features \
            --features "neon,$feature" -- -D warnings
    done
}

build_checks() {
    cargo build --quiet --release --package frodo-checks --bin "${1:-frodo-checks}"
}

# Takes one option for Valgrind, then the program's arguments. The CPU is the best that Valgrind knows.
memcheck() {
    local valgrind
    valgrind=$(checks/tools/unpack-debian-13.sh valgrind arm64)/usr/libexec/valgrind
    VALGRIND_LIB=$valgrind VALGRIND_LAUNCHER=valgrind.bin qemu-aarch64 -cpu neoverse-n1 \
        "$valgrind/memcheck-arm64-linux" --vgdb=no --read-inline-info=no --num-callers=40 \
        --error-exitcode=1 --suppressions=checks/secrets/static-glibc.supp "$1" "$programs/frodo-checks" "${@:2}"
}

taint_sets() {
    build_checks
    memcheck --quiet taint "$@"
    local log=$programs/planted.log planted
    planted=$(memcheck --log-file="$log" planted-leaks NewHope-1024-CPA) || true
    grep -q "ERROR SUMMARY: $planted errors from 2 contexts" "$log" ||
        { echo "Valgrind did not report exactly the planted leaks: see $log" >&2 && exit 1; }
}

leftovers() {
    build_checks
    qemu-aarch64 -cpu max,sve=off "$programs/frodo-checks" leftovers "$@"
}

traces() {
    build_checks frodo-traces
    checks/tools/trace.sh compare qemu-aarch64 -cpu max,sve=off "$programs/frodo-traces"
}

(($#)) || set -- tests lint leftovers taint traces
for step; do
    echo "== aarch64: $step"
    case $step in
    tests | lint | traces) $step ;;
    leftovers) leftovers 640 Challenge NewHope- NewHope Cyclotomic821 PAK login ML-DSA ;;
    taint) taint_sets Challenge eFrodoKEM-640-SHAKE NewHope NewHope-1024-CPA Cyclotomic821-Gaussian RLWE-PAK ;;
    every-set)
        each_feature
        leftovers
        taint_sets
        ;;
    *) echo "choose from: tests lint leftovers taint traces every-set" >&2 && exit 2 ;;
    esac
done
