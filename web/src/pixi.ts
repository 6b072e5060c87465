/** crankie in PixiJS 8: a loader for `Assets`, and a container that draws a scene. */

import {
  extensions,
  ExtensionType,
  LoaderParserPriority,
  Matrix,
  RenderContainer,
  Ticker,
} from "pixi.js";
import type { Bounds, Container, LoaderParser, Renderer } from "pixi.js";
import type { Camera } from "./drawing/view-fit.js";
import { splitSlice, type Slice } from "./engines/slices.js";
import { load, type Backdrop, type LoadOptions } from "./index.js";
import { checkOptions } from "./options.js";

const parser: LoaderParser<Backdrop, LoadOptions> = {
  extension: {
    type: ExtensionType.LoadParser,
    priority: LoaderParserPriority.High,
    name: "crankie",
  },
  id: "crankie",
  name: "crankie",
  test: (url) => /\.(toml|crankie\.json)([?#]|$)/i.test(url),
  load(url, asset) {
    const { images, base, signal } = asset?.data ?? {};
    return load(url, { images, base, signal });
  },
  unload: (scene) => scene.dispose(),
};
extensions.add(parser);

/** What a container follows. */
export interface CrankieOptions {
  /** The container that the game moves, zooms and turns. Without it, the scene fits the screen. */
  camera?: Container;
  /** The clock, or `null` to call `backdrop.step` yourself. Default: `Ticker.shared`. */
  ticker?: Ticker | null;
}

/** Some layers of a scene. They fill the screen, wherever the container stands. */
export class CrankieLayers extends RenderContainer {
  readonly #slice: Slice;
  readonly #camera: Container | undefined;
  readonly #parts: CrankieLayers[] = [];
  readonly #transform = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
  readonly #toLocal = new Matrix();
  readonly #product = new Matrix();
  readonly #target = {
    size: { width: 0, height: 0 },
    projection: { ...this.#transform },
    alpha: 1,
    camera: undefined as Camera | undefined,
  };
  readonly #world = { ...this.#transform };

  /** @internal */
  constructor(
    /** The scene in play, to control and to query. */
    readonly backdrop: Backdrop,
    slice: Slice,
    camera: Container | undefined,
  ) {
    super({ label: "crankie", addBounds: (bounds) => this.#addScreen(bounds as Bounds) });
    this.#slice = Object.assign(slice, { transform: this.#transform, restoreBlending: false });
    this.#camera = camera;
    this.#target.camera = camera && { world: this.#world, zoom: 1 };
  }

  /** Hands `layer` and those in front of it to a new container, which goes when this one does. */
  split(layer: string): CrankieLayers {
    const rest = splitSlice(this.backdrop, this.#slice, layer);
    this.#parts.push(new CrankieLayers(this.backdrop, rest, this.#camera));
    return this.#parts.at(-1)!;
  }

  /** @internal */
  override render(renderer: Renderer): void {
    if (!("gl" in renderer)) throw new Error('crankie/pixi needs `preference: "webgl"`');
    const target = this.#target;
    const { pixelWidth, pixelHeight, resolution } = renderer.renderTarget.rootRenderTarget;
    const { projectionMatrix, worldTransformMatrix, worldColor } =
      renderer.globalUniforms.globalUniformData;
    target.size.width = pixelWidth;
    target.size.height = pixelHeight;
    target.alpha = (this.groupAlpha * (worldColor >>> 24)) / 255;
    this.#transform.a = this.#transform.d = resolution;
    // From device pixels to this container, and then as Pixi takes it to a screen or a filter.
    const { a, b, c, d } = this.worldTransform;
    if (a * d === b * c) return;
    const toLocal = this.#toLocal
      .copyFrom(this.worldTransform)
      .scale(resolution, resolution)
      .invert();
    const toClip = this.#product.copyFrom(projectionMatrix).append(worldTransformMatrix);
    copy(toClip.append(this.groupTransform).append(toLocal), target.projection);
    if (target.camera) {
      const world = this.#camera!.getGlobalTransform(this.#product);
      // The scale of its ancestors fits the game to the screen, and is the same for all layers.
      target.camera.zoom = Math.abs(this.#camera!.scale.x);
      copy(world.scale(resolution, resolution), this.#world);
    }
    this.backdrop.drawInto(renderer.gl, this.#slice, target);
    // Pixi skips a mode that it takes to be set, so only a change brings the context in step with it.
    renderer.state.setBlendMode("none");
    renderer.state.setBlendMode("normal");
  }

  override destroy(...options: Parameters<Container["destroy"]>): void {
    for (const part of this.#parts.splice(0)) if (!part.destroyed) part.destroy();
    super.destroy(...options);
  }

  #addScreen(bounds: Bounds): void {
    const { width, height } = this.#target.size;
    bounds.addFrame(0, 0, width, height, this.#toLocal);
  }

  /** The screen moves against the container, so its bounds are never kept. */
  override get bounds(): Bounds {
    this.updateBounds();
    return this._bounds;
  }
}

/** A scene that plays behind, or among, a game's sprites. */
export class CrankieContainer extends CrankieLayers {
  readonly #ticker: Ticker | null;
  readonly #step = ({ deltaMS }: Ticker) => this.backdrop.step(deltaMS / 1000);

  /** It plays a copy of `scene`, which comes from `Assets.load` or `load`, and stays the caller's. */
  constructor(scene: Backdrop, options: CrankieOptions = {}) {
    checkOptions(options, ["camera", "ticker"]);
    const { camera, ticker = Ticker.shared } = options;
    if (!scene?.clone) {
      throw new TypeError('that is no scene; load one in JSON as `{ src, parser: "crankie" }`');
    }
    super(scene.clone(), {}, camera);
    this.#ticker = ticker;
    ticker?.add(this.#step);
  }

  override destroy(...options: Parameters<Container["destroy"]>): void {
    if (this.destroyed) return;
    // A ticker that its application has destroyed has no listeners, and throws if one is removed.
    if (this.#ticker?.count) this.#ticker.remove(this.#step);
    super.destroy(...options);
    this.backdrop.dispose();
  }
}

function copy(matrix: Matrix, into: Record<"a" | "b" | "c" | "d" | "e" | "f", number>): void {
  into.a = matrix.a;
  into.b = matrix.b;
  into.c = matrix.c;
  into.d = matrix.d;
  into.e = matrix.tx;
  into.f = matrix.ty;
}
