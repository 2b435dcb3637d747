#!/usr/bin/env bash
# The tests notice each fault that is planted in a KEM, HPKE or a password protocol.
# Run it after you change one of those.
#
# Usage: checks/run mutants [PART...] [-- OPTION...]
# It plants one fault at a time, and fails if the tests miss one or time out on it. The parts are at the
# end of the script, and the default is all. Options go to cargo-mutants.
set -euo pipefail

parts=()
while (($#)) && [[ $1 != -- ]]; do
    parts+=("$1")
    shift
done
options=("${@:2}")
((${#parts[@]})) ||
    parts=(masks keys frodo hybrid aws-lc frodo-2016 newhope newhope-2016 newhope-fo rlwe session pake login)

root=$(cd "$(dirname "$0")/../.." && pwd)
output=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")/mutants
tool=$("$root/checks/tools/install-crate.sh" cargo-mutants)

# Faults go into a copy, which is kept so that builds are incremental.
"$root/checks/tools/copy-checkout.sh" "$output/tree"
cd "$output/tree"
# libtest's --fail-fast is unstable.
export PATH=$tool:$PATH RUSTC_BOOTSTRAP=1 RUST_BACKTRACE=0
export CARGO_TARGET_DIR=$output/build CARGO_INCREMENTAL=1

# Takes a file, and patterns as grep does. Prints the lines that match none, and fails if there are any.
has_only() {
    local status=0
    grep -vE "${@:2}" "$1" >&2 || status=$?
    # A bad pattern or a missing file gives 2.
    ((status == 1))
}

# Usage: [filter=OPTION] mutate FILES PACKAGE CARGO_OPTIONS [TEST_FILTER...]
# Only PACKAGE's tests run. It is built unoptimised, so the filters leave out the slow ones.
mutate() {
    local files=$1 package=$2 cargo
    read -ra cargo <<<"$3"
    cargo=("--config=profile.test.package.$package.opt-level=0" "${cargo[@]}")
    [[ $files != lattice-core/* ]] ||
        cargo+=(--config=profile.test.package.frodo-lattice-core.opt-level=0)
    local tests=(-- -Zunstable-options --fail-fast --test-threads=1 "${@:4}")
    # The tool's own baseline would test the package that holds FILES.
    local baseline=(cargo test --quiet --package "$package" "${cargo[@]}")
    "${baseline[@]}" --no-run || return
    local started=$SECONDS
    "${baseline[@]}" "${tests[@]}" >"$output/baseline.log" || { cat "$output/baseline.log" && return 1; }
    # A missed fault takes as long as the baseline. The rest is room for a busy machine.
    local limit=$((3 * (SECONDS - started) + 12)) results=$output/$part/mutants.out
    mkdir -p "$output/$part"
    # Status 2 means a missed fault, and 3 a time-out. Both are judged below.
    cargo mutants --config checks/faults/mutants.toml --in-place --baseline skip --jobserver false \
        --timeout "$limit" --output "$output/$part" --file "crates/$files" --test-package "$package" \
        "${cargo[@]/#/--cargo-arg=}" ${filter:+"$filter"} "${options[@]}" \
        -- "${tests[@]}" || [[ $? = [23] ]] || return
    [[ ! -s $results/missed.txt ]] || { cat "$results/missed.txt" >&2 && return 1; }
    if [[ ! -s $results/caught.txt ]]; then
        echo "no fault was planted and caught in crates/$files" >&2
        return 1
    fi
    if ! has_only "$results/timeout.txt" -f <(grep -E '^[^#]' checks/faults/mutants-that-hang.txt); then
        echo "those faults took over $limit s, and are not in checks/faults/mutants-that-hang.txt" >&2
        return 1
    fi
}

# What only the feature aws-lc-rs compiles.
on_aws_lc='aws_lc\.rs|P384>::multiply_both'

status=0
for part in "${parts[@]}"; do
    echo "== $part"
    case $part in
    masks) mutate lattice-core/src/secret/mask.rs frodo-lattice-core --lib mask:: ;;
    keys)
        mutate lattice-core/src/kem/decapsulation_key.rs frodo-newhope \
            '--test=newhope --all-features' a_bare_key a_key_nested both_stored_forms generator_that_fails
        ;;
    session) mutate lattice-core/src/protocol/session.rs frodo-lattice-core --lib session:: ;;
    frodo)
        mutate 'frodo/src/frodo_kem/{*cryption,encapsulation,keys,message,noise,output,public_key,recipient}.rs' \
            frodo --tests --skip={hpke,hybrid,kex,key_files,whole_file}::
        ;;
    hybrid) filter=--exclude-re=$on_aws_lc mutate 'frodo/src/{hpke,hybrid}/**' frodo --tests hpke:: hybrid:: ;;
    aws-lc)
        filter=--re=$on_aws_lc mutate 'frodo/src/{hpke,hybrid}/**' frodo '--tests --features=aws-lc-rs' \
            hpke:: hybrid::
        ;;
    frodo-2016) mutate 'frodo/src/kex/*.rs' frodo --tests kex:: ;;
    newhope)
        mutate 'newhope/src/nist/{cca,pke}.rs' frodo-newhope '--tests --all-features' --skip=usenix::
        ;;
    newhope-2016)
        mutate 'newhope/src/{public_key,usenix}.rs' frodo-newhope '--test=newhope --all-features' \
            usenix:: every_set::
        ;;
    rlwe)
        mutate 'rlwe/src/{parameters,passive/exchange,passive/kem,passive/mod}.rs' frodo-rlwe \
            '--test=rlwe --all-features' accumulated:: key_errors:: passive::
        ;;
    newhope-fo)
        mutate rlwe/src/newhope_fo.rs frodo-rlwe '--test=rlwe --all-features' \
            newhope_fo:: accumulated::
        ;;
    pake)
        # The model is too slow unoptimised.
        mutate 'pake/src/**' frodo-pake \
            '--tests --all-features --config=profile.test.package.frodo-pake.opt-level=1' \
            --skip={honest_runs,a_flipped_bit}
        ;;
    login)
        mutate 'rustls-pq/src/pake/**' rustls-pq '--lib --test=pake --features=tokio' \
            --skip={a_thousand_users,a_million,a_flood_of,under_a_flood_users,memory::a_plain}
        ;;
    *) echo "no part is named $part" >&2 && false ;;
    esac || status=1
done
exit $status
