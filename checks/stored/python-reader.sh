#!/usr/bin/env bash
# The reader in Python, written from docs/formats.md, opens what the crates seal.
# Run it after you change a hybrid, HPKE or a PEM file.
#
# Needs Python 3.11 with venv.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$(realpath "$(checks/tools/python-tools.sh)")
# `--workspace` reuses what `cargo test --workspace` built.
PATH=$tools:$PATH cargo test --workspace --test stored -- --ignored python::
