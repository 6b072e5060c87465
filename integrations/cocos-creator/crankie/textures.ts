/** Creator's copies of crankie's textures. */

import { gfx, Texture2D } from "cc";
import type { Texture } from "./player.mjs";

const copies = new WeakMap<Texture, Texture2D>();

/** The copy of `texture`, which is uploaded when it is first asked for. */
export function copyOf(texture: Texture, device: gfx.Device): Texture2D {
  const known = copies.get(texture);
  if (known) return known;
  const { image, smooth } = texture;
  const { Filter, PixelFormat, WrapMode } = Texture2D;
  const filter = smooth ? Filter.LINEAR : Filter.NEAREST;
  const copy = new Texture2D();
  copy.reset({ width: image.width, height: image.height, format: PixelFormat.RGBA8888 });
  copy.setFilters(filter, filter);
  copy.setWrapMode(WrapMode.CLAMP_TO_EDGE, WrapMode.CLAMP_TO_EDGE);
  // Creator has no setting for this, and would straighten the alpha of WeChat's canvases.
  const { gl } = device as gfx.Device & { gl: WebGLRenderingContext };
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  copy.uploadData(image as ImageBitmap);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  copies.set(texture, copy);
  return copy;
}

/** Frees the copy of a texture that crankie has dropped. */
export function dropCopy(texture: Texture): void {
  copies.get(texture)?.destroy();
  copies.delete(texture);
}
