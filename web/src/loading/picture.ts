/** A decoded image, and the work on its pixels that comes before the player gets it. */

import type { Drawable, Frame, Platform } from "../platform.js";
import type { Coverage } from "../wasm/images.js";
import { readCoverage } from "./coverage.js";
import { readPixels, straighten } from "../readback.js";

/** An image of a scene, or one frame of it. */
export interface Picture extends Frame {
  /** Whether its file holds premultiplied colours, which the platform has taken for straight ones. */
  premultiplied?: boolean;
  coverage?: Coverage;
  /** Whether it comes from a site that forbids reading it. */
  isTainted?: boolean;
}

/** Does what is left of that work, if a canvas may be made yet. A new image goes into `decoded`. */
export function prepare(platform: Platform, decoded: Set<Drawable>, picture: Picture): Picture {
  if (!platform.mayMakeCanvas) return picture;
  if (picture.premultiplied) {
    decoded.add((picture.image = straightened(platform, picture.image)));
    picture.premultiplied = false;
  }
  try {
    if (!picture.isTainted) picture.coverage ??= readCoverage(platform, picture.image);
  } catch (error) {
    if ((error as Error).name !== "SecurityError") throw error;
    picture.isTainted = true;
  }
  return picture;
}

function straightened(platform: Platform, image: Drawable): Drawable {
  const [context, pixels] = readPixels(platform, image, "an atlas page with premultiplied alpha");
  straighten(pixels.data);
  context.putImageData(pixels, 0, 0);
  return platform.freeze(context.canvas);
}
