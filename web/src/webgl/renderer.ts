/** Draws lists of triangles in a WebGL 1 or 2 context. */

import { Tessellator } from "../drawing/tessellator.js";
import type { Camera } from "../drawing/view-fit.js";
import { BatchAt, BlendMode, VertexAt } from "../generated/abi.js";
import type { Platform, Size, Transform } from "../platform.js";
import type { Player } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";
import type { Device, Shader } from "./device.js";
import type { GlTexture } from "./gl.js";
import { SavedState } from "./state.js";
import { TextureMaker } from "./textures.js";

/** Who else draws in a context. */
export interface Target {
  /** Nobody, so its state need not be kept. */
  isExclusive?: boolean;
  /** An engine, whose viewport and masks hold. This takes its pixels to clip space. */
  projection?: Transform;
  /** The size of those pixels, which a filter's viewport does not tell. */
  size?: Size;
  /** What the engine looks through, in place of the scene's `fit`. */
  camera?: Camera;
  /** A factor on the opacity of every layer. */
  alpha?: number;
}

/** Lists and draws one backdrop in one context. */
export class GlRenderer {
  readonly tessellator: Tessellator<GlTexture>;
  /** The size of what is drawn in, from `enter` on. */
  readonly size: Size = { width: 0, height: 0 };

  private readonly saved: SavedState;
  private readonly viewport = new Int32Array(4);
  private readonly toClip = new Float32Array(9);
  private readonly projection = { a: 0, b: 0, c: 0, d: 0, e: -1, f: 1 };
  /** The vertices of the last draw. While their place and number stay, so does this view of them. */
  private vertices: Uint8Array = new Uint8Array();
  private restoresBlending = false;

  constructor(
    wasm: Instance<Player>,
    platform: Platform,
    readonly device: Device,
  ) {
    const maker = new TextureMaker(device, platform);
    this.saved = new SavedState(device);
    this.tessellator = new Tessellator(wasm, platform, {
      maxTextureSize: Math.min(device.maxTextureSize, platform.textureLimit),
      splitsSolid: true,
      make: (lists, keep) => maker.makeAll(lists, keep),
      free: (texture) => device.isLost || device.gl.deleteTexture(texture),
    });
  }

  /** Takes the context over, until `leave`. Listing needs it too, to make textures. */
  enter({ isExclusive, projection }: Target, restoresBlending: boolean): void {
    const { viewport, size } = this;
    const { gl } = this.device;
    this.restoresBlending = restoresBlending && !isExclusive;
    if (!isExclusive) this.saved.save(!!projection);
    if (this.restoresBlending) this.saved.saveColorMask();
    if (!projection) gl.colorMask(true, true, true, true);
    // Only the viewport tells the size of a framebuffer.
    if (projection || (!isExclusive && gl.getParameter(gl.FRAMEBUFFER_BINDING))) {
      viewport.set(this.saved.viewport);
      size.width = viewport[2]!;
      size.height = viewport[3]!;
    } else {
      viewport.fill(0);
      viewport[2] = gl.drawingBufferWidth;
      viewport[3] = gl.drawingBufferHeight;
      // A very large canvas gets a smaller buffer.
      size.width = gl.canvas?.width ?? viewport[2];
      size.height = gl.canvas?.height ?? viewport[3];
    }
  }

  /** Gives the context back as it was. */
  leave({ isExclusive }: Target): void {
    if (!isExclusive) this.saved.restore();
  }

  /** Draws the last list, whose view goes to the target's pixels by the transform `view`. */
  paint(view: Transform, target: Target): void {
    const { tessellator, device, viewport } = this;
    const { gl } = device;
    const { bytes, words } = tessellator.wasm;
    if (!tessellator.batchCount) return;
    const length = tessellator.quadCount * 4 * VertexAt.SIZE;
    const { buffer, byteOffset, byteLength } = this.vertices;
    if (buffer !== bytes.buffer || byteOffset !== tessellator.vertices || byteLength !== length) {
      this.vertices = bytes.subarray(tessellator.vertices, tessellator.vertices + length);
    }
    this.project(view, target);
    if (this.blends()) {
      if (this.restoresBlending) this.saved.saveBlending();
      gl.blendEquation(gl.FUNC_ADD);
    }
    gl.viewport(viewport[0]!, viewport[1]!, viewport[2]!, viewport[3]!);
    device.setVertices(this.vertices);
    let shader: Shader | undefined;
    let blend: BlendMode | undefined;
    for (let at = tessellator.batches, left = tessellator.batchCount; left--; at += BatchAt.SIZE) {
      const wanted = device.shader(!bytes[at + BatchAt.plain]);
      if (shader !== wanted) {
        gl.useProgram((shader = wanted).program);
        gl.uniformMatrix3fv(shader.toClip, false, this.toClip);
      }
      const mode: BlendMode = words[(at + BatchAt.blend) >>> 2]!;
      if (blend !== mode) {
        const factors = (at + BatchAt.factors) >>> 2;
        if ((blend = mode) === BlendMode.Opaque) gl.disable(gl.BLEND);
        else {
          gl.enable(gl.BLEND);
          gl.blendFunc(words[factors]!, words[factors + 1]!);
        }
      }
      gl.bindTexture(gl.TEXTURE_2D, tessellator.textures[words[(at + BatchAt.texture) >>> 2]!]!);
      device.drawQuads(words[(at + BatchAt.first) >>> 2]!, words[(at + BatchAt.count) >>> 2]!);
    }
  }

  /** Whether any batch of the last list needs blending. */
  private blends(): boolean {
    const { batches, batchCount, wasm } = this.tessellator;
    for (let at = batches, left = batchCount; left--; at += BatchAt.SIZE) {
      const mode: BlendMode = wasm.words[(at + BatchAt.blend) >>> 2]!;
      if (mode !== BlendMode.Opaque) return true;
    }
    return false;
  }

  private project(view: Transform, target: Target): void {
    const { toClip, size } = this;
    this.projection.a = 2 / size.width;
    this.projection.d = -2 / size.height;
    const { a, b, c, d, e, f } = target.projection ?? this.projection;
    toClip[0] = a * view.a + c * view.b;
    toClip[1] = b * view.a + d * view.b;
    toClip[3] = a * view.c + c * view.d;
    toClip[4] = b * view.c + d * view.d;
    toClip[6] = a * view.e + c * view.f + e;
    toClip[7] = b * view.e + d * view.f + f;
  }
}
