#!/usr/bin/env bash
# Usage: published.sh FILTER
# Applies a filter of jq to Cargo's description of each published crate, and prints the distinct answers.
set -euo pipefail
cd "$(dirname "$0")/../.."

command -v jq >/dev/null || checks/tools/install-packages.sh jq
cargo metadata --no-deps --format-version 1 | jq -r ".packages[] | select(.publish == null) | $1" | sort -u
