#!/usr/bin/env bash
# Prints the folder with Python, its linter, its type checker and the libraries that our scripts
# import, which it installs if need be. Needs Python 3.11 with venv.
set -euo pipefail

tools=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/python
packages=(ruff==0.17.8 mypy==2.5.0 bitwuzla==0.10.0 numpy==2.4.6 cryptography==51.0.1)
# Both lanes of a suite may be here.
exec 9<"$0"
flock 9
if [[ ! -x $tools/bin/pip ]]; then
    "$(dirname "$0")/install-packages.sh" python3-venv
    /usr/bin/python3 -m venv "$tools"
fi
"$tools/bin/pip" install --quiet --disable-pip-version-check "${packages[@]}" >&2
echo "$tools/bin"
