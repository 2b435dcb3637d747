#!/usr/bin/env bash
# Rust 1.89 and the installed compiler still vectorise the loops, and keep Keccak in registers.
# Run it after you change a portable kernel or shake_512.rs.
#
# Counts the instructions of an exchange on the oldest supported compiler and on the installed one,
# with and without the AVX2 kernels. It fails above a limit, which shows that the compiler no longer
# vectorises some loop: the answers stay right then, and the work grows several times.
# It also reads the 512-bit SHAKE kernels, which Valgrind cannot run, for a state that left its registers.
# Needs x86-64 Linux with AVX2 and AES-NI, binutils, Valgrind and micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Thousands of instructions without the kernels and with them, about a quarter above the counts.
limits=(
    "eFrodoKEM-640-AES 14000 8300"
    "eFrodoKEM-640-SHAKE 41000 30000"
    "NewHope-1024-CCA 1350 980"
    "Cyclotomic821 3200 1200"
)

# Counts the 512-bit vectors that go to or from the stack within a round of Keccak, in both kernels.
# A round has 35 instructions of three-input logic, and starts and ends with them.
spills() {
    objdump --disassemble --demangle "$1" | awk '
        /^[0-9a-f]+ </ { is_kernel = $2 ~ /shake_512/; logic = 0 }
        is_kernel && /vpternlog/ { rounds += ++logic == 35 }
        0 < logic && logic < 35 && /vmov.*\(%r[sb]p\)/ && /zmm/ { count++ }
        END { print rounds == 2 ? count + 0 : "unknown" }'
}

rust=$(checks/tools/cross-rust.sh oldest)
status=0
for path in "$rust/bin:$PATH" "$PATH"; do
    version=$(PATH=$path rustc --version | cut -d ' ' -f 2)
    output=$(realpath -m "${CARGO_TARGET_DIR:-target}")/instructions/$version
    for features in "" avx2; do
        PATH=$path cargo build --quiet --release --manifest-path checks/machines/Cargo.toml \
            --target-dir "$output" --package counted-exchange --features "$features"
        for row in "${limits[@]}"; do
            read -r set limit limit_with_avx2 <<<"$row"
            [[ -z $features ]] || limit=$limit_with_avx2
            valgrind --quiet --tool=callgrind --toggle-collect='counted_exchange::counted_exchange*' \
                --callgrind-out-file="$output/profile" "$output/release/counted-exchange" "$set"
            count=$(($(sed -n 's/^totals: //p' "$output/profile") / 1000))
            verdict=within
            ((0 < count && count <= limit)) || { verdict="NOT within" && status=1; }
            echo "Rust $version, ${features:-portable}, $set: $count thousand, $verdict $limit"
        done
    done
    count=$(spills "$output/release/counted-exchange")
    echo "Rust $version, the 512-bit SHAKE kernels: $count spills, of at most 4"
    [[ $count == [0-4] ]] || status=1
done
exit $status
