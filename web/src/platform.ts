/** What crankie needs from a browser or from WeChat. No type here depends on the DOM's typings. */

/** In pixels. */
export interface Size {
  width: number;
  height: number;
}

/** Anything that `drawImage` takes: an image, a bitmap or a canvas. */
export type Drawable = Size;

/** A 2D affine transform, named as in `DOMMatrix`. */
export interface Transform {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  readonly f: number;
}

/** The part of a Canvas 2D context that crankie draws on. */
export interface Context {
  readonly canvas: Drawable;
  globalAlpha: number;
  globalCompositeOperation: string;
  imageSmoothingEnabled: boolean;
  imageSmoothingQuality?: string;
  shadowColor: string;
  save(): void;
  restore(): void;
  beginPath(): void;
  rect(x: number, y: number, width: number, height: number): void;
  clip(): void;
  /** WeChat may lack it. */
  getTransform?(): Transform;
  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  clearRect(x: number, y: number, width: number, height: number): void;
  // prettier-ignore
  drawImage(
    image: object,
    sx: number, sy: number, sw: number, sh: number,
    dx: number, dy: number, dw: number, dh: number,
  ): void;
}

/** What a canvas says of a line of text. WeChat tells only the width. */
export interface TextMeasure {
  width: number;
  actualBoundingBoxLeft?: number;
  actualBoundingBoxRight?: number;
  actualBoundingBoxAscent?: number;
  actualBoundingBoxDescent?: number;
  fontBoundingBoxAscent?: number;
  fontBoundingBoxDescent?: number;
}

/** The context of a canvas that crankie has made for itself. */
export interface Scratch extends Context {
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  lineJoin: string;
  font: string;
  textBaseline: string;
  fillRect(x: number, y: number, width: number, height: number): void;
  fillText(text: string, x: number, y: number): void;
  strokeText(text: string, x: number, y: number): void;
  measureText(text: string): TextMeasure;
  getImageData(x: number, y: number, width: number, height: number): { data: Uint8ClampedArray };
  createImageData(width: number, height: number): { data: Uint8ClampedArray };
  putImageData(pixels: object, x: number, y: number): void;
}

/** The player, or the reader of scene files, atlases and maps. */
export type ModuleName = "crankie" | "reader";

/** The functions that a module calls, by their namespace and name. */
export type Imports = Record<string, Record<string, (...numbers: number[]) => number>>;

/** A file that is not there, as opposed to one that cannot be read. */
export class MissingFile extends Error {}

/** An address as a message shows it: a `data:` URL would fill the screen. */
export const shown = (address: string) => (address.startsWith("data:") ? "data:…" : address);

/** A file on its way. */
export interface Transfer {
  /** Told of its length so far, and of its first bytes if they are there. It throws to stop it. */
  meter(length: number, start?: Uint8Array): void;
  /** Rejects once the file is no longer wanted. */
  readonly cancelled: Promise<never>;
}

/** A download that has been silent for this many milliseconds is not waited for by a later load. */
export const STALL_TIME = 1000;

/** What the start of an image file says. */
export interface Header extends Size {
  /** The format, such as `jpeg`. */
  type?: string;
}

/** An image whose pixels have taken no memory yet. */
export interface OpenedImage {
  /** Unknown for some formats and sources. */
  size?: Header;
  /** Its file, if that could be read. */
  bytes?: Uint8Array;
  /** Decodes its first frame. */
  decode: () => Promise<Drawable>;
}

/** One picture of an animation. */
export interface Frame {
  image: Drawable;
  /** How long it shows. */
  seconds: number;
}

/** An animated image, whose frames are decoded in turn. */
export interface Animation {
  frameCount: number;
  next(): Promise<Frame>;
}

/** Takes rows of an image from `top` on. Alpha is a texel's top byte. */
export type RowVisitor = (texels: Int32Array, top: number) => void;

/** How `copyRows` has ended. */
export type Copying = "copied" | "opaque" | "refused";

/** One of the places where crankie runs. A file that fails rejects with its address. */
export interface Platform {
  /** The longest side of a canvas. */
  readonly textureLimit: number;
  /** Whether its canvases can add one picture to another. */
  readonly adds: boolean;
  /** False while a canvas made by crankie could turn out to be the screen. */
  mayMakeCanvas: boolean;
  /** The exports of a new instance of a WebAssembly module. */
  instantiate(module: ModuleName, imports: Imports, transfer: Transfer): Promise<unknown>;
  /** Parses a TOML scene. Without it, the reader does. */
  parseToml?: (text: string) => unknown;
  /** The address of the file that the one at `base` calls `path`. */
  locate(path: string, base?: string): string;
  /** The bytes of a file. */
  read(address: string, transfer: Transfer): Promise<Uint8Array>;
  /** Opens the image at an address, or one that the caller has handed over. */
  open(source: string | object, transfer: Transfer): Promise<OpenedImage>;
  /** Opens an animated image of this media `type`, if it can. Messages call it `what`. */
  openAnimation?(bytes: Uint8Array, type: string, what: string): Promise<Animation | undefined>;
  /** Shows `visit` all texels of an image, so many `rows` at a time, unless it has no alpha. */
  copyRows?(image: Drawable, rows: number, visit: RowVisitor): Promise<Copying>;
  /** Waits for the page's own faces of a `family` that `text` needs, and says if there are any. */
  awaitFamily?(family: string, style: string, text: string): Promise<boolean>;
  /** A family for the installed face with this full name, such as "DejaVu Sans Bold", if any. */
  findFace?(fullName: string): Promise<string | undefined>;
  /** Loads a font file, and gives the name of its family. */
  loadFont(address: string, transfer: Transfer): Promise<string>;
  /** A new, clear canvas. A `live` one is redrawn in every frame, and never read. */
  canvas(width: number, height: number, live?: boolean): Scratch;
  /** Turns a finished canvas into whatever is quickest to draw. */
  freeze(canvas: Drawable): Drawable;
  /** Frees the pixels of something that this platform has made, ahead of the garbage collector. */
  release(image: Drawable): void;
  /** The transform to assume of a context that cannot tell its own. */
  assumedTransform?(canvas: Size): Transform;
}
