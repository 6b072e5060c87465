# What the checks need. All but Debian's packages stays in the checkout.

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

packages() {
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    chromium cmake debootstrap ffmpeg firefox-esr fontconfig fonts-dejavu-core fonts-dejavu-extra \
    fonts-wqy-microhei g++ gcc-aarch64-linux-gnu imagemagick libc6-dev-arm64-cross libcairo2 \
    libegl1 libgl1 libgl1-mesa-dri libsdl2-dev libvulkan1 libxcursor1 libxi6 libxkbcommon-x11-0 \
    make mesa-vulkan-drivers pkg-config python3-venv qemu-user shellcheck tiled valgrind \
    webkit2gtk-driver x11-apps xauth xdotool xvfb >/dev/null
}

tools() {
  for folder in web studio integrations/cocos-creator; do
    npm ci --prefix "$folder" --no-audit --no-fund
  done
  python3 -m venv target/python
  target/python/bin/pip install --quiet gdtoolkit --requirement benches/requirements.txt
  [ -n "${GODOT-}" ] || install_godot
}

# Debian testing has Godot 4, which runs from a folder of its own.
install_godot() {
  local root="$PWD/target/godot"
  local lib="$root/usr/lib/x86_64-linux-gnu"
  [ -x "$root/usr/bin/godot" ] || as_root debootstrap --variant=minbase \
    --include=godot,libgl1,libgl1-mesa-dri,libegl1,libxcursor1,libxinerama1,libxi6,libxrandr2,libxkbcommon0 \
    forky "$root" "" sid >/dev/null
  cat >"$root.sh" <<SCRIPT
#!/bin/sh
export LIBGL_DRIVERS_PATH="$lib/dri" __EGL_VENDOR_LIBRARY_DIRS="$root/usr/share/glvnd/egl_vendor.d"
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib:$lib/pulseaudio" "$root/usr/bin/godot" "\$@"
SCRIPT
  chmod +x "$root.sh"
}
