/** Textures, made on the GPU. No canvas is drawn on another, and no pixel is read back. */

import { MAX_BATCH_QUADS } from "../drawing/tessellator.js";
import type { Blit, Pass, Pixels, BlitList, Rect } from "../drawing/blit-list.js";
import { VertexAt } from "../generated/abi.js";
import type { Drawable, Platform, Size } from "../platform.js";
import type { Device } from "./device.js";
import { isGl2, type GlTexture } from "./gl.js";
import { enterUploads } from "./state.js";

/** A texture that holds `area` of an image or a pass. */
interface Source {
  texture: GlTexture;
  area: Rect;
}

const WHITE: Pixels = { width: 1, height: 1, rgba: Uint8Array.of(255, 255, 255, 255) };

const originOf = (blit: Blit) => blit.pass ?? blit.image ?? blit.pixels ?? WHITE;

/** Beyond this many parts of an image, it is quicker to upload it once and draw them. */
const MAX_UPLOADS = 16;

/** How often a blit repeats its part of an image, as a gutter does. Endless if it is no plain copy. */
const repeatsOf = ({ image, from, to, flip, transposed }: Blit) =>
  image && !transposed && !flip[0] && !flip[1] ? (to[2] * to[3]) / (from[2] * from[3]) : Infinity;

/** Says what to do about an image that WebGL may not read. */
function explained(error: unknown): unknown {
  if ((error as Error).name !== "SecurityError") return error;
  const message =
    'WebGL cannot show an image from a site that sends no CORS headers; use `renderer: "2d"`';
  return Object.assign(new Error(message), { cause: error });
}

/** Carries out blit lists in one context. */
export class TextureMaker {
  /** Images that are uploaded whole. They serve all the textures of one draw. */
  private readonly uploads = new Map<object, Source>();

  constructor(
    private readonly device: Device,
    private readonly platform: Platform,
  ) {}

  /** Makes each texture, and hands it to `keep`. It leaves blending off, and the viewport changed. */
  makeAll(lists: BlitList[], keep: (list: BlitList, texture: GlTexture) => void): void {
    const { gl } = this.device;
    const leave = enterUploads(gl);
    try {
      for (const list of lists) keep(list, this.make(list));
    } finally {
      this.uploads.forEach(({ texture }) => gl.deleteTexture(texture));
      this.uploads.clear();
      leave();
    }
  }

  private make({ passes, smooth }: BlitList): GlTexture {
    const { gl } = this.device;
    const made: Source[] = [];
    try {
      for (const pass of passes) {
        const texture = this.create(pass);
        made.push({ texture, area: [0, 0, pass.width, pass.height] });
        this.paint(texture, pass, made);
      }
      const { texture } = made.pop()!;
      this.bind(texture, smooth);
      return texture;
    } finally {
      for (const { texture } of made) gl.deleteTexture(texture);
    }
  }

  private paint(target: GlTexture, pass: Pass, passes: Source[]): void {
    const { gl, maxTextureSize } = this.device;
    const framebuffer = isGl2(gl) ? gl.DRAW_FRAMEBUFFER : gl.FRAMEBUFFER;
    gl.framebufferTexture2D(framebuffer, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
    gl.viewport(0, 0, pass.width, pass.height);
    const groups = new Map<object | number, Blit[]>();
    for (const blit of pass.blits) {
      const origin = originOf(blit);
      if (!groups.has(origin)) groups.set(origin, []);
      groups.get(origin)!.push(blit);
    }
    groups.forEach((blits, origin) => {
      if (typeof origin === "number") return this.copy(passes[origin]!, blits, pass);
      const { width, height } = origin as Size;
      if (isGl2(gl) && blits.reduce((sum, blit) => sum + repeatsOf(blit), 0) <= MAX_UPLOADS) {
        return this.uploadInto(target, blits);
      }
      if (Math.max(width, height) <= maxTextureSize) {
        if (!this.uploads.has(origin)) this.uploads.set(origin, this.upload(origin as Size));
        return this.copy(this.uploads.get(origin)!, blits, pass);
      }
      for (const blit of blits) {
        const part = this.upload(origin as Size, blit.from);
        this.copy(part, [blit], pass);
        gl.deleteTexture(part.texture);
      }
    });
  }

  /** Draws blits that all read `source`. */
  private copy({ texture, area }: Source, blits: Blit[], { width, height }: Size): void {
    const { device } = this;
    const { gl } = device;
    const { program, toClip } = device.shader(!!blits[0]!.color);
    gl.useProgram(program);
    // A texture's first row is its top, so y runs the same way in clip space.
    gl.uniformMatrix3fv(toClip, false, [2 / width, 0, 0, 0, 2 / height, 0, -1, -1, 1]);
    for (const smooth of [false, true]) {
      const alike = blits.filter((blit) => blit.smooth === smooth);
      if (alike.length) this.bind(texture, smooth);
      for (let first = 0; first < alike.length; first += MAX_BATCH_QUADS) {
        const batch = alike.slice(first, first + MAX_BATCH_QUADS);
        device.setVertices(verticesOf(batch, area));
        device.drawQuads(0, batch.length);
      }
    }
  }

  /** WebGL 2 can upload parts of an image straight to their places. */
  private uploadInto(target: GlTexture, blits: Blit[]): void {
    const { gl } = this.device;
    const { TEXTURE_2D, RGBA, UNSIGNED_BYTE } = gl;
    const skip = (x: number, y: number) => {
      gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, x);
      gl.pixelStorei(gl.UNPACK_SKIP_ROWS, y);
    };
    gl.bindTexture(TEXTURE_2D, target);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
    try {
      for (const { image, from, to } of blits) {
        const [left, top, width, height] = from;
        skip(left, top);
        for (let y = to[1]; y < to[1] + to[3]; y += height) {
          for (let x = to[0]; x < to[0] + to[2]; x += width) {
            gl.texSubImage2D(
              TEXTURE_2D,
              0,
              x,
              y,
              width,
              height,
              RGBA,
              UNSIGNED_BYTE,
              image as never,
            );
          }
        }
      }
    } catch (error) {
      throw explained(error);
    } finally {
      skip(0, 0);
    }
  }

  /** All of an image, or a `part` of one that is too large for a texture. */
  private upload(image: Drawable | Pixels, part?: Rect): Source {
    const { gl } = this.device;
    const area = part ?? [0, 0, image.width, image.height];
    const [, , width, height] = area;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, +!("rgba" in image));
    if ("rgba" in image) {
      return {
        area,
        texture: this.create({ width, height }, part ? cropped(image, part) : image.rgba),
      };
    }
    const context = part && this.platform.canvas(width, height);
    context?.drawImage(image, ...area, 0, 0, width, height);
    const texture = this.create();
    try {
      const source = (context?.canvas ?? image) as never;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    } catch (error) {
      gl.deleteTexture(texture);
      throw explained(error);
    } finally {
      if (context) this.platform.release(context.canvas);
    }
    return { texture, area };
  }

  /** A new texture, which is left bound. With a `size` and no `rgba`, it is clear. */
  private create(size?: Size, rgba: Uint8Array | null = null): GlTexture {
    const { gl } = this.device;
    const { TEXTURE_2D, RGBA } = gl;
    const texture = gl.createTexture();
    this.bind(texture, false);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    if (size)
      gl.texImage2D(TEXTURE_2D, 0, RGBA, size.width, size.height, 0, RGBA, gl.UNSIGNED_BYTE, rgba);
    return texture;
  }

  private bind(texture: GlTexture, smooth: boolean): void {
    const { gl } = this.device;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, smooth ? gl.LINEAR : gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, smooth ? gl.LINEAR : gl.NEAREST);
  }
}

function cropped({ width, rgba }: Pixels, [x, y, across, down]: Rect): Uint8Array {
  const part = new Uint8Array(4 * across * down);
  for (let row = 0, at = 4 * (y * width + x); row < down; row++, at += 4 * width) {
    part.set(rgba.subarray(at, at + 4 * across), 4 * across * row);
  }
  return part;
}

/** A quad for each blit, whose source has been uploaded as far as `area`. */
function verticesOf(blits: Blit[], area: Rect): Uint8Array {
  const bytes = new Uint8Array(blits.length * 4 * VertexAt.SIZE);
  const floats = new Float32Array(bytes.buffer);
  blits.forEach(({ from, to, flip, transposed, color }, index) => {
    for (let corner = 0; corner < 4; corner++) {
      const at = (4 * index + corner) * VertexAt.SIZE;
      const ends = [+(corner === 1 || corner === 2), +(corner > 1)];
      for (const axis of [0, 1] as const) {
        floats[((at + VertexAt.position) >> 2) + axis] = to[axis] + ends[axis]! * to[axis + 2]!;
        const along = transposed ? 1 - axis : axis;
        const texel = from[along]! + (ends[axis]! ^ +flip[axis]) * from[along + 2]!;
        floats[((at + VertexAt.uv) >> 2) + along] = (texel - area[along]!) / area[along + 2]!;
      }
      color?.forEach((level, channel) => {
        bytes[at + VertexAt.color + channel] =
          channel < 3 ? Math.round((level * color[3]!) / 255) : level;
      });
    }
  });
  return bytes;
}
