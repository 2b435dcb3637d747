#!/usr/bin/env bash
# Runs examples/open_sealed.py on what the crates seal. Needs Python 3.11 with venv.
# Arguments replace `--workspace`, which is there to reuse what `cargo test --workspace` built.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$(realpath "$(checks/tools/python-tools.sh)")
PATH=$tools:$PATH cargo test "${@:---workspace}" --test stored -- --ignored python::
