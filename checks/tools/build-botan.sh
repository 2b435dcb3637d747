#!/usr/bin/env bash
# Builds Botan's command-line tool, unless it is cached, and prints its path.
# Needs cargo, python3, make, xz and a C++20 compiler. JOBS limits the parallel compilers.
set -euo pipefail

version=3.13.0
crate_version=0.31300.1
tools=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}

modules=(
    tls13 tls13_pqc frodokem frodokem_aes x25519 x448 ecdh ecdsa pcurves_secp256r1 pcurves_secp384r1
    pcurves_secp521r1 aes gcm chacha20poly1305 system_rng auto_rng socket certstor_flatfile
)
if [[ $(uname -m) == x86_64 ]]; then
    modules+=(aes_ni)
fi
# Named after its modules, so that a cached build with others is not taken for it.
botan=$tools/botan-$version-loopback-$(cksum <<<"${modules[*]}" | cut -d ' ' -f 1)

# Botan's authors publish their release archive inside the botan-src crate.
unpack() {
    mkdir src
    touch src/lib.rs
    cat >Cargo.toml <<TOML
[package]
name = "fetch-botan"
edition = "2024"

[dependencies]
botan-src = "=$crate_version"

[workspace]
TOML
    cargo vendor --quiet --respect-source-config crates >/dev/null
    tar -xf "crates/botan-src/vendor/Botan-$version.tar.xz"
}

# The server binds every interface and has no option against it.
confine_to_loopback() {
    local server=src/cli/tls_server.cpp
    sed -i.orig 's/= INADDR_ANY;/= htonl(INADDR_LOOPBACK);/' "$server"
    if ! grep -q INADDR_LOOPBACK "$server" || grep -q INADDR_ANY "$server"; then
        echo "could not confine Botan's server to loopback" >&2
        exit 1
    fi
}

# The tool's forty other commands would add half to the time of the build.
keep_only_the_tls_commands() {
    find src/cli -name '*.cpp' ! -name 'cli*' ! -name main.cpp ! -name sandbox.cpp \
        ! -name tls_client.cpp ! -name tls_server.cpp -delete
}

compile() {
    python3 configure.py --minimized-build --disable-shared-library --build-targets=static,cli \
        --no-optimizations --without-documentation --amalgamation \
        --enable-modules="$(IFS=,; echo "${modules[*]}")"
    make -j"${JOBS:-$(getconf _NPROCESSORS_ONLN)}" cli
}

if [[ ! -x $botan ]]; then
    echo "Building Botan $version, once: about three CPU minutes" >&2
    mkdir -p "$tools"
    work=$(mktemp -d "$tools/botan-build.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    unpack
    cd "Botan-$version"
    confine_to_loopback
    keep_only_the_tls_commands
    compile >&2
    mv botan "$botan"
fi
echo "$botan"
