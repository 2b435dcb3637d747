#!/usr/bin/env bash
# Reconciliation, rounding, compression and the small samplers are right on every input.
# Run it after you change one of them.
#
# docs/checks.md says exactly what that covers. It then plants faults in a copy of the source, and fails
# unless each is refuted. Needs Python 3.11 with venv.
set -euo pipefail
cd "$(dirname "$0")/../.."

python=$(checks/tools/python-tools.sh)/python
work=$(realpath -m "${CARGO_TARGET_DIR:-target}")/proofs
prove=("$python" -B checks/proofs/prove.py "$work/target/release/symbolic")
enumerate=$work/target/release/enumerate
checks/tools/copy-checkout.sh "$work/source"
cd "$work/source"

build() {
    cargo build --quiet --release --package frodo-proofs --target-dir "$work/target"
}

# Takes a file of lattice-core, some text in it, and the text to put there instead.
plant() {
    local file=crates/lattice-core/src/$1 source
    source=$(<"$file")
    [[ $source == *"$2"* ]] || { echo "$file no longer has: $2" >&2 && exit 1; }
    echo "${source/"$2"/"$3"}" >"$file"
}

refute() {
    local output
    if output=$("$@" 2>&1) || ! grep -m1 REFUTED <<<"$output"; then
        echo "$output"$'\n'"\`$*\` missed a planted fault" >&2
        exit 1
    fi
}

build
echo "== Proofs"
"${prove[@]}"
echo "== Enumeration"
"$enumerate"

echo "== Planted faults"
# Each is off by one, which few inputs show.
plant backend/portable/ring16/reconcile.rs 'V::splat(Q - 1) - high' 'V::splat(Q - 2) - high'
plant backend/portable/ring16/rounding.rs 'v + v + V::splat(Q / 8)' 'v + v + V::splat(Q / 8 + 1)'
plant backend/portable/noise_table.rs 'entry.wrapping_sub(draw)' 'entry.wrapping_sub(draw + 1)'
plant matrix/reconcile.rs 'wrapping_add(1 << (dropped - 2))' 'wrapping_add((1 << (dropped - 2)) - 1)'
plant ring32/raw/rule.rs '[ceiling(q, 1), ceiling(q, 5)]' '[ceiling(q, 1) - 1, ceiling(q, 5)]'
build
for kernel in rec compress; do
    refute "${prove[@]}" $kernel
done
for part in matrix newhope noise rules; do
    refute "$enumerate" $part
done
