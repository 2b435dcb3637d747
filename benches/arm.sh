#!/usr/bin/env bash
# Prints the cost of an exchange on aarch64 beside other libraries', and then the Cortex-M4's table.
# QEMU counts the instructions and llvm-mca models the cycles, so it needs no ARM hardware.
# Needs x86-64 Debian 12 and micromamba. Installs missing packages, through sudo unless run as root.
set -euo pipefail
cd "$(dirname "$0")/.."

aarch64() (
    source checks/tools/aarch64-tools.sh
    checks/tools/install-packages.sh cmake g++-aarch64-linux-gnu libclang-dev make python3
    llvm=$(checks/tools/install-conda.sh llvm)
    BINDGEN_EXTRA_CLANG_ARGS=--sysroot=/usr/aarch64-linux-gnu \
        cargo rustc --quiet --release --manifest-path benches/aarch64/Cargo.toml --features peers \
        -- -L "$(dirname "$(benches/build-wolfssl.sh aarch64)")" -l static=wolfssl

    echo "| Work | Library | N1, instructions | N1, cycles | V2, instructions | V2, cycles |"
    echo "|---|---|--:|--:|--:|--:|"
    for row in eFrodoKEM-{640-AES,976-AES,640-SHAKE}\ {frodo,wolfssl,liboqs,frodo-kem} NewHope-{1024-CPA,2016}\ frodo; do
        read -r set library <<<"$row"
        printf '| %s | %s |' "$set" "$library"
        for core in neoverse-n1 neoverse-v2; do
            figures=$(PATH=$llvm:$PATH benches/aarch64/model.py $core "$programs/traced-exchange" "$library" "$set")
            printf ' %s |' "${figures/ / | }"
        done
        echo
    done
)

echo "== aarch64: millions for a whole exchange. The cycles are modelled."
aarch64
checks/machines/cortex-m4.sh table
