/** The images that the player knows by number. Their pixels stay here. */

import type { Drawable, Platform } from "../platform.js";
import type { Player, Pointer } from "./exports.js";
import type { Instance } from "./instance.js";

/** Where an image is clear and where solid: a byte for each square of `block` texels, by rows. */
export interface Coverage {
  block: number;
  cells: Uint8Array;
}

const images = new Map<number, { image: Drawable; handle: Pointer }>();
let lastId = 0;

/** Makes an image known to the player, which owns it from now on, with its coverage or its RGBA. */
export function shareImage(
  wasm: Instance<Player>,
  image: Drawable,
  known?: Coverage | Uint8Array,
): Pointer {
  const { call } = wasm;
  const [id, { width, height }] = [++lastId, image];
  const described = wasm.check(
    !known
      ? call.crankie_image_external(id, width, height, 0, 0)
      : "cells" in known
        ? wasm.lend(known.cells, (at) =>
            call.crankie_image_external(id, width, height, at, known.block),
          )
        : wasm.lend(known, (at) => call.crankie_image_copied(width, height, at)),
  );
  const handle = call.crankie_image_share(described);
  images.set(id, { image, handle });
  return handle;
}

/** The image that a texture's copy names by `id`. */
export function sharedImage(id: number): Drawable {
  return images.get(id)!.image;
}

/** Frees the images that no scene shows any more. Fades and handovers share them between backdrops. */
export function freeUnusedImages(
  wasm: Instance<Player>,
  platform: Platform,
  spared?: Set<Drawable>,
) {
  images.forEach(({ image, handle }, id) => {
    if (!wasm.call.crankie_image_free_if_unused(handle)) return;
    images.delete(id);
    if (!spared?.has(image)) platform.release(image);
  });
}
