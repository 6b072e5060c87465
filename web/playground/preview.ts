/** The moving scene. It goes on without a jump while the layers are edited. */

import { load, mount, type Backdrop } from "crankie";
import { sceneOf, type Layer, type Settings } from "./stack.js";

/** Plays the layers on a canvas. */
export class Preview {
  private playing: Backdrop | undefined;
  private queue = Promise.resolve();

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** Shows the layers as they are once earlier changes have been shown. */
  show(layers: readonly Layer[], settings: Settings): Promise<void> {
    const shown = this.queue.then(() => this.rebuild(layers, settings));
    this.queue = shown.catch(() => undefined);
    return shown;
  }

  /** Every layer plays at one pixel a second times its speed, so a new speed needs no loading. */
  setSpeeds(layers: readonly Layer[]): void {
    const known = this.playing?.layers ?? [];
    for (const { name, speed } of layers) {
      if (known.includes(name)) this.playing!.setSpeed(speed, { layer: name });
    }
  }

  private async rebuild(layers: readonly Layer[], settings: Settings): Promise<void> {
    if (layers.length === 0) {
      this.playing?.dispose();
      this.playing = undefined;
      return this.canvas.getContext("2d")!.reset();
    }
    const scene = sceneOf(
      layers.map((layer) => ({ ...layer, speed: 1 })),
      settings,
    );
    const images = Object.fromEntries(layers.map(({ name, picture }) => [name, picture]));
    if (this.playing) {
      const edited = await load(scene, { images });
      this.playing.reload(edited);
      edited.dispose();
    } else {
      // The user has come here to see it move. A 2D canvas can be emptied again.
      this.playing = await mount(this.canvas, scene, {
        images,
        reducedMotion: false,
        renderer: "2d",
      });
    }
    this.setSpeeds(layers);
  }
}
