#!/usr/bin/env bash
# Usage: copy-checkout.sh FOLDER
# Makes FOLDER a copy of the checkout. Only changed files get a new time, so Cargo's earlier work stays fresh.
set -euo pipefail
tools=$(dirname "$0")

command -v rsync >/dev/null || "$tools/install-packages.sh" rsync
mkdir -p "$1"
rsync -rlp --checksum --delete --exclude .git --exclude target "$tools/../../" "$1/"
