name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  rust:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
      - run: cargo run --locked -- render -o builtin.png

  hosts:
    runs-on: ubuntu-latest
    # Debian has Chromium as a plain package.
    container: node:22-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt, rust-src
          targets: wasm32-unknown-unknown
      # All parts but those that need files from outside the repository.
      - run: .ci/run packages tools build tests lints build_web web creator studio macroquad bevy python benchmark godot arm arm_bytes
