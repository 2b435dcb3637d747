#!/usr/bin/env bash
# Checks today's crates against the release. Arguments choose among the checks; the default is all.
#
#   stored     compatibility/stored holds exactly what the release writes
#   wire       the release and today's crates agree on a key, in both roles, in every protocol
#   interface  the release's documented items and features are still there, and a removal is caught
#   programs   the release's examples and documentation tests pass on today's crates
#   estimator  the release's flags, values, sets and JSON keys still work
#
# The release is read from the git repository $FRODO_REPOSITORY, which defaults to this checkout.
# Needs git, rsync, a C compiler and Python 3.11.
set -euo pipefail
cd "$(dirname "$0")/.."

checks=(stored wire interface programs estimator)
for check in "$@"; do
    [[ " ${checks[*]} " == *" $check "* ]] || { echo "Choose among: ${checks[*]}" >&2 && exit 2; }
done

release=979a2161e71c2ca28ec0b7778f62966e08307d2d
repository=${FRODO_REPOSITORY:-$PWD}
if ! git -C "$repository" cat-file -e "$release^{commit}" 2>/dev/null; then
    echo "$repository lacks the release, commit $release." >&2
    echo "In a shallow clone, run 'git fetch --unshallow'. In a copy, set FRODO_REPOSITORY." >&2
    exit 1
fi

work=$(realpath -m "${CARGO_TARGET_DIR:-target}")/compatibility
export CARGO_TARGET_DIR=$work/target CARGO_INCREMENTAL=0 PYTHONDONTWRITEBYTECODE=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Makes $work/$1 a workspace of the tree that is in $scratch/$1, and of our programs. Only changed
# files are replaced, so Cargo's earlier work stays fresh.
install_tree() {
    cp -r compatibility "$scratch/$1"
    sed -i -e '/^default-members = /d' \
        -e '/^members = /c members = ["compatibility", "crates/*", "examples", "testkit"]' \
        "$scratch/$1/Cargo.toml"
    cat >>"$scratch/$1/Cargo.toml" <<'END'

[profile.dev]
debug = false
package = { aes.opt-level = 1, frodo-lattice-core.opt-level = 1, keccak.opt-level = 1 }
END
    mkdir -p "$work/$1"
    rsync -rl --checksum --delete "$scratch/$1/" "$work/$1/"
}

unpack() {
    mkdir "$scratch"/{released,today}
    git -C "$repository" archive $release | tar -x -C "$scratch/released"
    # The trees share a target folder, in which Cargo would take the crates of one for the other's.
    sed -i -E 's/^(version = "|.*path = .*version = "=)0\.1\.0"/\10.0.0"/' "$scratch/released/Cargo.toml"
    install_tree released
    cp -r Cargo.{lock,toml} crates docs testkit "$scratch/today"
    add_released_programs
    install_tree today
}

# Gives today's tree the release's examples, on ring, and the code in its documentation as their tests.
add_released_programs() {
    local examples=$scratch/today/examples
    cp -r "$scratch"/released/{examples,README.md} "$scratch/today"
    sed -i -E -e 's/aws.lc.rs/ring/' -e '/^\[dependencies]/r /dev/stdin' "$examples/Cargo.toml" <<'END'
frodo-compatibility = { path = "../compatibility", features = ["programs"] }
frodo-estimator = { path = "../crates/estimator" }
frodo-lattice-core.workspace = true
frodo-newhope.workspace = true
frodo-pake.workspace = true
frodo-rlwe.workspace = true
END
    # shellcheck disable=SC2016 # The backticks are Markdown's fences.
    {
        cat "$scratch"/released/crates/*/README.md
        find "$scratch"/released/crates/*/src -name '*.rs' | sort | xargs sed -En 's|^ *//[/!] ?||p'
    } | sed -En '/^```/,/^```/{s/feature = "[^"]*"/all()/g; s/aws_lc_rs/ring/; p}' \
        >"$examples/src/documentation.md"
    printf '%s\n' '#[cfg(doctest)]' '#[doc = include_str!("documentation.md")]' 'struct Documentation;' \
        >>"$examples/src/lib.rs"
}

# Builds a package in both trees, and keeps its programs as $scratch/bin/TREE/NAME.
build() {
    for tree in released today; do
        mkdir -p "$scratch/bin/$tree"
        cargo build --quiet --manifest-path "$work/$tree/Cargo.toml" --all-features --package "$1" \
            --message-format json-render-diagnostics |
            sed -n 's/.*"executable":"\([^"]*\)".*/\1/p' | xargs cp -t "$scratch/bin/$tree"
    done
}

stored() {
    build frodo-compatibility
    mkdir "$scratch/stored"
    env -C "$scratch/stored" "$scratch/bin/released/write-stored"
    diff -r --exclude .gitattributes "$scratch/stored" compatibility/stored
    echo "The release writes the files in compatibility/stored."
}

wire() {
    build frodo-compatibility
    # A change in the order of messages would leave both waiting.
    timeout 900 "$scratch/bin/released/peer" "$scratch/bin/today/peer"
}

interface() {
    local compare=(python3 compatibility/interface/compare.py "$work"/{released,today})
    "${compare[@]}"

    # The next run's copy of the checkout undoes this, if it is cut short.
    local file=crates/ake/src/peikert/mod.rs status=0
    sed -i 's/pub fn into_key/pub fn renamed/' "$work/today/$file"
    "${compare[@]}" frodo-ake >"$scratch/planted" || status=$?
    cp $file "$work/today/$file"
    if ((status == 0)) || ! grep -q 'no longer true: .*Session>::into_key' "$scratch/planted"; then
        cat "$scratch/planted" >&2
        echo "The planted removal was NOT caught." >&2
        return 1
    fi
    echo "The release's interface is intact, and a planted removal was caught."
}

programs() {
    cargo test --quiet --manifest-path "$work/today/Cargo.toml" --profile dev --package frodo-examples
}

estimator() {
    build frodo-estimator
    python3 compatibility/estimator_command.py "$scratch"/bin/{released,today}/frodo-estimator
}

unpack
for check in "${@:-${checks[@]}}"; do
    "$check"
done
