#!/usr/bin/env bash
# Runs age-plugin-frodo under the real age, which it installs in $FRODO_TOOLS. Needs micromamba.
# Arguments replace `--workspace`, which is there to reuse what `cargo test --workspace` built.
set -euo pipefail
cd "$(dirname "$0")/.."

version=1.3.1
age=$(realpath -m "${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/age-$version")
[[ -x $age/bin/age ]] || micromamba create -qy -p "$age" -c conda-forge "age=$version"
PATH=$age/bin:$PATH cargo test "${@:---workspace}" --test plugin -- --ignored real_age::
