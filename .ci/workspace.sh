# The crates in crates/. Naming the same ones each time builds each dependency with one set of features.
# The studio's crate is tested in browsers.
CRATES=(--locked --workspace --exclude crankie-studio)

build() {
  cargo build "${CRATES[@]}" --bins --examples --tests
}

tests() {
  cargo test "${CRATES[@]}" --no-fail-fast
}

# The tests that need other programs, a display, or other people's files in ../shared.
further_tests() {
  on_display cargo test "${CRATES[@]}" --no-fail-fast --tests -- --ignored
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
