# The crates in crates/. Each command takes the same ones, so their dependencies are built only once.

build() {
  cargo build --locked --bins --examples --tests
}

tests() {
  cargo test
}

# The tests that need other programs, a display, or other people's files in ../shared.
further_tests() {
  on_display cargo test --no-fail-fast --tests -- --ignored
  keeps_playing target/debug/examples/window scenes/side-scroller/scene.toml
}

lints() {
  shellcheck --shell=bash --external-sources --check-sourced .ci/run .ci/clippy .ci/arm-crankie
  cargo fmt --all --check
  cargo clippy --locked --workspace --all-targets -- -D warnings
  cargo clippy --package crankie --package crankie-ffi --no-default-features -- -D warnings
  cargo clippy --package crankie-ffi --no-default-features --features web,web-reader -- -D warnings
  cargo fmt --manifest-path fuzz/Cargo.toml --check
  cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
}
