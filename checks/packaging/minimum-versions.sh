#!/usr/bin/env bash
# Checks that the oldest Rust that we promise builds every published crate, with all its features.
#
# Without an argument it type-checks on the locked dependencies, and leaves out aws-lc-rs, whose C takes
# longer than all the rest. With `lowest` it builds on the lowest version of each direct dependency that
# the manifests allow, with aws-lc-rs and without. Needs micromamba, rsync and a C compiler.
set -euo pipefail
cd "$(dirname "$0")/../.."

rust=$(checks/tools/cross-rust.sh oldest)
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/minimum-versions
export PATH=$rust/bin:$PATH CARGO_TARGET_DIR CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
promised=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
[[ $(rustc --version) == "rustc $promised".* ]] || { echo "$rust is not Rust $promised." >&2 && exit 1; }

packages=()
without_aws_lc=(--no-default-features)
for manifest in crates/*/Cargo.toml; do
    package=$(sed -n '/^\[package\]/,/^name = /s/^name = "\(.*\)"/\1/p' "$manifest")
    packages+=("--package=$package")
    features=$(sed -n '/^\[features\]/,/^\[.*\]$/s/^\([a-z0-9_-]*\) = .*/\1/p' "$manifest")
    for feature in $features; do
        [[ $feature =~ ^(default|aws-lc-rs)$ ]] || without_aws_lc+=("--features=$package/$feature")
    done
done

case ${1:-} in
"")
    cargo check --quiet --locked "${packages[@]}" "${without_aws_lc[@]}"
    echo "$(rustc --version) accepts ${packages[*]#*=}."
    ;;
lowest)
    # Tests and unpublished crates would raise versions and add features that a user does not get.
    scratch=$(mktemp -d)
    trap 'rm -r "$scratch"' EXIT
    cp -r Cargo.toml crates "$scratch"
    sed -i -e '/^default-members = /d' -e '/^members = /c members = ["crates/*"]' "$scratch/Cargo.toml"
    sed -i '/dev-dependencies]$/,/^$/d' "$scratch"/crates/*/Cargo.toml
    # Only changed files are replaced, so Cargo's earlier work stays fresh.
    mkdir -p "$CARGO_TARGET_DIR/workspace"
    rsync -rl --checksum --delete "$scratch/" "$CARGO_TARGET_DIR/workspace/"
    cd "$CARGO_TARGET_DIR/workspace"

    RUSTC_BOOTSTRAP=1 cargo generate-lockfile --quiet -Z direct-minimal-versions
    cargo build --quiet --locked --keep-going "${packages[@]}" "${without_aws_lc[@]}"
    cargo build --quiet --locked --keep-going "${packages[@]}" --all-features
    echo "$(rustc --version) builds ${packages[*]#*=} on:"
    cargo tree --quiet --locked --workspace --all-features --depth 1 --no-dedupe --prefix none |
        grep -v ' (' | sort -u
    ;;
*)
    echo "Usage: $0 [lowest]" >&2
    exit 2
    ;;
esac
