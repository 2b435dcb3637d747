#!/usr/bin/env bash
# Runs reqwest on our providers against BoringSSL, OpenSSL, Go, nginx and HAProxy, on loopback.
# Needs Debian and micromamba. Installs missing packages, with Go and the proxies in $FRODO_TOOLS.
# Arguments replace `--workspace`, which is there to reuse what `cargo test --workspace` built.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$(realpath -m "${FRODO_TOOLS:-$HOME/.cache/frodo-tools}")
export FRODO_PROXIES=$tools/proxies FRODO_GO_SERVER=$tools/go_server
checks/tools/install-packages.sh android-libboringssl-dev gcc openssl
checks/tools/install-packages.sh --unpack "$FRODO_PROXIES" haproxy libnginx-mod-stream nginx

go=$(checks/tools/install-go.sh)
go_source=checks/interop/stacks/peers/go_server.go
export CGO_ENABLED=0 GOCACHE=$tools/go-cache GOTOOLCHAIN=local
"$go/gofmt" $go_source | diff $go_source -
"$go/go" vet $go_source
"$go/go" build -o "$FRODO_GO_SERVER" $go_source

cargo test "${@:---workspace}" --test stacks -- --ignored peers::
