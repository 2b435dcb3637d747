# shellcheck shell=bash
# Sets up Cargo to build static programs for aarch64. Source it from the root of the checkout, after
# setting `toolchain=oldest` if you want the oldest supported compiler.

checks/tools/install-packages.sh gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
PATH=$(checks/tools/cross-rust.sh "${toolchain:-}")/bin:$PATH
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/aarch64${toolchain:+-$toolchain}
export CARGO_TARGET_DIR CARGO_BUILD_TARGET=aarch64-unknown-linux-gnu
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -cpu max,sve=off"
# Fixed addresses let a trace be matched with the disassembly.
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS="-Crelocation-model=static -Ctarget-feature=+crt-static"
# shellcheck disable=SC2034 # for the scripts that source this one
programs=$CARGO_TARGET_DIR/$CARGO_BUILD_TARGET/release
