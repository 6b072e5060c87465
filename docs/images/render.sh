#!/bin/sh
# Remakes the pictures in this folder. Needs `crankie` and `ffmpeg` on the PATH.
set -eu
cd "$(dirname "$0")"

preview() { # scene, size, time
    crankie render "../../scenes/$1/scene.toml" --size "$2" --time "$3" --frames 1 --quality 85 -o "$1.webp"
}
preview runner 640x360 11
preview snowfall 640x360 2
preview drive 640x360 1
preview menu 640x360 3
preview title-card 640x360 2
preview space-level 270x360 30
preview aurora 640x360 4
preview balloons 640x360 0
preview reef 640x360 4
preview cavern 640x360 4
preview canyon 640x360 2
preview downtown 640x360 3
preview shooter 300x360 0
preview side-scroller 640x360 0
preview scrolling-map 203x360 0

# The whole 24 s loop at three times its speed, which is what fits in 2 MB.
crankie render --size 768x288 --fps 20/3 --frames 160 -o - |
    ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 768x288 -r 20 -i - \
        -c:v libwebp_anim -quality 50 -loop 0 builtin.webp
