/** A decoded image, and the work on its pixels that comes before the player gets it. */

import type { Drawable, Platform } from "../platform.js";
import type { Coverage } from "../wasm/images.js";
import { readCoverage } from "./coverage.js";

/** An image of a scene. */
export interface Picture {
  image: Drawable;
  /** Whether its file holds premultiplied colours, which the platform has taken for straight ones. */
  premultiplied?: boolean;
  coverage?: Coverage;
}

/** Does what is left of that work, if a canvas may be made yet. A new image goes into `decoded`. */
export function prepare(platform: Platform, decoded: Set<Drawable>, picture: Picture): Picture {
  if (!platform.mayMakeCanvas) return picture;
  if (picture.premultiplied) {
    decoded.add((picture.image = straightened(platform, picture.image)));
    picture.premultiplied = false;
  }
  picture.coverage ??= readCoverage(platform, picture.image);
  return picture;
}

function straightened(platform: Platform, image: Drawable): Drawable {
  const { width, height } = image;
  const context = platform.canvas(width, height);
  context.drawImage(image, 0, 0, width, height, 0, 0, width, height);
  const pixels = context.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const gain = 255 / data[at + 3]!;
    for (let channel = at; channel < at + 3; channel++) data[channel]! *= gain;
  }
  context.putImageData(pixels, 0, 0);
  return platform.freeze(context.canvas);
}
