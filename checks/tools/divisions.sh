#!/usr/bin/env bash
# Prints each function of an x86-64 program that divides, by an instruction or through the
# compiler's 128-bit routines. The precompiled standard library is left out.
set -euo pipefail
export LC_ALL=C

program=${1:?usage: divisions.sh PROGRAM}
routine='__u?(div|mod|divmod)ti[34]'

# A call may name the routine, or only the slot of the offset table that points to it.
slots=$(awk -v routine="^$routine\$" '
    function bare(address) { sub(/^(\*ABS\*\+0x)?0*/, "", address); return address }
    FILENAME == ARGV[1] { if ($3 ~ routine) wanted[bare($1)]; next }
    bare($3) in wanted { printf "|# %s <", bare($1) }
' <(nm "$program") <(objdump --dynamic-reloc "$program"))

dividing=$(objdump --disassemble --no-show-raw-insn "$program" |
    awk -v call="<$routine>$slots" '
        /^[0-9a-f]+ <.*>:$/ { name = substr($2, 2, length($2) - 3); next }
        $2 ~ /^(i|v|f|fi)?div|^[vf]?sqrt/ || $0 ~ call { print name }
    ' | sort -u)

# nm complains of each archive's metadata member.
precompiled=$(nm --defined-only --target=elf64-x86-64 \
    "$(rustc --print target-libdir)"/*.rlib 2>/dev/null | awk '{ print $3 }' | sort -u) || true

comm -23 <(echo "$dividing") <(echo "$precompiled") | c++filt |
    sed -E 's/::h[0-9a-f]{16}.*//' | sort -u
