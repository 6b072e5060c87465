# The Rust hosts in integrations/. Each is a workspace of its own, so that none needs another's engine.

# They share what they can of one target folder. Clippy compiles the host's own crate, because
# `cargo clippy` would go through the whole engine a second time.
enter() {
  export CARGO_TARGET_DIR="$PWD/target/integrations" RUSTC_WORKSPACE_WRAPPER="$PWD/.ci/clippy"
  export GODOT=${GODOT:-$PWD/target/godot.sh} PATH="$PWD/target/python/bin:$PATH"
  # The compositor's own tests cover every instruction set.
  export RUSTFLAGS='--cfg disable_dispatch_sse4_2 --cfg disable_dispatch_avx512'
  cd "integrations/$1" || return
}

install_module() {
  MATURIN_PEP517_ARGS='--profile dev' pip install --quiet '.[test]'
}

build_engines() {
  for engine in bevy macroquad godot; do
    (enter "$engine" && cargo build --all-targets)
  done
  (enter python && install_module)
}

test_engine() {
  enter "$1"
  cargo fmt --check
  cargo build --all-targets
  on_display cargo test --tests -- --include-ignored
}

bevy() {
  test_engine bevy
  keeps_playing cargo run --quiet --example background
}

macroquad() {
  test_engine macroquad
  keeps_playing cargo run --quiet --example background
}

godot() {
  test_engine godot
  gdformat --check benches example tests
  gdlint benches example tests
}

python() {
  enter python
  cargo fmt --check
  install_module
  pytest --quiet
  ruff format --check
  ruff check
  mypy crankie.pyi examples benches
}

# It draws through the module that `python` has installed.
benchmark() {
  PATH="$PWD/target/python/bin:$PATH"
  cd benches
  ruff format --check
  ruff check
  mypy
  python3 -B main.py --quick
}
