/** crankie in Phaser 3 and 4: `this.load.crankie` and `this.add.crankie`. */

import * as Phaser from "phaser";
import { splitSlice, type Slice } from "./engines/slices.js";
import { load, type Backdrop, type Context, type LoadOptions, type Transform } from "./index.js";
import { checkOptions } from "./options.js";

type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;
type WebGl = Phaser.Renderer.WebGL.WebGLRenderer;

/** The game's scenes, by their keys. One that is removed is freed, and so are all with the game. */
function cacheOf(game: Phaser.Game): Phaser.Cache.BaseCache {
  if (game.cache.custom.crankie) return game.cache.custom.crankie;
  const [cache, held] = [game.cache.addCustom("crankie"), new Map<string, Backdrop>()];
  const free = (_: unknown, key: string) => (held.get(key)?.dispose(), held.delete(key));
  cache.events.on("add", (_: unknown, key: string, scene: Backdrop) => held.set(key, scene));
  cache.events.on("remove", free);
  game.events.once("destroy", () => held.forEach(free));
  return cache;
}

/** A scene and all its art, as one file of Phaser's loader. */
class SceneFile extends Phaser.Loader.File {
  readonly #options: LoadOptions;

  constructor(
    loader: Phaser.Loader.LoaderPlugin,
    key: string,
    url?: string,
    options: LoadOptions = {},
  ) {
    super(loader, {
      type: "crankie",
      cache: cacheOf(loader.systems.game),
      extension: "json",
      key,
      url,
    });
    this.#options = options;
  }

  override load(): void {
    const { loader } = this;
    this.state = Phaser.Loader.FILE_LOADING;
    this.src = Phaser.Loader.GetURL(this, loader.baseURL);
    const onProgress = (share: number, loaded: number, total: number) => {
      loader.emit("fileprogress", this, (this.percentComplete = share));
      this.#options.onProgress?.(share, loaded, total);
    };
    load(this.src, { ...this.#options, onProgress }).then(
      (scene) => {
        // The scene that asked for it has shut down meanwhile.
        if (!loader.inflight || !loader.isLoading()) return scene.dispose();
        this.data = scene;
        this.state = Phaser.Loader.FILE_LOADED;
        loader.nextFile(this, true);
      },
      (error) => {
        console.error(error);
        loader.nextFile(this, false);
      },
    );
  }
}

/** How a scene meets the camera. */
export interface CrankieOptions {
  /** Fits the scene to the camera's viewport by its own `fit`, and ignores where the camera looks. */
  fit?: boolean;
}

/** Some layers of a scene. They fill each camera's viewport. */
export class CrankieLayers extends Phaser.GameObjects.Extern {
  readonly #slice: Slice;
  readonly #options: CrankieOptions;
  readonly #parts: CrankieLayers[] = [];
  readonly #target = {
    projection: { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 },
    alpha: 1,
    camera: undefined as { world: Transform; zoom: number } | undefined,
  };

  /** @internal */
  constructor(
    scene: Phaser.Scene,
    /** The scene in play, to control and to query. */
    readonly backdrop: Backdrop,
    slice: Slice,
    options: CrankieOptions,
  ) {
    super(scene);
    // Phaser sets its own state again after any `Extern`.
    const transform = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
    this.#slice = Object.assign(slice, { transform, restoreBlending: false });
    this.#options = options;
    this.once("destroy", () => this.#parts.splice(0).forEach((part) => part.destroy()));
  }

  /** Hands `layer` and those in front of it to a new object, which goes when this one does. */
  split(layer: string): CrankieLayers {
    const rest = splitSlice(this.backdrop, this.#slice, layer);
    this.#parts.push(new CrankieLayers(this.scene, this.backdrop, rest, this.#options));
    return this.scene.add.existing(this.#parts.at(-1)!);
  }

  /** @internal Phaser 3 passes its camera, and Phaser 4 a context that has one. */
  override render(
    renderer: WebGl,
    where: Camera | Phaser.Renderer.WebGL.DrawingContext,
    world: Matrix,
  ): void {
    const isVersion4 = "beginDraw" in where;
    if (isVersion4) {
      where.beginDraw();
      renderer.setProjectionMatrixFromDrawingContext(where);
    }
    const { projection } = this.#target;
    const { val } = renderer.projectionMatrix;
    [projection.a, projection.b, projection.c] = [val[0]!, val[1]!, val[4]!];
    [projection.d, projection.e, projection.f] = [val[5]!, val[12]!, val[13]!];
    const camera = isVersion4 ? where.camera! : where;
    // Phaser 4 fades a camera as a whole.
    this.#target.alpha = this.alpha * (isVersion4 ? 1 : camera.alpha);
    this.#draw(renderer.gl, camera, world, !isVersion4 || where.useCanvas);
  }

  /** @internal */
  renderCanvas(
    renderer: Phaser.Renderer.Canvas.CanvasRenderer,
    _: this,
    camera: Camera,
    parent?: Matrix,
  ): void {
    const context = renderer.currentContext;
    context.save();
    context.globalAlpha = this.alpha * camera.alpha;
    this.#draw(context, camera, Phaser.GameObjects.GetCalcMatrix(this, camera, parent).calc, true);
    context.restore();
  }

  #draw(
    context: Context | WebGLRenderingContext,
    camera: Camera,
    world: Matrix,
    isOnCanvas: boolean,
  ): void {
    const [slice, target] = [this.#slice, this.#target];
    slice.x = isOnCanvas ? camera.x : 0;
    slice.y = isOnCanvas ? camera.y : 0;
    slice.width = camera.width;
    slice.height = camera.height;
    if (!this.#options.fit) (target.camera ??= { world, zoom: 1 }).zoom = Math.abs(camera.zoomX);
    if (target.camera) target.camera.world = world;
    this.backdrop.drawInto(context, slice, target);
  }
}

/** A scene that plays by its Phaser scene's clock, and is freed with it. */
export class Crankie extends CrankieLayers {
  /** It plays a copy of the scene that was loaded as `key`. */
  constructor(scene: Phaser.Scene, key: string, options: CrankieOptions = {}) {
    checkOptions(options, ["fit"]);
    const loaded = cacheOf(scene.sys.game).get(key) as Backdrop | undefined;
    if (!loaded)
      throw new Error(
        `no scene has loaded as \`${key}\`; call \`this.load.crankie\` in \`preload\``,
      );
    super(scene, loaded.clone(), {}, options);
    this.once("destroy", () => this.backdrop.dispose());
  }

  /** @internal */
  override preUpdate(_time: number, delta: number): void {
    const { paused, timeScale } = this.scene.time;
    this.backdrop.step(paused ? 0 : (delta * timeScale) / 1000);
  }
}

Phaser.Loader.FileTypesManager.register(
  "crankie",
  function (this: Phaser.Loader.LoaderPlugin, key: string, url?: string, options?: LoadOptions) {
    this.addFile(new SceneFile(this, key, url, options));
    return this;
  },
);

Phaser.GameObjects.GameObjectFactory.register(
  "crankie",
  function (this: Phaser.GameObjects.GameObjectFactory, key: string, options?: CrankieOptions) {
    return this.existing(new Crankie(this.scene, key, options));
  },
);

/* eslint-disable @typescript-eslint/no-namespace -- Phaser's types are namespaces. */
declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /** Queues a scene in TOML or JSON, with its art. */
      crankie(key: string, url?: string, options?: LoadOptions): this;
    }
  }
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      /** Adds the scene that was loaded as `key`. */
      crankie(key: string, options?: CrankieOptions): Crankie;
    }
  }
}
