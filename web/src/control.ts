/** Run-time control: what a game changes about a scene in play. */

import { hexadecimal } from "./color.js";
import { checkOptions } from "./options.js";
import { Queries } from "./queries.js";
import type { Pointer } from "./wasm/exports.js";

/** How long a change takes. */
export interface RampOptions {
  /** The seconds over which the value changes evenly, from the one that shows. Default: 0. */
  ramp?: number;
}

/** What a change of speed applies to, and how long it takes. */
export interface SpeedOptions extends RampOptions {
  /** One layer's name. Without it, the whole scene; the two factors multiply. */
  layer?: string;
}

const [RAMP_OPTIONS, SPEED_OPTIONS] = [["ramp"], ["ramp", "layer"]];

/** A setter replaces what the scene has written, track or not, and `null` restores that. */
export abstract class Control extends Queries {
  /** @internal Told of each change, so that a mounted backdrop at rest draws again. */
  onChange: (() => void) | undefined;
  /** @internal Whether a ramp has been set since the last `seek`. */
  hasRamped = false;
  /** @internal The backdrop whose textures each frame makes some of. */
  protected preloaded: Control | undefined;

  /** Lets `seconds` pass, unless paused. */
  step(seconds: number): void {
    this.change(this.wasm.call.crankie_step(this.handle, seconds));
    this.endFrame();
  }

  /** Shows the frame at `seconds` as the scene is written, whatever the speeds have been. */
  seek(seconds: number): void {
    this.change(this.wasm.call.crankie_seek(this.handle, seconds));
    this.hasRamped = false;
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

  /** Multiplies velocity, spin and sway by `factor`, with no jump. Animations keep their rate. */
  setSpeed(factor: number | null, options?: SpeedOptions): void {
    const { wasm, handle } = this;
    checkOptions(options, SPEED_OPTIONS);
    const layer = wasm.string(options?.layer);
    this.change(
      wasm.call.crankie_set_speed(handle, layer, factor === null ? 1 : factor, options?.ramp ?? 0),
    );
  }

  /** Moves the camera, in scene units. */
  setCamera(x: number, y: number, options?: RampOptions): void;
  setCamera(written: null, options?: RampOptions): void;
  setCamera(x: number | null, y?: number | RampOptions, options?: RampOptions): void {
    this.setPair("camera", undefined, x, y, options);
  }

  /** Zooms about the middle of the view. 2 is twice as large. */
  setZoom(zoom: number | null, options?: RampOptions): void {
    this.set("zoom", undefined, options, zoom);
  }

  /** Turns the camera clockwise by `degrees`, and so the picture the other way. */
  setCameraAngle(degrees: number | null, options?: RampOptions): void {
    this.set("camera_angle", undefined, options, degrees);
  }

  /** Sets one of the scene's `params` to a number or a CSS colour. */
  setParam(name: string, value: number | string | null, options?: RampOptions): void {
    // A slider gives its number as text.
    if (typeof value === "string" && isNaN(+value)) this.setColor("params", name, value, options);
    else this.set("params", name, options, value === null ? null : +value);
  }

  /** Replaces a layer's `opacity`. It is clamped to 0 and 1. */
  setOpacity(layer: string, opacity: number | null, options?: RampOptions): void {
    this.set("opacity", layer, options, opacity);
  }

  /** Replaces a layer's `tint` with a CSS colour. */
  setTint(layer: string, color: string | null, options?: RampOptions): void {
    this.setColor("tint", layer, color, options);
  }

  /** Replaces a layer's `haze` with a CSS colour, whose alpha says how far the art goes toward it. */
  setHaze(layer: string, color: string | null, options?: RampOptions): void {
    this.setColor("haze", layer, color, options);
  }

  /** Shows or hides a layer. A hidden one goes on moving. */
  setVisible(layer: string, visible: boolean | null): void {
    this.set("visible", layer, undefined, visible === null ? null : +!!visible);
  }

  /** Replaces a layer's `offset`. */
  setOffset(layer: string, x: number, y: number, options?: RampOptions): void;
  setOffset(layer: string, written: null, options?: RampOptions): void;
  setOffset(
    layer: string,
    x: number | null,
    y?: number | RampOptions,
    options?: RampOptions,
  ): void {
    this.setPair("offset", layer, x, y, options);
  }

  /** Replaces the seed of a layer's `scatter` or `shuffle` with a whole number. */
  setSeed(layer: string, seed: number | null): void {
    this.set("seed", layer, undefined, seed);
  }

  /** Cross-fades to the scene of `next`, whose layer names hold from now on. `next` may be disposed. */
  fadeTo(next: Control, seconds: number): void {
    this.change(this.wasm.call.crankie_fade_to(this.complete(), next.complete(), seconds));
    if (next === this.preloaded) this.preloaded = undefined;
  }

  /**
   * Lets the coming draws make the textures of `next`, a few in each, so that `fadeTo(next, 0)`
   * stalls no frame. They stay until that call, another `preload`, or the disposal of `next`.
   */
  preload(next: Control): void {
    this.complete();
    next.complete();
    this.preloaded = next;
    this.onChange?.();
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

  /** Shifts the camera from wherever the scene or `setCamera` has it. */
  setCameraOffset(x: number, y: number): void {
    this.change(this.wasm.call.crankie_set_camera_offset(this.handle, x, y));
    this.cameraOffset[0] = x;
    this.cameraOffset[1] = y;
  }

  /** @internal */
  protected get preloadedHandle(): Pointer {
    return this.preloaded?.pointer ?? 0;
  }

  /** @internal The handle, once the load's last step, which needs a canvas, is done. */
  protected abstract complete(): Pointer;

  /** @internal */
  protected abstract endFrame(): void;

  private setPair(
    key: string,
    name: string | undefined,
    x: number | null,
    y: unknown,
    options?: RampOptions,
  ) {
    if (x === null) this.set(key, name, options ?? (y as RampOptions), null);
    else this.set(key, name, options, x, +(y as number));
  }

  private set(
    key: string,
    name: string | undefined,
    options: RampOptions | undefined,
    x: number | null,
    y?: number,
  ) {
    const { wasm, handle } = this;
    const ramp = this.rampOf(options);
    const keyAt = wasm.string(key);
    const nameAt = wasm.string(name, 1);
    wasm.doubles[wasm.answer >>> 3] = x!;
    wasm.doubles[(wasm.answer >>> 3) + 1] = y ?? 0;
    const count = x === null ? 0 : y === undefined ? 1 : 2;
    this.change(wasm.call.crankie_set(handle, keyAt, nameAt, wasm.answer, count, ramp));
  }

  private setColor(key: string, name: string, color: string | null, options?: RampOptions): void {
    if (color === null) return this.set(key, name, options, null);
    const { wasm } = this;
    const [handle, ramp] = [this.complete(), this.rampOf(options)];
    const colorAt = wasm.string(hexadecimal(this.platform, color), 2);
    this.change(
      wasm.call.crankie_set_color(handle, wasm.string(key), wasm.string(name, 1), colorAt, ramp),
    );
  }

  private rampOf(options: RampOptions | undefined): number {
    checkOptions(options, RAMP_OPTIONS);
    this.hasRamped ||= !!options?.ramp;
    return options?.ramp ?? 0;
  }

  private change(succeeded: number): void {
    this.wasm.check(succeeded);
    this.onChange?.();
  }
}
