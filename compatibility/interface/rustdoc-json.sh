#!/usr/bin/env bash
# rustdoc, writing JSON. Were RUSTC_BOOTSTRAP set for Cargo too, it would build everything again.
# Without the hidden items, it would lose those that a hidden module defines and a crate exports.
RUSTC_BOOTSTRAP=1 exec rustdoc -Z unstable-options --output-format json --document-hidden-items "$@"
