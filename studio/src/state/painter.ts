/** Keeps a canvas showing the scene. The worker draws, one frame at a time. */

import { effect, signal } from "@preact/signals";
import type { Pair, Shot } from "../engine/protocol";
import { complain } from "./notices";
import type { Session } from "./session";

/** After a hidden tab or a long stall, play goes on from where it was. */
const MAX_STEP_SECONDS = 0.25;
const COVER = { width: 320, height: 180, delay: 1500 };

export class Painter {
  /** What the canvas shows. */
  shot: Shot | undefined;

  /** The canvas's width on the screen, in device pixels. */
  readonly #room = signal(0);
  readonly #stops: (() => void)[];
  #wanted: Shot | undefined;
  #isDrawing = false;
  #ticking = 0;

  /** `size` gives the output that is previewed. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly session: Session,
    size: () => Pair,
  ) {
    const { editor, playback } = session;
    const measure = () => (this.#room.value = canvas.clientWidth * devicePixelRatio);
    const observer = new ResizeObserver(measure);
    observer.observe(canvas);
    measure();
    this.#stops = [
      () => observer.disconnect(),
      effect(() => {
        const { spec, problems } = editor.loaded.value;
        // A smaller picture has the same view, unless the scale has to be whole.
        const fitted = spec?.fit === "integer" ? 1 : this.#room.value / size()[0];
        const pixelRatio = Math.min(1, fitted || 1);
        const drawn = size().map((side) => Math.max(1, Math.round(side * pixelRatio))) as Pair;
        canvas.style.imageRendering = drawn[0] * 1.5 < this.#room.value ? "pixelated" : "";
        const shot = { time: playback.time.value, size: drawn, pixelRatio };
        this.#wanted = problems.length ? undefined : shot;
        this.#draw().catch((error) => (playback.pause(), complain(error)));
      }),
      effect(() => this.#showBusy(editor.pending.value)),
      effect(() => {
        if (playback.isPlaying.value) this.#tick();
        return () => cancelAnimationFrame(this.#ticking);
      }),
      effect(() => {
        const { text } = editor.version.value;
        const timer = setTimeout(() => text && this.#keepCover(), COVER.delay);
        return () => clearTimeout(timer);
      }),
    ];
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  #tick(before?: number): void {
    this.#ticking = requestAnimationFrame((now) => {
      this.session.playback.advance(Math.min((now - (before ?? now)) / 1000, MAX_STEP_SECONDS));
      this.#tick(now);
    });
  }

  async #draw(): Promise<void> {
    const isUnderWay = this.#isDrawing;
    this.#isDrawing = true;
    this.#showBusy();
    if (isUnderWay) return;
    try {
      for (let shot; (shot = this.#wanted);) {
        this.#wanted = undefined;
        const { outputs } = await this.session.editor.engine.call("frame", { at: shot });
        const pixels = new Uint8ClampedArray(outputs.get("frame")![0]!.buffer);
        if (String(shot.size) !== String(this.shot?.size)) {
          [this.canvas.width, this.canvas.height] = shot.size;
        }
        this.canvas.getContext("2d")!.putImageData(new ImageData(pixels, ...shot.size), 0, 0);
        this.shot = shot;
      }
    } finally {
      this.#isDrawing = false;
      this.#showBusy();
    }
  }

  /** It is busy while it lags behind an edit. In play, the next frame is no lag. */
  #showBusy(edits = this.session.editor.pending.peek()): void {
    const isBehind = this.#isDrawing && !(this.shot && this.session.playback.isPlaying.peek());
    this.canvas.setAttribute("aria-busy", String(edits > 0 || isBehind));
  }

  #keepCover(): void {
    const { editor } = this.session;
    // A second tab that only looks must not save, or the first would be taken for a rival.
    if (!this.shot || !editor.saver.hasWritten) return;
    const cover = document.createElement("canvas");
    const { width, height } = this.canvas;
    const scale = Math.max(COVER.width / width, COVER.height / height);
    [cover.width, cover.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    cover.getContext("2d")!.drawImage(this.canvas, 0, 0, cover.width, cover.height);
    editor.describe({ cover: cover.toDataURL("image/jpeg", 0.8) });
  }
}
