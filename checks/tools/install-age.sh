#!/usr/bin/env bash
# Usage: install-age.sh VERSION
# Prints the folder of age's commands, which it builds in $FRODO_TOOLS if need be. Needs micromamba.
set -euo pipefail

tools=$(realpath -m "${FRODO_TOOLS:-$HOME/.cache/frodo-tools}")
export GOBIN=$tools/age-$1/bin GOCACHE=$tools/go-cache GOPATH=$tools/go-path
export CGO_ENABLED=0 GOTOOLCHAIN=local GOFLAGS=-modcacherw
[[ -x $GOBIN/age ]] || "$("$(dirname "$0")/install-conda.sh" go)/go" install "filippo.io/age/cmd/...@v$1"
echo "$GOBIN"
