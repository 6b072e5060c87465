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

# The whole 24 s loop. AV1 follows the layers' motion, which WebP and GIF cannot.
crankie render --size 1024x384 --fps 30 --frames 720 -o - |
    ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 1024x384 -r 30 -i - \
        -vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p \
        -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 \
        -c:v libsvtav1 -preset 7 -crf 30 -g 720 builtin.avif
