#!/usr/bin/env bash
# Prints the folder of Go's commands, which it installs in $FRODO_TOOLS if need be. Needs micromamba.
set -euo pipefail

version=1.26.3
go=$(realpath -m "${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/go-$version")
[[ -x $go/bin/go ]] || micromamba create -qy -p "$go" -c conda-forge "go-nocgo=$version" >&2
echo "$go/bin"
