#!/usr/bin/env bash
# Packages the published crates, and runs examples/standalone.rs in two projects outside the
# checkout: one on the .crate files, every one of which it compiles, and one on a git URL. The first
# also runs the manual's programs for frodo's optional features. The age plugin is run from both.
#
# Only third-party dependencies are cached. This family's code lies at a new path each time, because
# Cargo would take changed code of the same version for what it built before.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD

work=$(mktemp -d "${TMPDIR:-/tmp}/frodo-package-XXXXXXXX")
repository=$work/$(basename "$work")
cargo_git=${CARGO_HOME:-$HOME/.cargo}/git
trap 'rm -rf "$work" "$cargo_git"/{db,checkouts}/"$(basename "$repository")"-*' EXIT

CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/package-check
export CARGO_TARGET_DIR CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0

mapfile -t packages < <(sed -sn '/^\[package\]/,/^name = /s/^name = "\(.*\)"/\1/p' crates/*/Cargo.toml)
selection=("${packages[@]/#/--package=}")

# Starts a project on the versions in the checkout's lock file, and enters it.
new_project() {
    cargo new --quiet --vcs none "$work/$1"
    cd "$work/$1"
    cp "$root/Cargo.lock" .
    cp "$root/examples/standalone.rs" src/main.rs
    cargo add --quiet rcgen@0.14 --no-default-features --features ring
}

# Runs the project, and drops from the cache what no later run can use.
run_project() {
    cargo run --quiet --bin "$(basename "$PWD")"
    cargo clean --quiet --package "$(basename "$PWD")" "$@"
}

# Runs the first Rust program on a page of the manual.
run_page() {
    mkdir -p src/bin
    awk '/^```$/ && open { exit } open; /^```rust$/ { open = 1 }' "$root/docs/$1.md" >"src/bin/$1.rs"
    cargo run --quiet --bin "$1"
}

run_plugin() {
    "$1" generate key
    "$1" public key | cmp - key.pub
}

echo "Packaging ${packages[*]}"
# The project below compiles each package, so Cargo need not.
cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$work" "${selection[@]}"

echo "From the .crate files"
new_project from-crates
patches=
for package in "${packages[@]}"; do
    mkdir "$work/$package"
    tar -xzf "$work/package/$package"-[0-9]*.crate -C "$work/$package" --strip-components 1
    for file in LICENSE-APACHE LICENSE-MIT; do
        cmp "$root/$file" "$work/$package/$file"
    done
    grep -q '^readme = "README.md"' "$work/$package/Cargo.toml" ||
        { echo "$package has no README" >&2; exit 1; }
    patches+="$package = { path = \"../$package\" }"$'\n'
done
# The packages ask the registry for each other.
printf '\n[patch.crates-io]\n%s' "$patches" >>Cargo.toml
for package in "${packages[@]}"; do
    case $package in
    frodo) features=(--features "certificate,hpke,kem,p384,passphrase,serde,x448") ;;
    rustls-pq) features=(--no-default-features --features "avx2,neon,pake,ring") ;;
    *) features=() ;;
    esac
    cargo add --quiet --path "../$package" "${features[@]}"
done
# Naming the packages builds their programs too.
cargo build --quiet --package from-crates "${selection[@]}"
run_plugin "$CARGO_TARGET_DIR/debug/age-plugin-frodo"
run_page encrypting
run_project "${selection[@]}"

echo "From a git URL"
# The tree may have no history, or changes that are not in it, so it is committed afresh.
mkdir "$repository"
tar -C "$root" --exclude .git --exclude target --exclude-caches-all -c . | tar -x -C "$repository"
git -C "$repository" init --quiet
git -C "$repository" add --all
git -C "$repository" -c user.name=package.sh -c user.email= -c commit.gpgsign=false \
    commit --quiet --no-verify --message Snapshot
new_project from-git
cargo add --quiet --git "file://$repository" frodo
cargo add --quiet --git "file://$repository" rustls-pq --no-default-features --features avx2,neon,ring
cargo install --quiet --debug --locked --root installed --git "file://$repository" age-plugin-frodo
run_plugin installed/bin/age-plugin-frodo
run_project --package={frodo,frodo-lattice-core,frodo-newhope,rustls-pq}
