/** Borrows a WebGL context from whoever else draws in it. */

import type { Device } from "./device.js";
import { isGl2, type Gl } from "./gl.js";

/** The state that a draw changes. It is kept from draw to draw, so that a frame makes few objects. */
export class SavedState {
  private readonly switches: number[];
  private readonly names: number[];
  private readonly wereOn: boolean[] = [];
  private readonly values: Record<number, never> = {};

  constructor(private readonly device: Device) {
    const { gl } = device;
    this.switches = [gl.SCISSOR_TEST, gl.STENCIL_TEST, gl.BLEND, gl.DEPTH_TEST, gl.CULL_FACE];
    this.switches.push(gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_COVERAGE);
    // prettier-ignore
    this.names = [
      gl.CURRENT_PROGRAM, gl.ARRAY_BUFFER_BINDING, VERTEX_ARRAY_BINDING, gl.TEXTURE_BINDING_2D,
      gl.VIEWPORT, gl.COLOR_WRITEMASK, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA,
      gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA,
    ];
    if (!isGl2(gl)) return;
    this.switches.push(gl.RASTERIZER_DISCARD);
    this.names.push(gl.SAMPLER_BINDING);
  }

  /** The viewport at the time of `save`. */
  get viewport(): Int32Array {
    return this.values[this.device.gl.VIEWPORT]!;
  }

  /** Notes the state, and sets what a draw assumes. An engine's masks stay, if it `keepsMasks`. */
  save(keepsMasks: boolean): void {
    const { values, wereOn, device } = this;
    const { gl } = device;
    if (!device.bindVertexArray) {
      throw new Error("to share a WebGL 1 context, crankie needs `OES_vertex_array_object`");
    }
    values[gl.ACTIVE_TEXTURE] = gl.getParameter(gl.ACTIVE_TEXTURE) as never;
    gl.activeTexture(gl.TEXTURE0);
    for (const name of this.names) values[name] = gl.getParameter(name) as never;
    this.switches.forEach((name, index) => {
      if ((wereOn[index] = gl.isEnabled(name)) && !(keepsMasks && index < 2)) gl.disable(name);
    });
    gl.colorMask(true, true, true, true);
    gl.blendEquation(gl.FUNC_ADD);
    if (isGl2(gl)) gl.bindSampler(0, null);
  }

  /** Puts back what `save` has noted. */
  restore(): void {
    const { values, wereOn, device } = this;
    const { gl } = device;
    const of = (name: number) => values[name]!;
    this.switches.forEach((name, index) => (wereOn[index] ? gl.enable(name) : gl.disable(name)));
    gl.useProgram(of(gl.CURRENT_PROGRAM));
    device.bindVertexArray!(of(VERTEX_ARRAY_BINDING));
    gl.bindBuffer(gl.ARRAY_BUFFER, of(gl.ARRAY_BUFFER_BINDING));
    gl.bindTexture(gl.TEXTURE_2D, of(gl.TEXTURE_BINDING_2D));
    if (isGl2(gl)) gl.bindSampler(0, of(gl.SAMPLER_BINDING));
    gl.activeTexture(of(gl.ACTIVE_TEXTURE));
    gl.viewport(...(of(gl.VIEWPORT) as [number, number, number, number]));
    gl.colorMask(...(of(gl.COLOR_WRITEMASK) as [boolean, boolean, boolean, boolean]));
    gl.blendEquationSeparate(of(gl.BLEND_EQUATION_RGB), of(gl.BLEND_EQUATION_ALPHA));
    // prettier-ignore
    gl.blendFuncSeparate(
      of(gl.BLEND_SRC_RGB), of(gl.BLEND_DST_RGB), of(gl.BLEND_SRC_ALPHA), of(gl.BLEND_DST_ALPHA),
    );
  }
}

/** WebGL 2 and WebGL 1's extension give it the same number. */
const VERTEX_ARRAY_BINDING = 0x85b5;

/** Sets up uploads and drawing to textures, and gives the function that undoes it. */
export function enterUploads(gl: Gl): () => void {
  const is2 = isGl2(gl);
  const settings: [name: number, value: number][] = [
    [gl.UNPACK_FLIP_Y_WEBGL, 0],
    [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0],
    [gl.UNPACK_ALIGNMENT, 4],
    [gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.BROWSER_DEFAULT_WEBGL],
  ];
  if (is2)
    settings.push([gl.UNPACK_ROW_LENGTH, 0], [gl.UNPACK_SKIP_ROWS, 0], [gl.UNPACK_SKIP_PIXELS, 0]);
  const of = (name: number) => gl.getParameter(name) as never;
  const before = settings.map(([name]) => of(name));
  const target = is2 ? gl.DRAW_FRAMEBUFFER : gl.FRAMEBUFFER;
  const [framebuffer, unpackBuffer] = [
    of(gl.FRAMEBUFFER_BINDING),
    is2 && of(gl.PIXEL_UNPACK_BUFFER_BINDING),
  ];
  const masks = [gl.SCISSOR_TEST, gl.STENCIL_TEST, gl.DITHER].filter((name) => gl.isEnabled(name));
  const own = gl.createFramebuffer();
  settings.forEach(([name, value]) => gl.pixelStorei(name, value));
  [...masks, gl.BLEND].forEach((name) => gl.disable(name));
  if (unpackBuffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.bindFramebuffer(target, own);
  return () => {
    settings.forEach(([name], index) => gl.pixelStorei(name, before[index]!));
    masks.forEach((name) => gl.enable(name));
    if (unpackBuffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, unpackBuffer);
    gl.bindFramebuffer(target, framebuffer);
    gl.deleteFramebuffer(own);
  };
}
