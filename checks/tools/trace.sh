#!/usr/bin/env bash
# Usage: trace.sh count|compare QEMU ARGUMENT...
# Runs a program under QEMU with checks/tools/qemu/trace.c. In place of QEMU, `bochs` runs it on an emulated
# Ice Lake. The program puts a marker instruction before and after each region of interest, and prints
# one line for each region, its label, and nothing else.
#
# count    prints each label after the number of instructions in its region.
# compare  looks for secret branches and addresses. Regions with one label run the same code from the
#          same caller, on different secrets at the same addresses, and must leave the same trace.
#          Those labelled `planted branch` and `planted index` must be there, and must not.
# Needs a C compiler, and a QEMU from 7.2 to 9.0 that loads plugins.
set -euo pipefail
mode=$1 qemu=$2
case $mode in
count) addresses=off ;;
compare) addresses=on ;;
*) echo "usage: trace.sh count|compare QEMU ARGUMENT..." >&2 && exit 2 ;;
esac

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
tools=$(dirname "$0")
if [[ $qemu == bochs ]]; then
    tracer=("$tools/bochs.sh" --regions "$work/regions" corei7_icelake_u)
else
    cc -O2 -Wall -Wextra -Wno-unused-parameter -Werror -shared -fPIC -o "$work/trace.so" \
        "$tools/qemu/trace.c"
    tracer=("$qemu" -plugin "$work/trace.so,out=$work/regions,addresses=$addresses")
fi
# A fault on bare metal spins for ever.
if ! timeout 600 "${tracer[@]}" "${@:3}" >"$work/labels" ||
    [[ $(wc -l <"$work/labels") != $(wc -l <"$work/regions") ]]; then
    cat "$work/labels" >&2
    echo "the program failed, or did not print one label for each region" >&2
    exit 1
fi

declare -A runs flows accesses branches indexes
labels=()
while read -r instructions flow access label; do
    [[ $mode == compare ]] || echo "$instructions $label"
    [[ -v runs[$label] ]] || labels+=("$label")
    runs[$label]=$((${runs[$label]:-0} + 1))
    [[ ${flows[$label]:=$flow} == "$flow" ]] || branches[$label]=differ
    [[ ${accesses[$label]:=$access} == "$access" ]] || indexes[$label]=differ
done < <(paste -d ' ' "$work/regions" "$work/labels")
[[ $mode == compare ]] || exit 0

status=0 caught=0
for label in "${labels[@]}"; do
    found="branches ${branches[$label]:-agree}, addresses ${indexes[$label]:-agree}"
    case ${runs[$label]}:$label:$found in
    1:*) found="NOTHING to compare" status=1 ;;
    *":planted branch:branches differ"* | *":planted index:branches agree, addresses differ")
        caught=$((caught + 1))
        ;;
    *":branches agree, addresses agree") ;;
    *) found+=": A LEAK" status=1 ;;
    esac
    echo "$label, ${runs[$label]} runs: $found"
done
((caught == 2)) || { echo "a planted leak was missed" >&2 && status=1; }
exit $status
