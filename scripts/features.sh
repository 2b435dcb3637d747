#!/usr/bin/env bash
# Lints each published crate with no features and with each feature alone, which the workspace's
# unified features hide, and checks the documentation.
set -euo pipefail
cd "$(dirname "$0")/.."

for manifest in crates/*/Cargo.toml; do
    features=$(sed -n '/^\[features\]/,/^\[.*\]$/s/^\([a-z0-9-]*\) = .*/\1/p' "$manifest")
    for feature in "" $features; do
        # The default features are linted with the workspace.
        [ "$feature" != default ] || continue
        echo "$manifest: ${feature:-no features}"
        cargo clippy --quiet --profile test --manifest-path "$manifest" \
            --no-default-features --features "$feature" -- -D warnings
    done
done

RUSTDOCFLAGS="-D warnings" cargo doc --quiet --profile test --workspace --all-features --no-deps
