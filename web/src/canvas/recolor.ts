/** Tint and haze on a 2D canvas, which has neither. No pixel is read back. */

import type { Rect } from "../drawing/blit-list.js";
import type { Drawable, Platform, Scratch } from "../platform.js";

/** Each squares what still shows through. After these, no alpha is a level off in the result. */
const DOUBLINGS = 7;
/** After this many frames, a colour that has not changed holds still, and an unused copy goes. */
const IDLE_FRAMES = 60;
/** Past this, layers that share a texture also share one copy of it, and take turns to paint it. */
const MAX_TEXELS = 64 << 20;

/** A texture in other colours: its straight RGB times `tint`, plus `added`, both little-endian. */
interface Copy {
  tint: number;
  added: number;
  image: Drawable;
  /** It is kept while the colours are changing. */
  context?: Scratch;
  /** Whether all of it has these colours, and not only what one batch reads. */
  isWhole: boolean;
  /** In which frames it was last drawn, and last changed. */
  drawn: number;
  changed: number;
}

/** The copies of one texture. */
interface Copies {
  list: Copy[];
  /** The texture with no translucency, since `multiply` is right only on that. */
  solid?: Drawable;
}

/** Keeps the recoloured copies of a backdrop's textures. */
export class Recolorer {
  private readonly textures = new Map<Drawable, Copies>();
  private frame = 0;
  private texels = 0;

  constructor(private readonly platform: Platform) {}

  /** The copy of `texture` in these colours, if it is ready. It makes no garbage. */
  find(texture: Drawable, tint: number, added: number): Drawable | undefined {
    const list = this.textures.get(texture)?.list;
    for (let index = 0; list && index < list.length; index++) {
      const copy = list[index]!;
      if (copy.tint !== tint || copy.added !== added || !copy.isWhole) continue;
      copy.drawn = this.frame;
      return copy.image;
    }
    return undefined;
  }

  /** A picture whose `area` is that of `texture` in these colours, until the next call. */
  make(texture: Drawable, tint: number, added: number, area: Rect): Drawable {
    const { platform, frame } = this;
    const { width, height } = texture;
    if (!this.textures.has(texture)) this.textures.set(texture, { list: [] });
    const copies = this.textures.get(texture)!;
    const { list } = copies;
    const same = list.find((copy) => copy.tint === tint && copy.added === added);
    const isFull = this.texels + width * height > MAX_TEXELS;
    // One that was drawn in the last frame, and not yet in this, is the same layer's earlier colour.
    let copy =
      same ?? list.find((copy) => copy.drawn === frame - 1) ?? (isFull ? list[0] : undefined);
    if (!copy) {
      copy = {
        tint,
        added,
        image: this.bake(texture, copies, tint, added),
        isWhole: true,
        drawn: frame,
        changed: frame,
      };
      list.push(copy);
      this.texels += width * height;
      return copy.image;
    }
    if (!copy.context) {
      platform.release(copy.image);
      copy.image = (copy.context = platform.canvas(width, height, true)).canvas;
    }
    Object.assign(copy, { tint, added, isWhole: !!same, drawn: frame, changed: frame });
    this.paint(copy.context, texture, copies, tint, added, same ? [0, 0, width, height] : area);
    return copy.image;
  }

  /** Counts a frame, and now and then frees what only a change of colour needs. */
  beginFrame(): void {
    if (++this.frame % IDLE_FRAMES === 0 && this.textures.size) this.settle();
  }

  /** Frees the copies of `texture`, or only those that `isOld`. */
  free(texture: Drawable, isOld: (copy: Copy) => boolean = () => true): void {
    const copies = this.textures.get(texture);
    if (!copies) return;
    for (const { image } of copies.list.filter(isOld)) {
      this.texels -= texture.width * texture.height;
      this.platform.release(image);
    }
    copies.list = copies.list.filter((copy) => !isOld(copy));
    if (!copies.list.length) this.textures.delete(texture);
    if (!copies.solid || copies.list.some((copy) => copy.context)) return;
    this.platform.release(copies.solid);
    copies.solid = undefined;
  }

  private settle(): void {
    const then = this.frame - IDLE_FRAMES;
    this.textures.forEach((copies, texture) => {
      for (const copy of copies.list) {
        if (!copy.context || copy.changed > then || copy.drawn <= then) continue;
        this.platform.release(copy.image);
        const image = this.bake(texture, copies, copy.tint, copy.added);
        Object.assign(copy, { image, context: undefined, isWhole: true });
      }
      this.free(texture, (copy) => copy.drawn <= then);
    });
  }

  private bake(texture: Drawable, copies: Copies, tint: number, added: number): Drawable {
    const { width, height } = texture;
    const context = this.platform.canvas(width, height);
    this.paint(context, texture, copies, tint, added, [0, 0, width, height]);
    return this.platform.freeze(context.canvas);
  }

  private paint(
    context: Scratch,
    texture: Drawable,
    copies: Copies,
    tint: number,
    added: number,
    area: Rect,
  ): void {
    const channels = (rgb: number) => [0, 8, 16].map((shift) => (rgb >> shift) & 255);
    const scaled = (rgb: number, divisor: number) =>
      channels(rgb).map((level) => Math.min(Math.round(level / divisor) || 0, 255));
    // Not every phone can add, but haze is also a veil over a tint that is brighter by as much.
    const veil = Math.max(...channels(added)) / 255;
    const factors = scaled(tint, 1 - veil);
    context.save();
    context.beginPath();
    context.rect(...area);
    context.clip();
    context.fillStyle = `rgb(${factors.join()})`;
    context.fillRect(...area);
    context.globalCompositeOperation = "multiply";
    context.drawImage((copies.solid ??= this.solidCopy(texture)), ...area, ...area);
    if (veil) {
      context.globalCompositeOperation = "source-over";
      context.fillStyle = `rgba(${scaled(added, veil).join()},${veil})`;
      context.fillRect(...area);
    }
    context.globalCompositeOperation = "destination-in";
    context.drawImage(texture, ...area, ...area);
    context.restore();
  }

  private solidCopy(texture: Drawable): Drawable {
    const { width, height } = texture;
    const context = this.platform.canvas(width, height);
    for (let doubling = 0; doubling <= DOUBLINGS; doubling++) {
      context.drawImage(
        doubling ? context.canvas : texture,
        0,
        0,
        width,
        height,
        0,
        0,
        width,
        height,
      );
    }
    return this.platform.freeze(context.canvas);
  }
}
