/** Defines `<crankie-scene>`: a block with a moving background behind its children. */

import { mount, type Backdrop, type MountOptions } from "./index.js";

/** The lean, in scene units, of a `pointer` or `tilt` that names none. */
const DEFAULT_LEAN = 20;

const STYLE = `
:host { display: block; position: relative; isolation: isolate; box-sizing: border-box; width: 100% }
:host([hidden]) { display: none }
canvas { position: absolute; inset: 0; z-index: -1; width: 100%; height: 100%; border-radius: inherit; pointer-events: none }
div { width: 100%; max-height: 100%; aspect-ratio: 16 / 9 }`;

/** A server has no elements, and may import this file all the same. */
const Base = globalThis.HTMLElement ?? Object;

/** It fires `load` when a scene starts to play, and `error` if that fails. */
export class CrankieSceneElement extends Base {
  static readonly observedAttributes = ["src", "scroll", "pointer", "tilt"];

  readonly #root = this.attachShadow({ mode: "open" });
  /** Gives an element with no children the shape of its scene. */
  readonly #spacer = document.createElement("div");
  #options: MountOptions = {};
  /** The scene that plays, and the one that is to follow it. */
  #playing: Showing | undefined;
  #latest: Showing | undefined;

  constructor() {
    super();
    const [sheet, slot] = [new CSSStyleSheet(), document.createElement("slot")];
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(slot, this.#spacer);
    slot.addEventListener("slotchange", () => {
      this.#spacer.hidden = this.children.length > 0 || !!this.textContent?.trim();
    });
  }

  /** The scene in play, from the `load` event on. */
  get backdrop(): Backdrop | undefined {
    return this.#playing?.backdrop;
  }

  /** The URL of the scene. */
  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(url: string) {
    this.setAttribute("src", url ?? "");
  }

  /** @internal */
  connectedCallback(): void {
    // A framework may have set these before the element was defined.
    for (const name of ["src", "scroll"].filter((name) => Object.hasOwn(this, name))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.attributeChangedCallback();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.attributeChangedCallback();
  }

  /** @internal It waits for the rest of a batch of changes, or of a move within the page. */
  attributeChangedCallback(): void {
    queueMicrotask(() => this.#update());
  }

  #update(): void {
    const lean = (name: string) => (this.#isOn(name) ? parseFloat(this.getAttribute(name)!) : 0);
    const [pointer, tilt] = [lean("pointer"), lean("tilt")].map((by) =>
      isNaN(by) ? DEFAULT_LEAN : by,
    );
    const sideways = this.getAttribute("scroll") === "sideways";
    const options = { scroll: this.#isOn("scroll") && { sideways }, pointer, tilt };
    const hasChanged = JSON.stringify(options) !== JSON.stringify(this.#options);
    this.#options = options;
    const src = this.isConnected ? this.src : "";
    if (src !== this.#latest?.src) {
      if (this.#latest !== this.#playing) this.#latest?.stopping.abort();
      this.#latest = undefined;
      if (src) void this.#show(src);
      else this.#replace(undefined);
    } else if (hasChanged) {
      Object.assign(this.#latest.options, options);
      this.#latest.backdrop?.replay?.();
    }
  }

  /** React before version 19 writes `false` out. */
  #isOn(name: string): boolean {
    return (this.getAttribute(name) ?? "false") !== "false";
  }

  async #show(src: string): Promise<void> {
    // Each scene has its own canvas, since a canvas keeps its first kind of context.
    const [canvas, stopping] = [document.createElement("canvas"), new AbortController()];
    const options = { ...this.#options, signal: stopping.signal };
    const showing: Showing = (this.#latest = { src, stopping, options });
    canvas.setAttribute("aria-hidden", "true");
    this.#root.append(canvas);
    stopping.signal.addEventListener("abort", () => canvas.remove());
    try {
      showing.backdrop = await mount(canvas, src, options);
    } catch (error) {
      if (stopping.signal.aborted) return;
      stopping.abort();
      console.error(error);
      const { message } = error as Error;
      return void this.dispatchEvent(new ErrorEvent("error", { error, message }));
    }
    if (stopping.signal.aborted) return;
    this.#replace(showing);
    this.#spacer.style.aspectRatio = showing.backdrop.size?.join("/") ?? "";
    this.dispatchEvent(new Event("load"));
  }

  #replace(showing: Showing | undefined): void {
    this.#playing?.stopping.abort();
    this.#playing = showing;
  }
}

/** One value of `src`. */
interface Showing {
  src: string;
  stopping: AbortController;
  options: MountOptions;
  backdrop?: Backdrop;
}

// Every element has a method `scroll`, so React and Vue set that property and not the attribute.
Object.defineProperty(CrankieSceneElement.prototype, "scroll", {
  get: () => Reflect.get(Element.prototype, "scroll") as unknown,
  set(this: Element, value: unknown) {
    if (value === false || value == null) this.removeAttribute("scroll");
    else this.setAttribute("scroll", typeof value === "string" ? value : "");
  },
});

if (globalThis.customElements && !customElements.get("crankie-scene")) {
  customElements.define("crankie-scene", CrankieSceneElement);
}

declare global {
  interface HTMLElementTagNameMap {
    "crankie-scene": CrankieSceneElement;
  }
}
