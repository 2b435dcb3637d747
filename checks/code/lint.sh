#!/usr/bin/env bash
# The formatters and linters of Rust, shell, Python and the workflow find nothing.
# Run it after any change.
#
# Usage: checks/run lint [PART...]
# Without a part, it runs all:
#   sources    rustfmt, shellcheck, ruff, mypy and actionlint. Needs Debian and micromamba.
#   workspace  clippy on the workspace. Needs CMake and libclang.
#   outside    clippy on the packages outside it. Those that need a build of their own are linted by its check.
set -euo pipefail
cd "$(dirname "$0")/../.."
output=$(realpath -m "${CARGO_TARGET_DIR:-target}")

sources() {
    local folder tools files
    for folder in . benches/{aarch64,wasm} checks/{machines,secrets/user} examples/firmware fuzz; do
        cargo fmt --manifest-path "$folder/Cargo.toml" --all --check
    done

    checks/tools/install-packages.sh shellcheck
    shellcheck --external-sources .ci/run checks/run {benches,checks/*}/*.sh
    tools=$(checks/tools/install-conda.sh actionlint)
    "$tools/actionlint" .github/workflows/*.yml

    tools=$(checks/tools/python-tools.sh)
    mapfile -t files < <(find . -name target -prune -o -name '*.py' -print)
    "$tools/ruff" format --no-cache --line-length 100 --check "${files[@]}"
    "$tools/ruff" check --no-cache "${files[@]}"
    "$tools/mypy" --strict --cache-dir /dev/null "${files[@]}"
}

clippy() {
    cargo clippy --quiet "$@" -- -D warnings
}

workspace() {
    # The test profile lets clippy and the tests share one build of the C libraries.
    clippy --profile test --all-targets --workspace --all-features
    # With both libraries aws-lc-rs wins, so the line above misses the code for ring and RustCrypto.
    clippy --profile test --all-targets -p frodo
    clippy --profile test --all-targets -p rustls-pq --no-default-features --features ring
}

outside() {
    # Nothing is linked, so any file will do for libFuzzer, and its C++ is not compiled.
    CUSTOM_LIBFUZZER_PATH=$PWD/Cargo.toml clippy --manifest-path fuzz/Cargo.toml --locked --profile brief \
        --target-dir "$output/fuzz/lint"
    for features in auto-traits auto-traits,frodo/alloc; do
        clippy --manifest-path checks/machines/Cargo.toml --features $features --all-targets \
            --target-dir "$output/other-machines"
    done
    clippy --manifest-path benches/wasm/Cargo.toml --target-dir "$output/other-machines"
}

(($#)) || set -- sources workspace outside
for part; do
    [[ $part =~ ^(sources|workspace|outside)$ ]] || { echo "choose from: sources workspace outside" >&2 && exit 2; }
    echo "== lint: $part"
    $part
done
