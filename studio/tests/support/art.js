// Small art for the tests.

import { paint, toPng } from "../../../web/tests/support/pictures.js";

const [WIDTH, HEIGHT] = [160, 90];
const CLEAR = [0, 0, 0, 0];

export const sky = (red = 90) =>
  toPng(paint(WIDTH, HEIGHT, (x, y) => [red + y, 140 + y, 250, 255]));

/** Smooth hills whose tops lie around the row `top`. Unless `waves` is whole, they do not tile. */
export function hills(top, [red, green, blue], waves = 2) {
  const color = (x, y) => {
    const depth = y - top - 8 * Math.sin((2 * Math.PI * waves * x) / WIDTH);
    const alpha = Math.round(255 * Math.min(1, depth / 1.5));
    return depth > 0 ? [red + (y >> 1), green + Math.round(depth / 2), blue, alpha] : CLEAR;
  };
  return toPng(paint(WIDTH, HEIGHT, color));
}

/** Layers, from back to front, with `prefix` before each name. */
export const pack = (prefix = "", tone = 0) => ({
  [`${prefix}1-sky.png`]: sky(90 - tone),
  [`${prefix}2-far.png`]: hills(35, [90 + tone, 130, 160]),
  [`${prefix}3-middle.png`]: hills(52, [40 + tone, 120, 80], 3),
  [`${prefix}4-near.png`]: hills(70, [20 + tone, 60, 30], 1),
});

export const SCENE_TEXT = `# Hills, by hand.
size = [160, 90]   # small

[params]
dusk = 0

# The sky stands still.
[[layer]]
name = "sky"
image = 'art/1-sky.png'
repeat = "x"
tint = { by = "dusk", keys = [[0, "white"], [1, "#c86"]] }

[[layer]]
name = "far"
image = "art/2-far.png"
velocity = [ -80.0, 0 ]   # a lap in 2 s
repeat = "x"

# The nearest.
[[layer]]
name = "near"
image = "art/4-near.png"
velocity = [-160, 0]
repeat = "x"
opacity = 1   # solid
`;

/** A saved scene that loops in 2 s. */
export const scene = (text = SCENE_TEXT) => ({ "scene.toml": text, ...pack("art/") });

/** A Tiled map of two tiles, with its tileset. */
export const map = () => ({
  "tiles.png": toPng(paint(32, 16, (x, y) => [x * 8, y * 16, x < 16 ? 0 : 200, 255])),
  "level.tmx": `<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
      <image source="tiles.png" width="32" height="16"/></tileset>
    <layer id="1" name="ground" width="4" height="2"><data encoding="csv">1,2,2,1,2,1,1,2</data></layer></map>`,
});

export const LAYERED_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="90">
  <g id="sky"><rect width="160" height="90" fill="#8cf"/></g>
  <g id="moon" style="display:none"><circle cx="40" cy="20" r="12" fill="#ffd"/></g>
  <g id="hills"><path d="M0 60Q80 10 160 60V90H0Z" fill="#484"/></g>
  <g id="ground"><path d="M0 80Q80 60 160 80V90H0Z" fill="#242"/></g></svg>`;
