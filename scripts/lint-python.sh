#!/usr/bin/env bash
# Formats, lints and type-checks the Python scripts. Needs Python 3.11 with venv.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/python
if [[ ! -x $tools/bin/mypy ]]; then
    scripts/install-packages.sh python3-venv
    /usr/bin/python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet ruff==0.17.8 mypy==2.5.0
fi
mapfile -t files < <(find . -name target -prune -o -name '*.py' -print)
"$tools/bin/ruff" format --no-cache --line-length 100 --check "${files[@]}"
"$tools/bin/ruff" check --no-cache "${files[@]}"
"$tools/bin/mypy" --strict --cache-dir /dev/null "${files[@]}"
