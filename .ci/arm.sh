# The compositor and the command on 64-bit ARM, with NEON, under QEMU.

# The toolchain of the WebAssembly modules has the source of `std`, and so builds for any target.
# Debug assertions are the same on every processor, and cost much time here.
arm_test() {
  local path
  path=$(node -e 'import("./web/scripts/toolchain.js").then((it) => console.log(it.toolchainPath()))')
  PATH=$path RUSTC_BOOTSTRAP=1 CRANKIE="$PWD/.ci/arm-crankie" \
    CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false CARGO_PROFILE_DEV_OVERFLOW_CHECKS=false \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu' \
    cargo test --locked -Zbuild-std --target aarch64-unknown-linux-gnu --target-dir target/arm \
    --package crankie-cpu --package crankie-cli --test it "$@"
}

build_arm() {
  arm_test --no-run
}

# Emulated floating point is very slow, so the tests that mostly wait for the reference renderer, or for
# `check` and `new`, are left to x86-64. And under QEMU a missing program seems to start.
arm() {
  CRANKIE_CASES=4 arm_test --no-fail-fast -- \
    animation:: control:: coverage:: floors:: geometry:: handover:: motion:: random::harsh seams:: \
    sequences:: turning:: calls:: frames:: gif:: loops:: new_sources:: pack:: safety:: seamless:: \
    --skip smooth_art --skip large_clear_and_solid --skip max_size --skip a_missing_ffmpeg
}

arm_bytes() {
  "$HOST_SCENES" target/arm/scenes
  for scene in scenes/*/scene.toml $(grep -l '"layer"' target/arm/scenes/*.json); do
    local frame=(render "$scene" --time 1.013 --size 641x361 --frames 1 -o -)
    "$CRANKIE" "${frame[@]}" >target/arm/expected.rgba
    .ci/arm-crankie "${frame[@]}" | cmp - target/arm/expected.rgba || {
      echo "$scene has other bytes on ARM"
      return 1
    }
  done
}
