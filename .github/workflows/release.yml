name: Build a release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  native:
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo build --release --locked --package crankie-cli --package crankie-ffi
      - uses: actions/upload-artifact@v4
        with:
          name: crankie-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: |
            target/release/crankie
            target/release/crankie.exe
            target/release/*crankie_ffi.*
            !target/release/*.d
            !target/release/*.rlib
            crates/ffi/include/crankie.h
            LICENSE-*

  npm:
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: web
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.96.0
        with:
          components: rust-src
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci && npm run build && npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: crankie-npm
          if-no-files-found: error
          path: web/crankie-*.tgz
