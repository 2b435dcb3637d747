#!/usr/bin/env bash
# Reports how many lines the fuzzers' seeds reach, in each group of fuzz/coverage.txt.
# Run it after you change a fuzz target or its seeds.
#
# The rows count whole files, without their dependencies, so they include lines that read no input. The VAES
# and AVX-512 kernels are reached only on a CPU that has them.
# It leaves the annotated sources in fuzz/coverage. Needs a C++ compiler and micromamba.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
output=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")/fuzz/coverage
host=$(rustc --print host-tuple)
llvm=$("$root/checks/tools/install-conda.sh" llvm)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$root/fuzz"

# Naming the target keeps the flags away from build scripts.
RUSTFLAGS="--cfg fuzzing -Cinstrument-coverage" cargo build --quiet --locked --profile brief \
    --target "$host" --target-dir "$output"

programs=()
for target in $(basename -s .rs fuzz_targets/*); do
    programs+=(--object "$output/$host/brief/$target")
    # Given files and no folder, libFuzzer runs each once.
    find "corpus/$target" -name 'seed-*' -print0 |
        LLVM_PROFILE_FILE=$scratch/%p.profraw xargs -0 -r "${programs[-1]}" 2>"$scratch/log" ||
        { tail -n 80 "$scratch/log" >&2 && exit 1; }
done
"$llvm/llvm-profdata" merge --sparse "$scratch"/*.profraw -o "$scratch/profile"

cov() {
    "$llvm/llvm-cov" "$1" --instr-profile "$scratch/profile" "${programs[@]}" "${@:2}"
}

rm -rf coverage
cov show --show-instantiations=false --output-dir coverage --sources "$root/crates"

cd "$root/crates"
echo "| Code | Lines | Reached | Share |"
echo "|---|--:|--:|--:|"
grep -v '^#' ../fuzz/coverage.txt | while IFS=: read -r group paths; do
    read -ra paths <<<"$paths"
    # llvm-cov would pass over a file that has moved.
    ls "${paths[@]}" >/dev/null
    # `llvm-cov report` would count only the best instance of each generic function.
    cov export --format lcov --sources "${paths[@]}" | awk -F , -v group="$group" '
        /^DA:/ { lines++; reached += $2 > 0 }
        END { printf "| %s | %d | %d | %.1f%% |\n", group, lines, reached, 100 * reached / lines }'
done
