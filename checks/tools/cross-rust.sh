#!/usr/bin/env bash
# Usage: cross-rust.sh [oldest]
# Prints the folder of a Rust toolchain for other targets, which it installs if need be. It has the
# standard library for x86-64, aarch64 and wasm32, and its source for the rest. `oldest` gives the
# oldest compiler that the crates support, for x86-64 and aarch64 only. Needs micromamba.
set -euo pipefail

parts=(rust rust-std-{x86_64,aarch64}-unknown-linux-gnu)
case ${1:-} in
"") version=1.94.0 parts+=(rust-src rust-std-wasm32-unknown-unknown) ;;
oldest) version=$("$(dirname "$0")/published.sh" .rust_version).0 ;;
*) echo "usage: cross-rust.sh [oldest]" >&2 && exit 2 ;;
esac
rust=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/rust-$version
# Both lanes of a suite may be here, and neither may use half a toolchain.
exec 9<"$0"
flock 9
if [[ ! -d $rust/lib/rustlib/aarch64-unknown-linux-gnu ]]; then
    action=create
    [[ ! -d $rust/conda-meta ]] || action=install
    micromamba $action -qy -p "$rust" -c conda-forge --no-deps "${parts[@]/%/=$version}" >&2
fi
echo "$rust"
