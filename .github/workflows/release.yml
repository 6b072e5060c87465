name: Build a release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable

      - name: The command
        run: |
          cargo install --locked --path crates/cli --root dist/command --no-track
          dist/command/bin/crankie render -o builtin.png
          cp LICENSE-* dist/command/bin
      # An artifact keeps no permissions, and an archive does.
      - run: tar -czf crankie.tar.gz -C dist/command/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: crankie.tar.gz

      - name: The C library
        run: |
          cargo build --release --locked --package crankie-ffi
          mkdir dist/c
          cp target/release/*crankie_ffi.* crates/ffi/include/crankie.h LICENSE-* dist/c
          rm dist/c/*.d dist/c/*.rlib
      - uses: actions/upload-artifact@v4
        with:
          name: c-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: dist/c

      - name: The Godot add-on, for this system
        working-directory: integrations/godot
        run: |
          cargo run --release --locked -- example
          cp ../../LICENSE-* example/addons/crankie
      - uses: actions/upload-artifact@v4
        with:
          name: godot-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: integrations/godot/example/addons

      # Last, as it builds in a container on Linux, and leaves files that belong to root.
      - name: The wheel
        uses: PyO3/maturin-action@v1
        with:
          manylinux: 2_28
          args: --release --locked --manifest-path integrations/python/Cargo.toml --out dist/wheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: dist/wheel

  # One folder, with every system's library, to unpack in a project's addons/.
  godot:
    needs: native
    runs-on: ubuntu-latest
    steps:
      - uses: actions/upload-artifact/merge@v4
        with:
          name: godot
          pattern: godot-*
          delete-merged: true

  # A folder for each ABI, as CRANKIE_LIBRARY_DIR takes them. A static library needs no NDK.
  android:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: aarch64-linux-android, armv7-linux-androideabi, x86_64-linux-android
      - run: |
          library() {
            cargo rustc --release --locked --package crankie-ffi --lib --crate-type staticlib --target "$1"
            install -D -m 644 -t "dist/$2" "target/$1/release/libcrankie_ffi.a"
          }
          library aarch64-linux-android arm64-v8a
          library armv7-linux-androideabi armeabi-v7a
          library x86_64-linux-android x86_64
          cp crates/ffi/include/crankie.h LICENSE-* dist
      - uses: actions/upload-artifact@v4
        with:
          name: c-Android
          if-no-files-found: error
          path: dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.96.0
        with:
          components: rust-src
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: The npm package
        working-directory: web
        run: npm ci && npm run build && npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          if-no-files-found: error
          path: web/crankie-*.tgz

      - name: The Cocos Creator extension
        working-directory: integrations/cocos-creator
        run: npm ci && npm run build
      - uses: actions/upload-artifact@v4
        with:
          name: cocos-creator
          if-no-files-found: error
          path: integrations/cocos-creator/dist

      - name: The studio's site
        working-directory: studio
        run: npm ci && npm run build
      - uses: actions/upload-artifact@v4
        with:
          name: studio
          if-no-files-found: error
          path: studio/dist
