#!/usr/bin/env bash
# rustls-pq works on the oldest and the newest rustls, and fails safely on altered copies.
# Run it after you change TLS, or when rustls has a new release.
#
# Runs rustls-pq's integration tests on the oldest supported rustls, on the newest 0.23, and on that
# with its `fips` feature. Then it breaks each undocumented behaviour that rustls-pq leans on, in a
# copy of the newest, and checks that a test notices and that no connection steps down.
# Needs CMake, Perl and micromamba. Cargo.lock is changed meanwhile, so run no other cargo command.
set -euo pipefail
cd "$(dirname "$0")/../.."

oldest=$(checks/tools/published.sh '.dependencies[] | select(.name == "rustls").req | ltrimstr("^")')
scratch=$(mktemp -d)
cp -p Cargo.lock "$scratch"
trap 'cp -p "$scratch/Cargo.lock" .; rm -r "$scratch"' EXIT

run_tests() {
    cargo test --quiet --package rustls-pq --features tokio,x448 "$@"
}

test_after_update() {
    cargo update --quiet rustls "$@"
    echo "Testing on $(cargo pkgid rustls | sed 's/.*#//')"
    run_tests --test groups --test pake
}

test_after_update --precise "${oldest:?Cargo.toml names no rustls version}"
test_after_update

echo "Testing with rustls's fips feature"
# The other tests use rustls's default list, which that feature shortens.
PATH=$(checks/tools/install-conda.sh go):$PATH run_tests --features rustls/fips --test groups --test pake -- \
    the_lists_are_pinned a_client_gets_the_best logins:: --skip={a_callers_provider,in_transit}

newest=$(cargo pkgid rustls | sed 's/.*@//')
cargo vendor --quiet --respect-source-config --versioned-dirs "$scratch/crates" >/dev/null

# Takes the test that names an assumption, a file of rustls, and a sed script that breaks it there.
fails_safe() {
    local original=$scratch/crates/rustls-$newest copy=$scratch/rustls output
    echo "Breaking: $1"
    rm -rf "$copy"
    cp -r "$original" "$copy"
    sed -i "$3" "$copy/src/$2"
    ! cmp -s "$original/src/$2" "$copy/src/$2" || { echo "The edit no longer applies." >&2 && exit 1; }
    output=$(cargo test --config "patch.crates-io.rustls.path='$copy'" --package rustls-pq \
        --features tokio,x448 --test groups assumptions:: 2>&1) || true
    if ! grep -q "^test assumptions::$1 ... FAILED" <<<"$output" ||
        ! grep -q '^test assumptions::whatever_rustls_does.* ok$' <<<"$output"; then
        echo "$output" >&2
        exit 1
    fi
}

usable='group.usable_for_version(crate::ProtocolVersion::TLSv1_3) \&\& '
fails_safe rustls_starts_the_first_group_without_asking_if_it_is_usable client/client_conn.rs \
    "s/!group.name().post_quantum_secure()/$usable&/"
fails_safe rustls_finds_the_remembered_group_by_name_alone client/tls13.rs \
    "s/group.name() == name)/$usable&/"
fails_safe rustls_lists_only_usable_groups client/hs.rs \
    '/supported_versions.any(|v| skxg.usable_for_version(v))/d'
fails_safe rustls_retries_only_with_a_usable_group client/client_conn.rs \
    's/skxg.usable_for_version(version) && //'
fails_safe rustls_resolves_the_certificate_and_then_chooses_among_usable_groups server/hs.rs \
    's/skxg.usable_for_version(selected_version) && //'
choice='self.choose_suite_and_kx_group(version, SignatureAlgorithm::ECDSA, cx.common.protocol,'
choice+=' client_hello.named_groups.as_deref().unwrap(), \&client_hello.cipher_suites)?.1'
fails_safe rustls_resolves_the_certificate_and_then_chooses_among_usable_groups server/hs.rs \
    "s/let certkey = {/let early = $choice; &/; s/cx.common.suite = Some(suite);/& let skxg = early;/"
fails_safe rustls_holds_the_resolved_key_until_it_has_run_the_group server/hs.rs \
    's/let certkey = ActiveCertifiedKey/let certkey = Arc::unwrap_or_clone(certkey); &/'
fails_safe rustls_drops_the_resolved_key_when_it_asks_for_a_retry server/hs.rs \
    's/let certkey = ActiveCertifiedKey/core::mem::forget(certkey.clone()); &/'
