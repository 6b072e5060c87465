/** A scene in play, and the ways to draw it. */

import { CanvasRenderer } from "./canvas/renderer.js";
import { Control } from "./control.js";
import { EngineList, type DrawList } from "./drawing/draw-list.js";
import type { LayerRange, Tessellator } from "./drawing/tessellator.js";
import { IDENTITY, ViewFit, type Area } from "./drawing/view-fit.js";
import { checkOptions } from "./options.js";
import type { Context, Platform, Size, Transform } from "./platform.js";
import type { Player, Pointer } from "./wasm/exports.js";
import { freeUnusedImages } from "./wasm/images.js";
import type { Instance } from "./wasm/instance.js";
import { Device } from "./webgl/device.js";
import { isGl, type Gl, type GlContext } from "./webgl/gl.js";
import { GlRenderer, type Target } from "./webgl/renderer.js";

/** Which layers a draw takes, and where it puts them. */
export interface DrawOptions extends LayerRange, Area, GlOptions {}

/** How a draw shares a WebGL context. */
export interface GlOptions {
  /**
   * With `false`, the blend function, blend equation and colour mask stay as the draw has set them.
   * Reading those takes longer than all the rest of its script.
   */
  restoreBlending?: boolean;
}

const DRAW_OPTIONS = "from to before x y width height transform restoreBlending".split(" ");
const DEFAULTS: DrawOptions & Target = {};

/** A scene in play. Call `dispose` when it is no longer needed. */
export class Backdrop extends Control {
  /** @internal Told of `dispose`, so that a mounted backdrop stops. */
  onDispose: (() => void) | undefined;
  /** @internal Makes a mounted backdrop read its options again. */
  replay: (() => void) | undefined;
  /** @internal Whether it has an image from a site that sends no CORS headers. */
  hasTaintedArt = false;
  /** @internal Whether this frame has made textures, so that others may be waiting for the next. */
  isSettling = false;

  private readonly canvasRenderer: CanvasRenderer;
  private readonly forEngine: EngineList;
  private glRenderers: GlRenderer[] = [];
  private readonly fit: ViewFit;
  /** The sprite that the present draw is of, if it is not of layers. It is reused. */
  private readonly placed = { name: "", x: 0.5, y: 0.5, frame: 0 };
  /** The context that the frame's backmost layer has been drawn on. */
  private begunOn: object | undefined;

  /** @internal Takes over a handle. `rebuild` builds the scene in full, if the load could not. */
  constructor(
    wasm: Instance<Player>,
    platform: Platform,
    pointer: Pointer,
    private rebuild?: () => Pointer,
  ) {
    super(wasm, platform, pointer);
    this.fit = new ViewFit(wasm);
    this.canvasRenderer = new CanvasRenderer(wasm, platform);
    this.forEngine = new EngineList(wasm, platform);
  }

  /** Draws the scene, or a range of its layers, over what a 2D or WebGL context holds. */
  draw(context: Context | GlContext, options: DrawOptions = DEFAULTS): void {
    checkOptions(options, DRAW_OPTIONS);
    this.drawInto(context, options, DEFAULTS);
  }

  /** Draws a sprite with its top-left at a point of the world. Frames count from 0, and wrap round. */
  drawSprite(
    context: Context | GlContext,
    name: string,
    x: number,
    y: number,
    frame = 0,
    area: Area & GlOptions = DEFAULTS,
  ): void {
    const { placed } = this;
    checkOptions(area, DRAW_OPTIONS);
    placed.name = name;
    placed.x = x;
    placed.y = y;
    placed.frame = this.frameOf(name, frame);
    this.render(context, area, DEFAULTS, true);
  }

  /** The scene, or a range of its layers, as batches in the view that `setView` has set. */
  quads(range: LayerRange = DEFAULTS, opacity = 1): DrawList {
    const { tessellator } = this.forEngine;
    checkOptions(range, DRAW_OPTIONS);
    this.complete();
    if (range.from === undefined) tessellator.frameEnded = true;
    tessellator.setOpacity(opacity, true);
    this.list(tessellator, range, false);
    return this.forEngine.read();
  }

  /** What `drawSprite` would draw, as batches. */
  spriteQuads(name: string, x: number, y: number, frame = 0): DrawList {
    const { tessellator } = this.forEngine;
    tessellator.setOpacity(1, true);
    tessellator.listSprite(this.complete(), name, x, y, this.frameOf(name, frame));
    return this.forEngine.read();
  }

  /** A second backdrop in the same state, which shares the art and goes its own way. */
  clone(): Backdrop {
    const { wasm } = this;
    const copy = new Backdrop(
      wasm,
      this.platform,
      wasm.check(wasm.call.crankie_clone(this.complete())),
    );
    copy.hasTaintedArt = this.hasTaintedArt;
    copy.ratio = this.ratio;
    return copy;
  }

  /** Stops a mounted backdrop, and frees its images and textures. Any later call throws. */
  dispose(): void {
    const { wasm, pointer } = this;
    if (!pointer) return;
    this.onDispose?.();
    this.pointer = 0;
    this.onChange = this.onDispose = this.begunOn = this.rebuild = this.preloaded = undefined;
    wasm.call.crankie_free(pointer);
    this.canvasRenderer.close();
    this.forEngine.tessellator.close();
    for (const renderer of this.glRenderers.splice(0)) renderer.tessellator.close();
    freeUnusedImages(wasm, this.platform);
  }

  /** @internal `draw`, for callers that know more of who else draws in the context. */
  drawInto(context: Context | GlContext, options: DrawOptions, target: Target): void {
    if (options.from === undefined) {
      // A game that moves only the camera never steps, and its frames must end too.
      if (this.begunOn === context) this.endFrame();
      this.begunOn = context;
    }
    this.render(context, options, target, false);
  }

  /** @internal */
  protected complete(): Pointer {
    const { wasm, handle, rebuild } = this;
    // A game that has come as far as drawing has its screen.
    this.platform.mayMakeCanvas = true;
    if (rebuild) {
      this.rebuild = undefined;
      const full = rebuild();
      wasm.call.crankie_reload(handle, full);
      wasm.call.crankie_free(full);
    }
    return handle;
  }

  /** @internal */
  protected endFrame(): void {
    const { glRenderers } = this;
    this.canvasRenderer.tessellator.frameEnded = this.forEngine.tessellator.frameEnded = true;
    for (let index = 0; index < glRenderers.length; index++)
      glRenderers[index]!.tessellator.frameEnded = true;
    this.begunOn = undefined;
    this.isSettling = false;
  }

  private render(
    context: Context | GlContext,
    options: DrawOptions,
    target: Target,
    isSprite: boolean,
  ) {
    const { canvasRenderer, fit } = this;
    this.complete();
    if (!context)
      throw new TypeError("there is no context to draw in; this canvas or device gives none");
    if (!isGl(context)) {
      const transform = options.transform ?? context.getTransform?.();
      if (!this.place(context.canvas, transform, options, target)) return;
      canvasRenderer.tessellator.setOpacity(1, context.globalAlpha === 1);
      this.list(canvasRenderer.tessellator, options, isSprite);
      return canvasRenderer.paint(context, fit, isSprite);
    }
    const renderer = this.glRendererFor(context as Gl);
    if (!renderer) return;
    renderer.enter(target, options.restoreBlending ?? true);
    try {
      if (!this.place(target.size ?? renderer.size, options.transform, options, target)) return;
      renderer.tessellator.setOpacity(target.alpha ?? 1, true);
      this.list(renderer.tessellator, options, isSprite);
      renderer.paint(fit, target);
    } finally {
      renderer.leave(target);
    }
  }

  private list(tessellator: Tessellator<unknown>, range: LayerRange, isSprite: boolean): void {
    const { handle, placed } = this;
    if (!isSprite && tessellator.frameEnded) this.advancePreload(tessellator);
    if (isSprite) tessellator.listSprite(handle, placed.name, placed.x, placed.y, placed.frame);
    else tessellator.listLayers(handle, range);
    this.isSettling ||= tessellator.textureCount > 0;
  }

  private advancePreload(tessellator: Tessellator<unknown>): void {
    const next = this.preloadedHandle;
    if (!next) return;
    try {
      tessellator.preload(this.handle, next);
      this.isSettling ||= tessellator.textureCount > 0;
    } catch {
      // The scene in play is not at fault. The draw after the cut says what is.
      this.preloaded = undefined;
    }
  }

  /** Nothing while the context is lost. Once it is back, all its textures are made again. */
  private glRendererFor(gl: Gl): GlRenderer | undefined {
    const { glRenderers } = this;
    const device = Device.of(gl);
    for (let index = 0; index < glRenderers.length; index++) {
      if (glRenderers[index]!.device === device) return glRenderers[index];
    }
    return device && this.addGlRenderer(device);
  }

  private addGlRenderer(device: Device): GlRenderer {
    for (const old of this.glRenderers) if (old.device.isLost) old.tessellator.close();
    const renderer = new GlRenderer(this.wasm, this.platform, device);
    this.glRenderers = [...this.glRenderers.filter((old) => !old.device.isLost), renderer];
    return renderer;
  }

  /** A frame's number in the 32 bits that WebAssembly takes. */
  private frameOf(sprite: string, frame: number): number {
    if (!(frame >= 0 && frame < Infinity))
      throw new Error(`\`frame\` must be 0 or more, not ${frame}`);
    return frame < 2 ** 32 ? frame : frame % this.sprite(sprite).frames;
  }

  private place(
    canvas: Size,
    transform: Transform | undefined,
    area: Area,
    { camera }: Target,
  ): boolean {
    const { fit } = this;
    if (camera) {
      this.ratio = transform?.a ?? 1;
      return fit.followCamera(this.handle, canvas, camera, area);
    }
    transform ??= this.platform.assumedTransform?.(canvas) ?? IDENTITY;
    if (!fit.fitCanvas(canvas, transform, area)) return false;
    this.useView(fit.width, fit.height, fit.ratio);
    return true;
  }
}
