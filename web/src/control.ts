/** Run-time control: what a game changes about a scene in play, and what it can read. */

import { hexadecimal } from "./color.js";
import { checkPixelRatio, checkSize } from "./limits.js";
import type { Platform } from "./platform.js";
import { StateAt, type Player, type Pointer } from "./wasm/abi.js";
import type { Instance } from "./wasm/instance.js";

/** `[x, y]`. A query fills the one that it is given, so that a frame need make no garbage. */
export type Point = [x: number, y: number];

/** What a change of speed applies to, and how long it takes. */
export interface SpeedOptions {
  /** One layer's name. Without it, the whole scene; the two factors multiply. */
  layer?: string;
  /** The seconds over which the speed changes evenly. Default: 0. */
  ramp?: number;
}

/** A call that throws leaves everything as it was. Positions on screen are in logical pixels. */
export abstract class Control {
  /** @internal Told of each change, so that a mounted backdrop at rest draws again. */
  onChange: (() => void) | undefined;
  /** @internal */
  protected ratio = 1;

  /** @internal */
  protected constructor(
    /** @internal */ protected readonly wasm: Instance<Player>,
    /** @internal */ protected readonly platform: Platform,
    /** @internal */ protected pointer: Pointer,
  ) {}

  /** Lets `seconds` pass, unless paused. */
  step(seconds: number): void {
    this.change(this.wasm.call.crankie_step(this.handle, seconds));
    this.endFrame();
  }

  /** Shows the frame at `seconds` as the scene is written, whatever the speeds have been. */
  seek(seconds: number): void {
    this.change(this.wasm.call.crankie_seek(this.handle, seconds));
    this.endFrame();
  }

  /** Runs from time 0. */
  start(): void {
    this.change(this.wasm.call.crankie_start(this.handle));
  }

  /** Makes `step` do nothing. */
  pause(): void {
    this.change(this.wasm.call.crankie_pause(this.handle));
  }

  /** Goes on from where it was paused. */
  resume(): void {
    this.change(this.wasm.call.crankie_resume(this.handle));
  }

  /** Multiplies velocity and sway by `factor` from now on, with no jump. Animations keep their rate. */
  setSpeed(factor: number, options?: SpeedOptions): void {
    const { wasm, handle } = this;
    this.change(
      wasm.call.crankie_set_speed(handle, wasm.string(options?.layer), factor, options?.ramp ?? 0),
    );
  }

  /** Moves the camera, in scene units. */
  setCamera(x: number, y: number): void {
    this.change(this.wasm.call.crankie_set_camera(this.handle, x, y));
  }

  /** Zooms about the middle of the view. 2 is twice as large. */
  setZoom(zoom: number): void {
    this.change(this.wasm.call.crankie_set_zoom(this.handle, zoom));
  }

  /** Replaces a layer's `opacity`. */
  setOpacity(layer: string, opacity: number): void {
    const { wasm, handle } = this;
    this.change(wasm.call.crankie_set_opacity(handle, wasm.string(layer), opacity));
  }

  /** Replaces a layer's `tint` with a CSS colour. */
  setTint(layer: string, color: string): void {
    const { wasm } = this;
    const handle = this.complete();
    const tint = wasm.string(hexadecimal(this.platform, color), 1);
    this.change(wasm.call.crankie_set_tint(handle, wasm.string(layer), tint));
  }

  /** Shows or hides a layer. A hidden one goes on moving. */
  setVisible(layer: string, visible: boolean): void {
    const { wasm, handle } = this;
    this.change(wasm.call.crankie_set_visible(handle, wasm.string(layer), visible ? 1 : 0));
  }

  /** Replaces a layer's `offset`. */
  setOffset(layer: string, x: number, y: number): void {
    const { wasm, handle } = this;
    this.change(wasm.call.crankie_set_offset(handle, wasm.string(layer), x, y));
  }

  /** Replaces the seed of a layer's `scatter` or `shuffle` with a whole number. */
  setSeed(layer: string, seed: number): void {
    const { wasm, handle } = this;
    this.change(wasm.call.crankie_set_seed(handle, wasm.string(layer), seed));
  }

  /** Cross-fades to the scene of `next`, whose layer names hold from now on. `next` may be disposed. */
  fadeTo(next: Control, seconds: number): void {
    this.change(this.wasm.call.crankie_fade_to(this.complete(), next.complete(), seconds));
  }

  /** Swaps in an edited version of the scene, with no jump. `edited` may be disposed. */
  reload(edited: Control): void {
    this.change(this.wasm.call.crankie_reload(this.complete(), edited.complete()));
  }

  /**
   * Continues `layer` with new art from the first tile boundary that is not in view yet. `art` names
   * a sprite or a layer of `source`, or else of this scene.
   */
  handOver(layer: string, art: string, source: Control = this): void {
    const { wasm } = this;
    const [handle, from] = [this.complete(), source.complete()];
    this.change(wasm.call.crankie_hand_over(handle, wasm.string(layer), from, wasm.string(art, 1)));
  }

  /** Whether the art that `layer` was last handed is all that shows of it. */
  isHandedOver(layer: string): boolean {
    const { wasm, handle } = this;
    wasm.check(wasm.call.crankie_is_handed_over(handle, wasm.string(layer), wasm.answer));
    return wasm.bytes[wasm.answer] === 1;
  }

  /** Sets the view that queries and quads are for, in logical pixels. Each draw sets it too. */
  setView(width: number, height: number, pixelRatio = 1): void {
    checkPixelRatio(pixelRatio);
    this.useView(Math.round(width * pixelRatio), Math.round(height * pixelRatio), pixelRatio);
  }

  /** The scene's time, in seconds. */
  get time(): number {
    return this.state().double(StateAt.Time);
  }

  /** Whether `pause` holds it. */
  get paused(): boolean {
    return (this.state().word(StateAt.Paused) & 1) === 1;
  }

  /** Whether a cross-fade is under way. */
  get fading(): boolean {
    return this.state().bytes[this.wasm.answer + StateAt.Fading] === 1;
  }

  /** The camera's position, in scene units. */
  get camera(): Point {
    return [this.state().double(StateAt.Camera), this.wasm.double(StateAt.Camera + 8)];
  }

  /** The camera's zoom. */
  get zoom(): number {
    return this.state().double(StateAt.Zoom);
  }

  /** The scene's design size, if it has one. */
  get size(): Point | undefined {
    const width = this.state().double(StateAt.DesignSize);
    return width ? [width, this.wasm.double(StateAt.DesignSize + 8)] : undefined;
  }

  /** The names of the layers, back to front. A layer with none has "". */
  get layers(): string[] {
    const { wasm, handle } = this;
    const name = (_: unknown, index: number) =>
      wasm.readString(wasm.call.crankie_layer_name(handle, index));
    return Array.from({ length: this.state().word(StateAt.LayerCount) }, name);
  }

  /** The present factor on the whole scene's speed, or on one layer's apart from that. */
  speed(layer?: string): number {
    const { wasm, handle } = this;
    wasm.check(wasm.call.crankie_speed(handle, wasm.string(layer), wasm.answer));
    return wasm.double(0);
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
    const [width, height, duration] = [wasm.double(0), wasm.double(8), wasm.double(16)];
    return { width, height, frames: wasm.word(24), duration };
  }

  /** @internal */
  protected get handle(): Pointer {
    if (!this.pointer) throw new Error("this backdrop has been disposed");
    return this.pointer;
  }

  /** @internal The handle, once the load's last step, which needs a canvas, is done. */
  protected abstract complete(): Pointer;

  /** @internal */
  protected abstract endFrame(): void;

  /** @internal */
  protected useView(width: number, height: number, ratio: number): void {
    // WebAssembly would turn NaN into 0, and wrap a size that does not fit 32 bits.
    checkSize("the view", width, height);
    this.wasm.check(this.wasm.call.crankie_set_view(this.handle, width, height, ratio, 0));
    this.ratio = ratio;
  }

  private change(succeeded: number): void {
    this.wasm.check(succeeded);
    this.onChange?.();
  }

  private state(): Instance<Player> {
    this.wasm.check(this.wasm.call.crankie_state(this.handle, this.wasm.answer));
    return this.wasm;
  }

  private point(succeeded: number, divisor: number, into: Point): Point {
    this.wasm.check(succeeded);
    into[0] = this.wasm.double(0) / divisor;
    into[1] = this.wasm.double(8) / divisor;
    return into;
  }
}
