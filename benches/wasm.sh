#!/usr/bin/env bash
# Times whole exchanges in Node.js, built for wasm32 without and with simd128. Each figure is the
# median of the runs in one second, after half a second in which Node optimises the code.
# Needs x86-64 Debian and micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

command -v node >/dev/null || checks/tools/install-packages.sh nodejs
PATH=$(checks/tools/cross-rust.sh)/bin:$PATH
target=wasm32-unknown-unknown

for feature in -simd128 +simd128; do
    output=${CARGO_TARGET_DIR:-target}/wasm$feature
    RUSTFLAGS=-Ctarget-feature=$feature cargo build --quiet --release --package timed-wasm \
        --manifest-path benches/wasm/Cargo.toml --target $target --target-dir "$output"
    echo "== $feature"
    node -e '
        const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(0)));
        for (const [set, exchange] of Object.entries(exports)) {
            if (typeof exchange != "function") continue;
            const times = [], warm = performance.now() + 500;
            for (let start; (start = performance.now()) < warm + 1000; ) {
                exchange();
                if (start > warm) times.push(performance.now() - start);
            }
            console.log(set, times.sort((a, b) => a - b)[times.length >> 1].toPrecision(3), "ms");
        }' <"$output/$target/release/timed_wasm.wasm"
done
