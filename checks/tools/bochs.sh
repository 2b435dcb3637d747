#!/usr/bin/env bash
# Usage: bochs.sh [--regions FILE] CPU PROGRAM ARGUMENT...
# Runs a static x86-64 program on a CPU that Bochs emulates, as checks/tools/bochs/machine.py describes.
# Needs x86-64 Debian 12. Installs missing packages, through sudo unless run as root.
set -euo pipefail
tools=$(dirname "$0")
bochs=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/bochs

"$tools/install-packages.sh" binutils python3
# Two optimisation levels may be traced at once, and only one may unpack.
flock "$0" "$tools/install-packages.sh" --unpack "$bochs" bochs bochs-term bochsbios vgabios
exec "$tools/bochs/machine.py" "$bochs" "$@"
