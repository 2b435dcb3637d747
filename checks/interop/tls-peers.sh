#!/usr/bin/env bash
# Our providers reach BoringSSL, OpenSSL, Go, nginx and HAProxy, on loopback.
# Run it after you change TLS.
#
# Needs Debian and micromamba. Installs missing packages, with Go and the proxies in $FRODO_TOOLS.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$(realpath -m "${FRODO_TOOLS:-$HOME/.cache/frodo-tools}")
export FRODO_PROXIES=$tools/proxies FRODO_GO_SERVER=$tools/go_server
checks/tools/install-packages.sh android-libboringssl-dev gcc openssl
checks/tools/install-packages.sh --unpack "$FRODO_PROXIES" haproxy libnginx-mod-stream nginx

go=$(checks/tools/install-conda.sh go)
go_source=checks/interop/stacks/peers/go_server.go
export CGO_ENABLED=0 GOCACHE=$tools/go-cache GOTOOLCHAIN=local
"$go/gofmt" $go_source | diff $go_source -
"$go/go" vet $go_source
"$go/go" build -o "$FRODO_GO_SERVER" $go_source

# `--workspace` reuses what `cargo test --workspace` built.
cargo test --workspace --test stacks -- --ignored peers::
