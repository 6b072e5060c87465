/** Draws lists of rectangles on a Canvas 2D context. */

import { Tessellator } from "../drawing/tessellator.js";
import { IDENTITY, type ViewFit } from "../drawing/view-fit.js";
import type { Rect } from "../drawing/blit-list.js";
import { BatchAt, BlendMode, RectangleAt } from "../generated/abi.js";
import type { Context, Drawable, Platform, Scratch, Size, Transform } from "../platform.js";
import type { Player, Pointer } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";
import { Recolorer } from "./recolor.js";
import { makeTexture, type Texture } from "./textures.js";

const OPERATIONS = {
  [BlendMode.Normal]: "source-over",
  [BlendMode.Add]: "lighter",
  [BlendMode.Screen]: "screen",
  [BlendMode.Multiply]: "multiply",
  [BlendMode.Opaque]: "source-over",
};

/** The RGB of a little-endian colour. */
const RGB = 0xffffff;

/** A canvas that is redrawn in every frame, and kept from one to the next. */
class ScratchCanvas {
  private context: Scratch | undefined;

  constructor(private readonly platform: Platform) {}

  /** It is cleared, and at least this large. */
  take(width: number, height: number): Scratch {
    const { width: across = 0, height: down = 0 } = this.context?.canvas ?? {};
    if (across < width || down < height) {
      this.close();
      this.context = this.platform.canvas(Math.max(across, width), Math.max(down, height), true);
    }
    this.context!.setTransform(1, 0, 0, 1, 0, 0);
    this.context!.clearRect(0, 0, across, down);
    return this.context!;
  }

  close(): void {
    if (this.context) this.platform.release(this.context.canvas);
    this.context = undefined;
  }
}

/** Lists and draws one backdrop, for any number of 2D contexts. */
export class CanvasRenderer {
  readonly tessellator: Tessellator<Texture>;
  private readonly recolorer: Recolorer;
  /** A turned canvas smooths the edges of rectangles into seams, so these are drawn whole. */
  private readonly frame: ScratchCanvas;
  private readonly turnedLayer: ScratchCanvas;

  constructor(wasm: Instance<Player>, platform: Platform) {
    this.recolorer = new Recolorer(platform);
    this.frame = new ScratchCanvas(platform);
    this.turnedLayer = new ScratchCanvas(platform);
    this.tessellator = new Tessellator(wasm, platform, {
      maxTextureSize: platform.textureLimit,
      isCanvas: true,
      make: (lists, keep) => lists.forEach((one) => keep(one, makeTexture(platform, one))),
      free: ({ image }) => (this.recolorer.free(image), platform.release(image)),
      beginFrame: () => this.recolorer.beginFrame(),
    });
  }

  /** Draws the last list, and leaves the context's state as it was. */
  paint(context: Context, view: ViewFit, isSeamless = false): void {
    const { width, height } = view;
    const spare = view.isAligned || isSeamless ? undefined : this.frame.take(width, height);
    context.save();
    try {
      context.shadowColor = "transparent";
      context.imageSmoothingQuality = "low";
      if (!spare) return this.paintBatches(context, view, view, context.globalAlpha);
      this.paintBatches(spare, IDENTITY, view, context.globalAlpha);
      context.globalAlpha = 1;
      context.globalCompositeOperation = "source-over";
      context.imageSmoothingEnabled = true;
      context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
      context.drawImage(spare.canvas, 0, 0, width, height, 0, 0, width, height);
    } finally {
      context.restore();
    }
  }

  /** Frees every texture and canvas. */
  close(): void {
    this.tessellator.close();
    this.frame.close();
    this.turnedLayer.close();
  }

  private paintBatches(context: Context, view: Transform, size: Size, opacity: number): void {
    const { tessellator } = this;
    const { bytes, words } = tessellator.wasm;
    let scratch: Scratch | undefined;
    context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
    // Turned rectangles may overhang the view.
    if (
      view.e ||
      view.f ||
      size.width < context.canvas.width ||
      size.height < context.canvas.height
    ) {
      context.beginPath();
      context.rect(0, 0, size.width, size.height);
      context.clip();
    }
    for (let at = tessellator.batches, left = tessellator.batchCount; left--; at += BatchAt.SIZE) {
      const texture = tessellator.textures[words[(at + BatchAt.texture) >>> 2]!];
      if (bytes[at + BatchAt.on_scratch]) {
        scratch ??= this.turnedLayer.take(tessellator.scratchWidth, tessellator.scratchHeight);
        this.paintBatch(scratch, IDENTITY, 1, at, texture!.image);
      } else if (texture) this.paintBatch(context, view, opacity, at, texture.image);
      else if (scratch) {
        this.paintBatch(context, view, opacity, at, scratch.canvas);
        scratch = undefined;
      }
    }
  }

  /** The context has the transform `view`, before and after. Each setting costs a call. */
  private paintBatch(
    context: Context,
    view: Transform,
    opacity: number,
    batch: Pointer,
    texture: Drawable,
  ): void {
    const { recolorer } = this;
    const { bytes, words, floats } = this.tessellator.wasm;
    context.imageSmoothingEnabled = bytes[batch + BatchAt.smooth] === 1;
    const blend: BlendMode = words[(batch + BatchAt.blend) >>> 2]!;
    context.globalCompositeOperation = OPERATIONS[blend];
    let at = this.tessellator.rectangles + words[(batch + BatchAt.first) >>> 2]! * RectangleAt.SIZE;
    const end = at + words[(batch + BatchAt.count) >>> 2]! * RectangleAt.SIZE;
    let image = texture;
    let tint = RGB;
    let added = 0;
    let alpha = -1;
    let isTransformed = false;
    for (; at < end; at += RectangleAt.SIZE) {
      const color = words[(at + RectangleAt.color) >>> 2]!;
      if (alpha !== color >>> 24) context.globalAlpha = (opacity * (alpha = color >>> 24)) / 255;
      if (tint !== (color & RGB) || added !== words[(at + RectangleAt.added) >>> 2]) {
        tint = color & RGB;
        added = words[(at + RectangleAt.added) >>> 2]!;
        image =
          tint === RGB && !added
            ? texture
            : (recolorer.find(texture, tint, added) ??
              recolorer.make(texture, tint, added, this.areaRead(texture, at, end)));
      }
      if (bytes[at + RectangleAt.transformed]) {
        if (isTransformed) context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
        const m = (at + RectangleAt.transform) >>> 2;
        // prettier-ignore
        context.transform(
          floats[m]!, floats[m + 1]!, floats[m + 2]!, floats[m + 3]!, floats[m + 4]!, floats[m + 5]!,
        );
        isTransformed = true;
      } else if (isTransformed) {
        context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
        isTransformed = false;
      }
      const from = (at + RectangleAt.source) >>> 2;
      const to = (at + RectangleAt.dest) >>> 2;
      // prettier-ignore
      context.drawImage(
        image,
        floats[from]!, floats[from + 1]!, floats[from + 2]!, floats[from + 3]!,
        floats[to]!, floats[to + 1]!, floats[to + 2]!, floats[to + 3]!,
      );
    }
    if (isTransformed) context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
  }

  /** The part of `texture` that the rectangles from `first` up to `end` read. */
  private areaRead(texture: Drawable, first: Pointer, end: Pointer): Rect {
    const { floats } = this.tessellator.wasm;
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    for (let at = first; at < end; at += RectangleAt.SIZE) {
      const from = (at + RectangleAt.source) >>> 2;
      left = Math.min(left, floats[from]!);
      top = Math.min(top, floats[from + 1]!);
      right = Math.max(right, floats[from]! + floats[from + 2]!);
      bottom = Math.max(bottom, floats[from + 1]! + floats[from + 3]!);
    }
    // The filter reads one texel further.
    [left, top] = [Math.max(Math.floor(left) - 1, 0), Math.max(Math.floor(top) - 1, 0)];
    right = Math.min(Math.ceil(right) + 1, texture.width);
    bottom = Math.min(Math.ceil(bottom) + 1, texture.height);
    return [left, top, right - left, bottom - top];
  }
}
