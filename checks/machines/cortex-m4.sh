#!/usr/bin/env bash
# Known answers, costs, timing, wiping and the firmware example hold on an emulated Cortex-M4.
# Run it, its step `debug`, and `clearing` with OPT_LEVEL=s too, after you change the use of flash or stack.
#
# Usage: [OPT_LEVEL=s] checks/run cortex-m4 [STEP...]
# Without a step, it runs all but the last two:
#   answers   the known answers, and SMLAD against the portable product
#   table     each operation's instructions, stack and flash, against limits
#   traces    the same branches and addresses for different secrets
#   example   examples/firmware against its peer, and no AES in its SHAKE build
#   clearing  the sets that the table leaves out, and the logins, clear all the stack that they use
#   debug     so do debug builds, in Cargo's default profile and in the README's
# Needs x86-64 Debian 12 and micromamba. Installs missing packages, through sudo unless run as root.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Thousands of instructions, and bytes of stack and of flash, for any one operation at opt-level 3 or s.
declare -A limits=(
    [FrodoKEM-640-AES]="38000 13000 36000"
    [FrodoKEM-640-SHAKE]="69000 18000 36000"
    [NewHope-1024-CCA]="2100 11000 60000"
)
# Below the cleared stack lie only the registers that the clearing itself saves.
most_uncleared=32

checks/tools/install-packages.sh gcc qemu-system-arm
rust=$(checks/tools/cross-rust.sh)
llvm=$rust/lib/rustlib/x86_64-unknown-linux-gnu/bin
target=thumbv7em-none-eabihf
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/cortex-m4
programs=$CARGO_TARGET_DIR/$target/release
export CARGO_TARGET_DIR PATH=$rust/bin:$PATH
qemu=(qemu-system-arm -M mps2-an386 -display none -serial none -monitor none -nic none
    -semihosting-config "enable=on,target=native" -kernel)

fail() {
    echo "$1" >&2
    exit 1
}

# Takes a command of Cargo, a workspace and more arguments. The profile is the example's.
cross() {
    RUSTC_BOOTSTRAP=1 CARGO_PROFILE_RELEASE_LTO=true CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1 \
        CARGO_PROFILE_RELEASE_OPT_LEVEL=${OPT_LEVEL:-3} cargo "$1" --quiet --release \
        --manifest-path "$2/Cargo.toml" --target $target -Zbuild-std=core "${@:3}"
}

build() {
    cross build checks/machines --package self-test-cortex-m4 --bin "$1"
}

flash_of() {
    "$llvm/llvm-size" "$1" | awk 'NR == 2 { print $1 + $2 }'
}

answers() {
    build self-test-cortex-m4
    # A fault spins for ever.
    timeout 120 "${qemu[@]}" "$programs/self-test-cortex-m4"
    # This package builds for no other target, so nothing else lints it.
    cross clippy checks/machines --package self-test-cortex-m4 --no-deps -- -D warnings
}

table() {
    local regions empty status=0 format='%-19s %-12s %22s %12s %12s%s\n'
    build costs
    regions=$(checks/tools/trace.sh count "${qemu[@]}" "$programs/costs")
    OPERATION=none build flash
    empty=$(flash_of "$programs/flash")
    # shellcheck disable=SC2059 # the format is ours
    printf "$format" Set Operation "Instructions, thousand" "Stack, bytes" "Flash, bytes" ""
    while read -r instructions set operation stack uncleared; do
        OPERATION="$set $operation" build flash
        local thousands=$((instructions / 1000)) flash=$(($(flash_of "$programs/flash") - empty)) faults=
        read -r most_thousands most_stack most_flash <<<"${limits[$set]}"
        ((0 < thousands && thousands <= most_thousands)) || faults+="  NOT within $most_thousands thousand"
        ((0 < stack && stack <= most_stack)) || faults+="  NOT within $most_stack of stack"
        ((0 < flash && flash <= most_flash)) || faults+="  NOT within $most_flash of flash"
        ((uncleared <= most_uncleared)) || faults+="  $uncleared bytes of stack NOT cleared"
        # shellcheck disable=SC2059
        printf "$format" "$set" "$operation" "$thousands" "$stack" "$flash" "$faults"
        [[ -z $faults ]] || status=1
    done <<<"$regions"
    return $status
}

traces() {
    build traces
    checks/tools/trace.sh compare "${qemu[@]}" "$programs/traces"
}

clearing() {
    local program=(checks/machines --package self-test-cortex-m4 --bin clearing --features more-sets)
    cross build "${program[@]}"
    timeout 1200 "${qemu[@]}" "$programs/clearing"
    cross clippy "${program[@]}" --no-deps -- -D warnings
}

debug() {
    local level
    for level in 2 0; do
        echo "With dependencies at opt-level $level:"
        RUSTC_BOOTSTRAP=1 cargo build --quiet --manifest-path checks/machines/Cargo.toml --target $target \
            -Zbuild-std=core --config profile.dev.debug=false --config "profile.dev.package.'*'.opt-level=$level" \
            --package self-test-cortex-m4 --bin clearing --features more-sets
        timeout 1800 "${qemu[@]}" "$programs/../debug/clearing"
    done
}

# Our tables show by the start of the S-box, and the `aes` crate, which has none, by its name.
has_aes() {
    LC_ALL=C grep -qaP '\x63\x7c\x77\x7b\xf2\x6b\x6f\xc5' "$1" ||
        grep -qE '\baes::|table_aes|Aes>' <("$llvm/llvm-nm" --demangle "$1")
}

example() {
    local features found manifest=(--manifest-path examples/firmware/Cargo.toml)
    cargo clippy --quiet "${manifest[@]}" --package peer --no-deps -- -D warnings
    cross clippy examples/firmware --package device --no-deps -- -D warnings
    for features in "" shake; do
        cross build examples/firmware --package device --features "$features"
        timeout 600 cargo run --quiet "${manifest[@]}" --package peer \
            --features "$features" -- "$programs/device"
        found=no
        ! has_aes "$programs/device" || found=some
        echo "It takes $(flash_of "$programs/device") bytes of flash, and links $found AES."
        [[ $features:$found == :some || $features:$found == shake:no ]] || fail "That is wrong for this set."
    done
}

(($#)) || set -- answers table traces example
for step; do
    [[ $step =~ ^(answers|table|traces|example|clearing|debug)$ ]] ||
        fail "choose from: answers table traces example clearing debug"
    echo "== Cortex-M4: $step"
    $step
done
