#!/usr/bin/env bash
# Formats, lints and type-checks the Python scripts. Needs Python 3.11 with venv.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$(checks/tools/python-tools.sh)
mapfile -t files < <(find . -name target -prune -o -name '*.py' -print)
"$tools/ruff" format --no-cache --line-length 100 --check "${files[@]}"
"$tools/ruff" check --no-cache "${files[@]}"
"$tools/mypy" --strict --cache-dir /dev/null "${files[@]}"
