#!/usr/bin/env bash
# Times age with our keys beside its own post-quantum ones, and our library beside age on a large file.
# Each figure is the best of five runs. Needs micromamba, and 2 GiB in $TMPDIR.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --quiet --release --package age-plugin-frodo --package frodo-backup --bins --examples
built=$(realpath "${CARGO_TARGET_DIR:-target}")/release
PATH=$(checks/tools/install-age.sh 1.4.0):$built:$built/examples:$PATH
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# Takes an input file and a command, and prints milliseconds.
best() {
    local start
    for _ in {1..5}; do
        start=${EPOCHREALTIME//[.,]/}
        "${@:2}" <"$1" >/dev/null
        echo $(((${EPOCHREALTIME//[.,]/} - start) / 1000))
    done | sort -n | sed -n 1p
}

shopt -s inherit_errexit
row() {
    local ours theirs
    # shellcheck disable=SC2086 # Each is a list of words.
    ours=$(best $2) theirs=$(best $4)
    echo "| $1 | $ours | $3 | $theirs | $(awk "BEGIN { printf \"%.2f\", $theirs / $ours }") |"
}

for reader in {01..20}; do
    age-plugin-frodo generate "ours-$reader" >/dev/null
    age-keygen -pq -o "theirs-$reader" 2>/dev/null
    # Nineteen keys that fit nothing, and then one that does.
    if [[ $reader != 20 ]]; then
        age-plugin-frodo generate "other-$reader" >/dev/null
        cat "other-$reader" >>ours.all
        age-keygen -pq 2>/dev/null >>theirs.all
    fi
done
for kind in ours theirs; do
    cat "$kind-20" >>"$kind.all"
    cat "$kind"-?? >"$kind.readers"
    age -e -i "$kind.readers" -o "$kind.age" /dev/null
done
head -c 1G /dev/urandom >large
backup seal ours-20.pub <large >large.age

echo "| Work | Ours, ms | Peer | Peer, ms | Ratio |"
echo "|---|--:|---|--:|--:|"
own="age's own keys"
row "age decrypts for the last of 20 readers" "ours.age age -d -i ours-20" "$own" "theirs.age age -d -i theirs-20"
row "The same, with 20 identities" "ours.age age -d -i ours.all" "$own" "theirs.age age -d -i theirs.all"
row "Our library encrypts 1 GiB" "large backup seal ours-20.pub" "age 1.4" "large age -e -i ours-20.pub"
row "Our library decrypts 1 GiB" "large.age backup open ours-20" "age 1.4" "large.age age -d -i ours-20"
