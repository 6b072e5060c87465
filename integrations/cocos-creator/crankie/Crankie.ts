/** The component that plays a scene. */

import { _decorator, AssetManager, Camera, Canvas, Color, error, Node, Vec3 } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import { CrankieRenderer } from "./CrankieRenderer";
import type { Picture } from "./CrankieRenderer";
import { loadScene } from "./load-scene";
import type { Backdrop } from "./player.mjs";
import { Preload } from "./preload";
import { Viewpoint } from "./viewpoint";

const { ccclass, menu, property } = _decorator;

/** A component that takes over the layers from one on. */
export interface Part {
  readonly firstLayer: string;
}

/** An endless background that fills the camera's viewport. */
@ccclass("Crankie")
@menu("crankie/Crankie")
export class Crankie extends CrankieRenderer {
  /** The node emits this with the backdrop, once a scene shows. */
  static readonly LOADED = "crankie-loaded";

  @property({ tooltip: "The folder that `crankie pack` wrote, by its path in the bundle" })
  folder = "";

  @property({ tooltip: "The bundle that holds the folder" })
  bundle = "resources";

  @property({ type: Camera, tooltip: "The camera whose viewport it fills. Default: the Canvas's" })
  camera: Camera | null = null;

  @property({ tooltip: "Whether the camera's position, zoom and rotation move the scene" })
  followsCamera = true;

  @property({ tooltip: "Whether time passes" })
  playing = true;

  @property({ tooltip: "A factor on the scene's motion, which a tween or an animation can drive" })
  speed = 1;

  /** The enabled `CrankieLayers` that have this as their source. They keep it up to date. */
  readonly parts: Part[] = [];

  private viewpoint: Viewpoint | null = null;
  private next: Preload | null = null;
  private appliedSpeed = 1;
  /** Counts loads, so that one which has been overtaken is dropped. */
  private loads = 0;

  /** The scene in play, with all of crankie's control and queries. It is null until one has loaded. */
  get backdrop(): Backdrop | null {
    return this.viewpoint?.backdrop ?? null;
  }

  /**
   * Loads a packed scene and shows it, at once or by a cross-fade of `fade` seconds. It resolves to
   * null if another load, or the component's end, has come in between.
   */
  async load(
    folder: string,
    options: { bundle?: string | AssetManager.Bundle; fade?: number } = {},
  ): Promise<Backdrop | null> {
    const turn = ++this.loads;
    const bundle = options.bundle ?? this.bundle;
    const preload = this.next?.isOf(folder, bundle) ? this.next : null;
    if (preload) this.next = null;
    preload?.finish();
    const loaded = await (preload?.loading ?? loadScene(folder, bundle));
    const present = this.backdrop;
    if (turn !== this.loads || !this.isValid) {
      loaded.dispose();
      return null;
    }
    // Preloaded textures belong to the backdrop in play.
    if (present && (options.fade || preload)) {
      try {
        present.fadeTo(loaded, options.fade ?? 0);
      } finally {
        loaded.dispose();
      }
    } else {
      present?.dispose();
      this.viewpoint = new Viewpoint(loaded);
    }
    // A new scene brings its own speeds, through a fade too.
    this.appliedSpeed = 1;
    this.node.emit(Crankie.LOADED, this.backdrop);
    return this.backdrop;
  }

  /**
   * Loads a packed scene in place of any earlier preload, and makes its textures, a few in each frame
   * that this draws. Once it resolves, a `load` of that folder stalls no frame. It resolves sooner if
   * no scene is in play, or if that `load`, another preload or the component's end comes first.
   */
  async preload(
    folder: string,
    options: { bundle?: string | AssetManager.Bundle } = {},
  ): Promise<void> {
    if (!this.isValid) return;
    const bundle = options.bundle ?? this.bundle;
    if (!this.next?.isOf(folder, bundle)) {
      this.next?.cancel();
      this.next = new Preload(folder, bundle);
    }
    const { next } = this;
    try {
      await next.loading;
    } catch (failure) {
      // The next call tries afresh.
      if (this.next === next) this.next = null;
      throw failure;
    }
    if (this.backdrop) await next.finished;
  }

  /** Sets one of the scene's `params`, over `ramp` seconds. Null restores what the scene has written. */
  setParam(name: string, value: number | Readonly<Color> | null, ramp = 0): void {
    this.loaded().backdrop.setParam(name, typeof value === "number" ? value : css(value), { ramp });
  }

  /** Sets a layer's `tint` in the same way. */
  setTint(layer: string, color: Readonly<Color> | null, ramp = 0): void {
    this.loaded().backdrop.setTint(layer, css(color), { ramp });
  }

  /** Sets a layer's `haze` in the same way. */
  setHaze(layer: string, color: Readonly<Color> | null, ramp = 0): void {
    this.loaded().backdrop.setHaze(layer, css(color), { ramp });
  }

  /** The world position at which a point of the scene shows, or one that travels with `layer`. */
  toWorld(x: number, y: number, layer?: string, out = new Vec3()): Vec3 {
    return this.loaded().toWorld(this.look(), x, y, layer, out);
  }

  /** The point of the scene, or of `layer`, that shows at a world position. */
  fromWorld(position: Readonly<Vec3>, layer?: string): [x: number, y: number] {
    return this.loaded().fromWorld(this.look(), position, layer);
  }

  /** For `CrankieLayers`: the layers from `first`, or from the back, up to the next part's. */
  pictureFrom(first: string | undefined, opacity: number): Picture | null {
    if (!this.viewpoint) return null;
    const { backdrop, size } = this.viewpoint;
    this.look();
    if (size.width < 1 || size.height < 1) return null;
    const before = this.parts.length ? this.nextCut(backdrop.layers, first) : undefined;
    const next = first === undefined && this.next?.backdrop;
    if (next) backdrop.preload(next);
    const list = backdrop.quads({ from: first, before }, opacity);
    if (next && !list.textures.length) this.next?.finish();
    return { list, size };
  }

  protected override start(): void {
    if (EDITOR_NOT_IN_PREVIEW || !this.folder || this.loads) return;
    this.load(this.folder).catch((failure: Error) => error(`crankie: ${failure.message}`));
  }

  override onDestroy(): void {
    this.loads++;
    this.next?.cancel();
    this.next = null;
    this.backdrop?.dispose();
    this.viewpoint = null;
    super.onDestroy();
  }

  protected override update(seconds: number): void {
    const { backdrop, speed } = this;
    if (!backdrop) return;
    if (speed !== this.appliedSpeed) backdrop.setSpeed((this.appliedSpeed = speed));
    if (this.playing) backdrop.step(seconds);
  }

  protected override picture(opacity: number): Picture | null {
    return this.pictureFrom(undefined, opacity);
  }

  private nextCut(layers: string[], first: string | undefined): string | undefined {
    const start = first === undefined ? 0 : layers.indexOf(first) + 1;
    const isCut = (name: string) => name && this.parts.some((part) => part.firstLayer === name);
    return layers.slice(start).find(isCut);
  }

  private loaded(): Viewpoint {
    if (this.viewpoint) return this.viewpoint;
    throw new Error(
      "no scene has loaded yet; await `load`, or wait for the event `Crankie.LOADED`",
    );
  }

  /** Brings the backdrop up to date with the camera, and gives that. */
  private look(): Camera {
    let { camera } = this;
    for (let node: Node | null = this.node; node && !camera?.isValid; node = node.parent) {
      camera = node.getComponent(Canvas)?.cameraComponent ?? null;
    }
    if (!camera?.camera) throw new Error("it has no camera; set Camera, or put it under a Canvas");
    this.loaded().update(camera, this.followsCamera ? this.node : null);
    return camera;
  }
}

const css = (color: Readonly<Color> | null) => color && `#${color.toHEX("#rrggbbaa")}`;
