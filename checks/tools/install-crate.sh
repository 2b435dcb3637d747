#!/usr/bin/env bash
# Usage: install-crate.sh NAME
# Prints the folder with a subcommand of Cargo, which it builds in $FRODO_TOOLS if need be.
set -euo pipefail

declare -A versions=([cargo-fuzz]=0.13.2 [cargo-hack]=0.6.46 [cargo-minimal-versions]=0.1.38 [cargo-mutants]=27.1.0)
version=${versions[$1]}
folder=$(realpath -m "${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/$1-$version")
# Both lanes of a suite may be here.
exec 9<"$0"
flock 9
[[ -x $folder/bin/$1 ]] ||
    CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --debug --locked --root "$folder" "$1@$version"
echo "$folder/bin"
