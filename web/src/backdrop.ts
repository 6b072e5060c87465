/** A scene in play, and the ways to draw it. */

import { Control } from "./control.js";
import { Lister, type LayerRange } from "./drawing/lister.js";
import { IDENTITY, Interposer, paint } from "./drawing/painter.js";
import { Placing, type Area } from "./drawing/placing.js";
import { quadListOf, type QuadList } from "./drawing/quads.js";
import type { Build } from "./loading/draft.js";
import type { Context, Platform } from "./platform.js";
import type { Player, Pointer } from "./wasm/abi.js";
import { freeUnusedImages } from "./wasm/images.js";
import type { Instance } from "./wasm/instance.js";

/** Which layers a draw takes, and where it puts them. */
export interface DrawOptions extends LayerRange, Area {}

const DEFAULTS: DrawOptions = {};

/** A scene in play. Call `dispose` when it is no longer needed. */
export class Backdrop extends Control {
  /** @internal Told of `dispose`, so that a mounted backdrop stops. */
  onDispose: (() => void) | undefined;

  private readonly forCanvas: Lister;
  private readonly forEngine: Lister;
  private readonly list: QuadList;
  private readonly placing = new Placing();
  private readonly interposer: Interposer;
  /** The context that the frame's backmost layer has been drawn on. */
  private begunOn: Context | undefined;

  private constructor(
    wasm: Instance<Player>,
    platform: Platform,
    pointer: Pointer,
    /** Builds the scene in full, if the load could make no canvas yet. */
    private rebuild: Build | undefined,
  ) {
    super(wasm, platform, pointer);
    this.forCanvas = new Lister(wasm, platform, true);
    this.forEngine = new Lister(wasm, platform, false);
    this.list = quadListOf(this.forEngine);
    this.interposer = new Interposer(platform);
  }

  /** @internal Takes over a handle, or frees it and throws if this platform cannot draw it. */
  static adopt(wasm: Instance<Player>, platform: Platform, pointer: Pointer, rebuild?: Build) {
    const backdrop = new Backdrop(wasm, platform, pointer, rebuild);
    try {
      backdrop.forCanvas.check(pointer);
    } catch (error) {
      backdrop.dispose();
      throw error;
    }
    return backdrop;
  }

  /** Draws the scene, or a range of its layers, over what the canvas holds. */
  draw(context: Context, options: DrawOptions = DEFAULTS): void {
    const { forCanvas, placing } = this;
    if (!this.place(context, options)) return;
    if (options.from === undefined) {
      // A game that moves only the camera never steps, and its frames must end too.
      if (this.begunOn === context) this.endFrame();
      this.begunOn = context;
    }
    forCanvas.listLayers(this.handle, options, context.globalAlpha === 1);
    if (placing.snapped) paint(context, forCanvas, placing);
    else this.interposer.paint(context, forCanvas, placing);
  }

  /** Draws a sprite with its top-left at a point of the world. Frames count from 0, and wrap round. */
  drawSprite(
    context: Context,
    name: string,
    x: number,
    y: number,
    frame = 0,
    area: Area = DEFAULTS,
  ): void {
    if (!this.place(context, area)) return;
    this.forCanvas.listSprite(this.handle, name, x, y, this.frameOf(name, frame));
    paint(context, this.forCanvas, this.placing);
  }

  /** The scene, or a range of its layers, as quads in the view that `setView` has set. */
  quads(range: LayerRange = DEFAULTS): QuadList {
    if (range.from === undefined) this.forEngine.frameEnded = true;
    this.forEngine.listLayers(this.complete(), range, true);
    return this.list;
  }

  /** What `drawSprite` would draw, as quads. */
  spriteQuads(name: string, x: number, y: number, frame = 0): QuadList {
    this.forEngine.listSprite(this.complete(), name, x, y, this.frameOf(name, frame));
    return this.list;
  }

  /** Stops a mounted backdrop, and frees its images and textures. Any later call throws. */
  dispose(): void {
    const { wasm, pointer } = this;
    if (!pointer) return;
    this.onDispose?.();
    this.pointer = 0;
    this.onChange = this.onDispose = this.begunOn = this.rebuild = undefined;
    wasm.call.crankie_free(pointer);
    this.forCanvas.close();
    this.forEngine.close();
    this.interposer.close();
    freeUnusedImages(wasm, this.platform);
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
    this.forCanvas.frameEnded = this.forEngine.frameEnded = true;
    this.begunOn = undefined;
  }

  /** A frame's number in the 32 bits that WebAssembly takes. */
  private frameOf(sprite: string, frame: number): number {
    if (!(frame >= 0 && frame < Infinity))
      throw new Error(`\`frame\` must be 0 or more, not ${frame}`);
    return frame < 2 ** 32 ? frame : frame % this.sprite(sprite).frames;
  }

  private place(context: Context, area: Area): boolean {
    const { placing } = this;
    this.complete();
    const transform =
      area.transform ?? context.getTransform?.() ?? this.platform.assumedTransform?.(context);
    if (!placing.fit(context, transform ?? IDENTITY, area)) return false;
    this.useView(placing.width, placing.height, placing.ratio);
    return true;
  }
}
