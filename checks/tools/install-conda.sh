#!/usr/bin/env bash
# Usage: install-conda.sh NAME
# Prints the folder with a tool's commands, which it installs from conda-forge in $FRODO_TOOLS if need be.
set -euo pipefail

declare -A packages=([actionlint]=actionlint=1.7.12 [cargo-deny]=cargo-deny=0.19.0 [go]=go-nocgo=1.26.3
    [llvm]=llvm-tools=22.1.2)
package=${packages[$1]}
folder=$(realpath -m "${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/$1-${package#*=}")
# Both lanes of a suite may be here.
exec 9<"$0"
flock 9
[[ -d $folder/bin ]] || micromamba create -qy -p "$folder" -c conda-forge "$package" >&2
echo "$folder/bin"
