/** What a game can read from a scene in play. */

import { toCss } from "./color.js";
import { ParamAt, PointAt, SpriteAt, StateAt } from "./generated/abi.js";
import { checkPixelRatio, checkSize } from "./limits.js";
import type { Platform } from "./platform.js";
import type { Player, Pointer } from "./wasm/exports.js";
import type { Instance } from "./wasm/instance.js";

/** `[x, y]`. A query fills the one that it is given, so that a frame need make no garbage. */
export type Point = [x: number, y: number];

/** Positions on screen are in logical pixels. */
export abstract class Queries {
  /** @internal */
  protected ratio = 1;
  /** @internal */
  protected readonly cameraOffset: Point = [0, 0];

  /** @internal */
  protected constructor(
    /** @internal */ protected readonly wasm: Instance<Player>,
    /** @internal */ protected readonly platform: Platform,
    /** @internal */ protected pointer: Pointer,
  ) {}

  /** Whether the art that `layer` was last handed is all that shows of it. */
  isHandedOver(layer: string): boolean {
    const { wasm, handle } = this;
    wasm.check(wasm.call.crankie_is_handed_over(handle, wasm.string(layer), wasm.answer));
    return wasm.flag(0);
  }

  /** Sets the view that queries and quads are for, in logical pixels. Each draw sets it too. */
  setView(width: number, height: number, pixelRatio = 1): void {
    checkPixelRatio(pixelRatio);
    this.useView(Math.round(width * pixelRatio), Math.round(height * pixelRatio), pixelRatio);
  }

  /** The scene's time, in seconds. */
  get time(): number {
    return this.state().double(StateAt.time);
  }

  /** Whether `pause` holds it. */
  get paused(): boolean {
    return this.state().flag(StateAt.paused);
  }

  /** Whether a cross-fade is under way. */
  get fading(): boolean {
    return this.state().flag(StateAt.fading);
  }

  /** The camera's position, in scene units, with what `scroll`, `pointer` and `tilt` add. */
  get camera(): Point {
    const [x, y] = this.cameraOffset;
    return [
      x + this.state().double(StateAt.camera),
      y + this.wasm.double(StateAt.camera + PointAt.y),
    ];
  }

  /** The camera's angle, in degrees clockwise. */
  get cameraAngle(): number {
    return this.state().double(StateAt.camera_angle);
  }

  /** @internal The most that any layer moves for each unit that the camera does. */
  get maxParallax(): number {
    return this.wasm.call.crankie_max_parallax(this.handle);
  }

  /** The camera's zoom. */
  get zoom(): number {
    return this.state().double(StateAt.zoom);
  }

  /** The scene's design size, if it has one. */
  get size(): Point | undefined {
    const width = this.state().double(StateAt.size);
    return width ? [width, this.wasm.double(StateAt.size + PointAt.y)] : undefined;
  }

  /** The names of the layers, back to front. A layer with none has "". */
  get layers(): string[] {
    const { wasm, handle } = this;
    const name = (_: unknown, index: number) =>
      wasm.readString(wasm.call.crankie_layer_name(handle, index));
    return Array.from({ length: this.state().word(StateAt.layer_count) }, name);
  }

  /** The present factor on the whole scene's speed, or on one layer's apart from that. */
  speed(layer?: string): number {
    const { wasm, handle } = this;
    wasm.check(wasm.call.crankie_speed(handle, wasm.string(layer), wasm.answer));
    return wasm.double(0);
  }

  /** The present value of a parameter: a number, or a colour as `#rrggbbaa`. */
  param(name: string): number | string {
    const { wasm, handle } = this;
    wasm.check(wasm.call.crankie_param(handle, wasm.string(name), wasm.answer));
    const color = wasm.answer + ParamAt.color;
    if (wasm.flag(ParamAt.is_color)) return toCss(wasm.bytes.subarray(color, color + 4));
    return wasm.double(ParamAt.number);
  }

  /** How far its velocity has taken a layer, in scene units: negative to the left and up. */
  travelled(layer: string, into: Point = [0, 0]): Point {
    const { wasm, handle } = this;
    return this.point(
      wasm.call.crankie_travelled(handle, wasm.string(layer), wasm.answer),
      1,
      into,
    );
  }

  /** Where a point of the world shows, or one that travels with `layer`. */
  toScreen(x: number, y: number, layer?: string, into: Point = [0, 0]): Point {
    const { wasm, handle } = this;
    const found = wasm.call.crankie_to_screen(handle, wasm.string(layer), x, y, wasm.answer);
    return this.point(found, this.ratio, into);
  }

  /** The point of the world, or of `layer`, that shows at a place on screen. */
  fromScreen(x: number, y: number, layer?: string, into: Point = [0, 0]): Point {
    const { wasm, handle, ratio } = this;
    const name = wasm.string(layer);
    const found = wasm.call.crankie_from_screen(handle, name, x * ratio, y * ratio, wasm.answer);
    return this.point(found, 1, into);
  }

  /** What shows of the world, or of `layer`, in scene units. */
  visibleRect(
    layer?: string,
    into: [x: number, y: number, width: number, height: number] = [0, 0, 0, 0],
  ): typeof into {
    const { wasm, handle } = this;
    wasm.check(wasm.call.crankie_visible_rect(handle, wasm.string(layer), wasm.answer));
    for (let index = 0; index < 4; index++) into[index] = wasm.double(8 * index);
    return into;
  }

  /** A sprite's size in scene units, its count of frames, and the seconds that they take. */
  sprite(name: string): { width: number; height: number; frames: number; duration: number } {
    const { wasm, handle } = this;
    wasm.check(wasm.call.crankie_sprite_info(handle, wasm.string(name), wasm.answer));
    const [width, height, duration] = [
      SpriteAt.size,
      SpriteAt.size + PointAt.y,
      SpriteAt.period,
    ].map((at) => wasm.double(at)) as [number, number, number];
    return { width, height, frames: wasm.word(SpriteAt.frame_count), duration };
  }

  /** @internal */
  protected get handle(): Pointer {
    if (!this.pointer) throw new Error("this backdrop has been disposed");
    return this.pointer;
  }

  /** @internal */
  protected useView(width: number, height: number, ratio: number): void {
    // WebAssembly would turn NaN into 0, and wrap a size that does not fit 32 bits.
    checkSize("the view", width, height);
    this.wasm.check(this.wasm.call.crankie_set_view(this.handle, width, height, ratio, 0));
    this.ratio = ratio;
  }

  private state(): Instance<Player> {
    this.wasm.check(this.wasm.call.crankie_state(this.handle, this.wasm.answer));
    return this.wasm;
  }

  private point(succeeded: number, divisor: number, into: Point): Point {
    this.wasm.check(succeeded);
    into[0] = this.wasm.double(PointAt.x) / divisor;
    into[1] = this.wasm.double(PointAt.y) / divisor;
    return into;
  }
}
