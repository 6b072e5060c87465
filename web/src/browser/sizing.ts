/** Sizes a mounted canvas's pixels to its place in the page, and leaves that place as it is. */

import { checkSize } from "../limits.js";
import type { Autoplay } from "../mounting/autoplay.js";

/** Keeps the pixels of `canvas` at its size in the page, times `pixelRatio` or the screen's. */
export function followSize(
  autoplay: Autoplay,
  canvas: HTMLCanvasElement,
  pixelRatio: number | undefined,
  signal: AbortSignal,
): void {
  const style = getComputedStyle(canvas);
  let content: { width: number; height: number } | undefined;
  let ratio = NaN;
  const resize = (exact?: ResizeObserverSize) => {
    ratio = pixelRatio ?? devicePixelRatio;
    // Only the browser knows how it rounds, but it does not reckon with an emulated ratio.
    const pixels = (logical: number, known = NaN) =>
      Math.abs(known - logical * ratio) < 1 ? known : Math.round(logical * ratio);
    const padding = (a: string, b: string) => parseFloat(a) + parseFloat(b);
    const box = content ?? {
      width: canvas.clientWidth - padding(style.paddingLeft, style.paddingRight),
      height: canvas.clientHeight - padding(style.paddingTop, style.paddingBottom),
    };
    const width = pixels(box.width, exact?.inlineSize);
    const height = pixels(box.height, exact?.blockSize);
    // A canvas that is not laid out keeps the size that it was given.
    if (width > 0 && height > 0) {
      checkSize("the canvas", width, height);
      autoplay.pixelRatio = ratio;
      if (width !== canvas.width || height !== canvas.height) {
        keepLayout(canvas, style);
        Object.assign(canvas, { width, height });
      }
    }
  };
  const observer = new ResizeObserver(([entry]) => {
    content = entry!.contentRect;
    keepShape(canvas, style);
    resize((entry!.devicePixelContentBoxSize as ResizeObserverSize[] | undefined)?.[0]);
    autoplay.draw();
    autoplay.wake();
  });
  observer.observe(canvas);
  const classes = new MutationObserver(() => keepShape(canvas, style));
  classes.observe(canvas, { attributeFilter: ["class"] });
  signal.addEventListener("abort", () => (observer.disconnect(), classes.disconnect()));

  autoplay.beforeFrame = () => {
    if (ratio !== (pixelRatio ?? devicePixelRatio)) resize();
  };
  // A backdrop at rest must be woken to notice a new ratio.
  const followRatio = () => {
    const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    present.addEventListener("change", followRatio, { signal, once: true });
    autoplay.wake();
  };
  followRatio();
  resize();
  autoplay.draw();
}

/** Marks a canvas whose `aspect-ratio` is the one that it first had, in the property of this name. */
const SHAPE = "crankie-shape";

/** A canvas that CSS gives no size is laid out by its pixels, and would grow with them for ever. */
function keepLayout(canvas: HTMLCanvasElement, computed: CSSStyleDeclaration): void {
  const { style, width, height } = canvas;
  if (style.contain === "size") return;
  if (!CSS.supports("contain-intrinsic-size", "1px")) {
    style.maxWidth ||= computed.width;
    return;
  }
  style.setProperty(`--${SHAPE}`, `${width} / ${height}`);
  style.contain = "size";
  style.containIntrinsicSize = `${width}px ${height}px`;
  keepShape(canvas, computed);
}

const styledRoots = new WeakSet<Node>();

/** The shape comes from a rule in a cascade layer, so that any rule of the page's overrides it. */
function keepShape(canvas: HTMLCanvasElement, computed: CSSStyleDeclaration): void {
  if (canvas.style.contain !== "size" || !canvas.isConnected) return;
  const root = canvas.getRootNode() as Document | ShadowRoot;
  if (!styledRoots.has(root)) {
    const sheet = new canvas.ownerDocument.defaultView!.CSSStyleSheet();
    sheet.replaceSync(`@layer { [data-${SHAPE}] { aspect-ratio: var(--${SHAPE}) } }`);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    styledRoots.add(root);
  }
  // The page's own layers come before this one, and would lose to it.
  canvas.removeAttribute(`data-${SHAPE}`);
  canvas.toggleAttribute(`data-${SHAPE}`, computed.aspectRatio.startsWith("auto"));
}
