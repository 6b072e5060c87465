/** Chooses between WebGL and the 2D canvas for a mounted backdrop. */

import type { Backdrop } from "../backdrop.js";
import type { PlayOptions } from "../mounting/autoplay.js";
import { canvasSurface, GL_ATTRIBUTES, glSurface, type Surface } from "../mounting/surface.js";

type Canvas = HTMLCanvasElement | OffscreenCanvas;
type Gl = WebGL2RenderingContext;

/** A page has about 16 WebGL contexts, and loses its oldest to a new one. Half are left to others. */
const MAX_CONTEXTS = 8;

/** The contexts that crankie has made, with the means to give each up and to get it back. */
const made = new WeakMap<Canvas, { gl: Gl; loser: WEBGL_lose_context | null }>();
/** The canvases whose contexts are live, and whether a backdrop plays on each. */
const live = new Map<Canvas, boolean>();

const contextOf = (canvas: Canvas, attributes: WebGLContextAttributes) =>
  (canvas.getContext("webgl2", attributes) ?? canvas.getContext("webgl", attributes)) as Gl | null;

let hasGpu: boolean | undefined;

/** Asks a spare canvas, since one that has given a WebGL context gives no other. */
function isAccelerated(): boolean {
  if (hasGpu !== undefined) return hasGpu;
  const gl = contextOf(new OffscreenCanvas(1, 1), { failIfMajorPerformanceCaveat: true });
  if (!gl) return (hasGpu = false);
  let name = gl.getParameter(gl.RENDERER) as string;
  const names = /WebKit/.test(name) && gl.getExtension("WEBGL_debug_renderer_info");
  if (names) name = gl.getParameter(names.UNMASKED_RENDERER_WEBGL) as string;
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return (hasGpu = !/swiftshader|llvmpipe|softpipe|software|basic render/i.test(name));
}

/** Gives up the contexts of canvases that have stopped and left the page. */
function reclaim(): void {
  live.forEach((isPlaying, canvas) => {
    if (isPlaying || ("isConnected" in canvas && canvas.isConnected)) return;
    live.delete(canvas);
    const { gl, loser } = made.get(canvas)!;
    if (!gl.isContextLost()) loser?.loseContext();
  });
}

function openGl(canvas: Canvas, signal: AbortSignal): Gl | undefined {
  if (!made.has(canvas)) {
    const gl = contextOf(canvas, GL_ATTRIBUTES);
    if (!gl) return undefined;
    made.set(canvas, { gl, loser: gl.getExtension("WEBGL_lose_context") });
    // Only then does the browser restore it.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  } else if (!live.has(canvas)) {
    // A context can be restored only once its loss has been reported.
    setTimeout(() => made.get(canvas)!.loser?.restoreContext());
  }
  live.set(canvas, true);
  signal.addEventListener("abort", () => live.set(canvas, false));
  return made.get(canvas)!.gl;
}

/** The surface to play `backdrop` on, until `signal` is aborted. */
export function surfaceFor(
  canvas: Canvas,
  backdrop: Backdrop,
  renderer: PlayOptions["renderer"],
  signal: AbortSignal,
): Surface {
  if (renderer === "2d") return canvasSurface(canvas);
  if (!made.has(canvas) && live.size >= MAX_CONTEXTS) reclaim();
  const suitsGl = () => live.size < MAX_CONTEXTS && !backdrop.hasTaintedArt && isAccelerated();
  const gl = (renderer || made.has(canvas) || suitsGl()) && openGl(canvas, signal);
  if (gl) return glSurface(canvas, gl);
  if (renderer) throw new Error("this canvas gives no WebGL context");
  return canvasSurface(canvas);
}
