#!/usr/bin/env bash
# The known answers hold on emulated machines, 32-bit and big-endian ones included.
# Run it after you change arithmetic or an encoding.
#
# Usage: checks/run machines [MACHINE...]
# Without a machine it runs all, and an unknown one prints their names.
# Needs x86-64 Debian and micromamba. Installs missing packages, through sudo unless run as root.
set -euo pipefail
cd "$(dirname "$0")/../.."

machines=(nehalem westmere haswell-no-aes haswell vaes skylake-x ice-lake cortex-a72-no-aes cortex-a72
    neoverse-n1 arm-sha3 s390x i686 wasm32)
output=$(realpath -m "${CARGO_TARGET_DIR:-target}")/other-machines

# Takes a package of checks/machines, a target, and more arguments for cargo.
build() {
    cargo build --quiet --release --manifest-path checks/machines/Cargo.toml \
        --target-dir "$output" --package "self-test-$1" --target "${@:2}"
}

# The same, with a toolchain that has the standard library's source.
cross_build() {
    local rust
    rust=$(checks/tools/cross-rust.sh)
    PATH=$rust/bin:$PATH RUSTC_BOOTSTRAP=1 build "$@"
}

# Takes QEMU's name for a CPU, and the backend that it must get.
x86_64() {
    local target=x86_64-unknown-linux-gnu qemu
    # QEMU 7.2 computes VAES wrongly.
    qemu=$(checks/tools/unpack-debian-13.sh qemu-user amd64)/usr/bin/qemu-x86_64
    build hosted $target
    "$qemu" -cpu "$1" "$output/$target/release/self-test-hosted" "$2"
}

# Takes Bochs's name for a CPU, and the backend that it must get. QEMU has no AVX-512.
avx512() {
    local target=x86_64-unknown-linux-gnu
    cargo rustc --quiet --release --manifest-path checks/machines/Cargo.toml --target-dir "$output" \
        --package self-test-hosted --target $target -- -Ctarget-feature=+crt-static -Crelocation-model=static
    timeout 600 checks/tools/bochs.sh "$1" "$output/$target/release/self-test-hosted" "$2"
}

# Takes an architecture as Rust, Debian and QEMU name it, and more arguments for cargo.
linux() {
    local target=$1-unknown-linux-gnu
    checks/tools/install-packages.sh qemu-user "gcc-$1-linux-gnu" "libc6-dev-$2-cross"
    cross_build hosted "$target" --config "target.$target.linker='$1-linux-gnu-gcc'" "${@:4}"
    # The library path keeps the loader from mixing this system's libraries with the target's.
    "qemu-$3" -L "/usr/$1-linux-gnu" -E LD_LIBRARY_PATH="/usr/$1-linux-gnu/lib" \
        "$output/$target/release/self-test-hosted" "${backend:-portable}"
}

aarch64() {
    QEMU_CPU=$1 backend=$2 linux aarch64 arm64 aarch64
}

# Every ARM CPU of QEMU's has AES, and a Raspberry Pi 4 has not. So the program is told of no feature.
aarch64_without_aes() {
    checks/tools/install-packages.sh gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    mkdir -p "$output"
    aarch64-linux-gnu-gcc -shared -o "$output/no-features.so" -x c - \
        <<<'unsigned long getauxval(unsigned long kind) { return 0; }'
    QEMU_SET_ENV=LD_PRELOAD=$output/no-features.so aarch64 "$@"
}

wasm32() {
    local target=wasm32-unknown-unknown
    command -v node >/dev/null || checks/tools/install-packages.sh nodejs
    cross_build wasm $target
    local failures
    failures=$(node -p 'new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(0)))
        .exports.failures()' <"$output/$target/release/self_test_wasm.wasm")
    echo "$failures checks failed"
    [[ $failures == 0 ]]
}

(($#)) || set -- "${machines[@]}"
for machine; do
    echo "== $machine"
    # `check=off` silences warnings about system features that QEMU does not emulate.
    case $machine in
    nehalem) x86_64 Nehalem,check=off portable ;;
    westmere) x86_64 Westmere,check=off portable+aes-ni ;;
    haswell-no-aes) x86_64 Haswell,check=off,aes=off avx2 ;;
    haswell) x86_64 Haswell,check=off avx2+aes-ni ;;
    vaes) x86_64 Haswell,check=off,vaes=on avx2+vaes ;;
    skylake-x) avx512 corei7_skylake_x avx2+aes-ni+avx512 ;;
    ice-lake) avx512 corei7_icelake_u avx2+vaes+avx512+vnni ;;
    cortex-a72-no-aes) aarch64_without_aes cortex-a72 neon ;;
    cortex-a72) aarch64 cortex-a72 neon+aes ;;
    neoverse-n1) aarch64 neoverse-n1 neon+aes+dotprod ;;
    arm-sha3) aarch64 max,sve=off neon+aes+dotprod+sha3 ;;
    s390x) linux s390x s390x s390x -Zbuild-std=std,panic_abort ;;
    # The aes crate would use the VAES that QEMU 7.2 gets wrong.
    i686) QEMU_CPU=max,vaes=off linux i686 i386 i386 -Zbuild-std=std,panic_abort ;;
    wasm32) wasm32 ;;
    *)
        echo "unknown machine; choose from: ${machines[*]}" >&2
        exit 2
        ;;
    esac
done
