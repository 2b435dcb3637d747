#!/usr/bin/env bash
# Set RUSTDOC to this file's full path, and a `compile_fail` test must fail with the error code that it
# names. A stable rustdoc ignores the code. Setting the variable for Cargo would rebuild everything.
RUSTC_BOOTSTRAP=1 exec rustdoc "$@"
