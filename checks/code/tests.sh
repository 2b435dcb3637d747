#!/usr/bin/env bash
# The workspace's tests pass, also on the other libraries that a feature selects.
# Run it after any change.
#
# Usage: checks/run tests [PART...]
# Without a part, it runs the first three:
#   workspace     the README's command, where a `compile_fail` test must fail with the error that it names
#   vectors       the tests that read long vectors from the folder $LATTICE_VECTORS, if that is set
#   libraries     rustls-pq on ring, and the hybrids on aws-lc-rs
#   load          many TLS handshakes at once, some cut off
#   differential  FrodoKEM's results beside those of wolfSSL, liboqs and `frodo-kem`. Needs CMake and libclang.
set -euo pipefail
cd "$(dirname "$0")/../.."

(($#)) || set -- workspace vectors libraries
for part; do
    echo "== tests: $part"
    # `--workspace` lets the parts share one build.
    case $part in
    workspace) RUSTDOC=$PWD/checks/tools/strict-rustdoc.sh cargo test --workspace --no-fail-fast ;;
    vectors)
        [[ -n ${LATTICE_VECTORS:-} ]] || { echo "No LATTICE_VECTORS: skipping the long vectors." && continue; }
        cargo test --workspace --tests -- --ignored --skip={botan::,peers::,python::,real_age::,cut_handshakes}
        ;;
    libraries)
        cargo test -p rustls-pq --no-default-features --features ring --test groups
        cargo test -p frodo --features aws-lc-rs --tests -- hybrid hpke any
        ;;
    load) cargo test --workspace --test load -- --ignored ;;
    differential)
        cargo test --workspace --features frodo-benches/frodo-peers,frodo-benches/wolfssl --test differential
        ;;
    *) echo "choose from: workspace vectors libraries load differential" >&2 && exit 2 ;;
    esac
done
