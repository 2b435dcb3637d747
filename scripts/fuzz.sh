#!/usr/bin/env bash
# Usage: fuzz.sh SECONDS [TARGET...]
# Runs the fuzz targets named, or else all, for SECONDS each under AddressSanitizer.
# Needs a C++ compiler. A failing input is left in fuzz/artifacts.
set -euo pipefail

seconds=${1:?usage: fuzz.sh SECONDS [TARGET...]}
shift
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "SECONDS must be a positive number" >&2
    exit 2
fi

version=0.13.2
cargo_fuzz=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/cargo-fuzz-$version
root=$(cd "$(dirname "$0")/.." && pwd)
output=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")/fuzz
cd "$root"

if [[ ! -x $cargo_fuzz/bin/cargo-fuzz ]]; then
    CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --debug --locked --root "$cargo_fuzz" \
        "cargo-fuzz@$version"
fi
# Sanitizers are unstable, but the stable toolchain ships their runtimes.
export PATH=$cargo_fuzz/bin:$PATH RUSTC_BOOTSTRAP=1

# Tracing comparisons would slow the arithmetic, and valid messages already hold every constant.
options=(--target-dir "$output" --no-trace-compares --codegen-units 4)
cargo fuzz build "${options[@]}"

targets=("$@")
(($#)) || mapfile -t targets < <(cargo fuzz list)
for target in "${targets[@]}"; do
    log=$output/$target.log
    if ! cargo fuzz run "${options[@]}" "$target" -- \
        -max_total_time="$seconds" -max_len=259 -len_control=0 -timeout=60 2>"$log"; then
        tail -n 80 "$log" >&2
        exit 1
    fi
    echo "$target: $(grep -w DONE "$log")"
done
