#!/usr/bin/env bash
# Every crate works outside the checkout, from its .crate file and from a git URL.
# Run it after you change a manifest.
#
# Each project runs every crate's README program, examples/standalone.rs and the two commands.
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

mapfile -t packages < <(checks/tools/published.sh .name)
selection=("${packages[@]/#/--package=}")

# Starts a project on the versions in the checkout's lock file, and enters it.
new_project() {
    cargo new --quiet --vcs none "$work/$1"
    cd "$work/$1"
    cp "$root/Cargo.lock" .
    cp "$root/examples/standalone.rs" src/main.rs
    cargo add --quiet rcgen@0.14 --no-default-features --features ring
}

# Takes a package, and where Cargo finds it.
add() {
    local features=()
    case $1 in
    frodo) features=(--features "certificate,hpke,kem,p384,passphrase,serde,x448") ;;
    rustls-pq) features=(--no-default-features --features "avx2,neon,pake,ring") ;;
    esac
    cargo add --quiet "$@" "${features[@]}"
}

# Takes a name and a page, and runs the page's first Rust program.
run_page() {
    mkdir -p src/bin
    awk '/^```$/ && open { exit } open; /^```rust$/ { open = 1 }' "$root/$2" >"src/bin/$1.rs"
    grep -q '^fn main' "src/bin/$1.rs" || echo 'fn main() {}' >>"src/bin/$1.rs"
    cargo run --quiet --bin "$1"
    echo "The program of $2 runs."
}

# Takes the folder with the two commands.
use_everything() {
    local readme
    cargo run --quiet --bin "$(basename "$PWD")"
    for readme in "$root"/crates/*/README.md; do
        if grep -q '^```rust$' "$readme"; then
            run_page "readme-$(basename "${readme%/*}")" "${readme#"$root/"}"
        fi
    done
    run_page encrypting docs/encrypting.md
    cp "$root/examples/own_scheme.rs" src/bin
    cargo run --quiet --bin own_scheme

    "$1/age-plugin-frodo" generate key
    "$1/age-plugin-frodo" public key | cmp - key.pub
    "$1/frodo-estimator" --set FrodoKEM-976-AES | grep FrodoKEM-976-AES
    # No later run can use these builds.
    cargo clean --quiet --package "$(basename "$PWD")" "${selection[@]}"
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
    add "$package" --path "../$package"
done
# Naming the packages builds their programs too.
cargo build --quiet --package from-crates "${selection[@]}"
use_everything "$CARGO_TARGET_DIR/debug"

echo "From a git URL"
# The tree may have no history, or changes that are not in it, so it is committed afresh.
mkdir "$repository"
tar -C "$root" --exclude .git --exclude target --exclude-caches-all -c . | tar -x -C "$repository"
git -C "$repository" init --quiet
git -C "$repository" add --all
git -C "$repository" -c user.name=package.sh -c user.email= -c commit.gpgsign=false \
    commit --quiet --no-verify --message Snapshot
new_project from-git
for package in "${packages[@]}"; do
    add "$package" --git "file://$repository"
done
cargo install --quiet --debug --locked --root installed --git "file://$repository" age-plugin-frodo frodo-estimator
use_everything installed/bin
