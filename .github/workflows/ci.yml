name: CI

on:
  push:
    branches: [main]
  pull_request:
  # These two run the long checks.
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    # The checks install Debian's packages.
    container: rust:1.95-bookworm
    timeout-minutes: ${{ (github.event_name == 'push' || github.event_name == 'pull_request') && 60 || 360 }}
    env:
      CHECKS: ${{ (github.event_name == 'push' || github.event_name == 'pull_request') && 'short' || 'long' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: ~/.cache/frodo-tools
          key: ${{ env.CHECKS }}-${{ hashFiles('checks/tools/*.sh') }}-${{ hashFiles('**/Cargo.lock') }}
          restore-keys: ${{ env.CHECKS }}-${{ hashFiles('checks/tools/*.sh') }}-
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - run: .ci/run
        if: env.CHECKS == 'short'
      - run: checks/run release
        if: env.CHECKS == 'long'

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: cargo +1.95 test --workspace --locked --no-fail-fast
