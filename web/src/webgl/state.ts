/** Borrows a WebGL context from whoever else draws in it. */

import type { Device } from "./device.js";
import { isGl2, type Gl } from "./gl.js";

type ColorMask = [red: boolean, green: boolean, blue: boolean, alpha: boolean];

/**
 * The state that a draw changes. It is kept from draw to draw, so that a frame makes few objects.
 *
 * A browser knows most of it at once. For the colour mask and each part of the blend function it
 * waits for its GPU process, so those are asked for only where they must be.
 */
export class SavedState {
  private readonly switches: number[];
  private readonly names: number[];
  private hasColorMask = false;
  private hasBlending = false;
  private readonly wereOn: boolean[] = [];
  private readonly values: Record<number, never> = {};

  constructor(private readonly device: Device) {
    const { gl } = device;
    this.switches = [gl.SCISSOR_TEST, gl.STENCIL_TEST, gl.BLEND, gl.DEPTH_TEST, gl.CULL_FACE];
    this.switches.push(gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_COVERAGE);
    this.names = [
      gl.CURRENT_PROGRAM,
      gl.ARRAY_BUFFER_BINDING,
      VERTEX_ARRAY_BINDING,
      gl.TEXTURE_BINDING_2D,
      gl.VIEWPORT,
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
    if (isGl2(gl)) gl.bindSampler(0, null);
    this.hasColorMask = this.hasBlending = false;
  }

  /** Notes the colour mask too. */
  saveColorMask(): void {
    const { gl } = this.device;
    this.values[gl.COLOR_WRITEMASK] = gl.getParameter(gl.COLOR_WRITEMASK) as never;
    this.hasColorMask = true;
  }

  /** Notes the blend function and equation too. */
  saveBlending(): void {
    const { gl } = this.device;
    // prettier-ignore
    for (const name of [
      gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA,
      gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA,
    ]) this.values[name] = gl.getParameter(name) as never;
    this.hasBlending = true;
  }

  /** Puts back what has been noted. */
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
    if (this.hasColorMask) gl.colorMask(...(of(gl.COLOR_WRITEMASK) as ColorMask));
    if (!this.hasBlending) return;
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
  const channels = of(gl.COLOR_WRITEMASK) as ColorMask;
  const own = gl.createFramebuffer();
  settings.forEach(([name, value]) => gl.pixelStorei(name, value));
  [...masks, gl.BLEND].forEach((name) => gl.disable(name));
  if (unpackBuffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.bindFramebuffer(target, own);
  gl.colorMask(true, true, true, true);
  return () => {
    settings.forEach(([name], index) => gl.pixelStorei(name, before[index]!));
    masks.forEach((name) => gl.enable(name));
    gl.colorMask(...channels);
    if (unpackBuffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, unpackBuffer);
    gl.bindFramebuffer(target, framebuffer);
    gl.deleteFramebuffer(own);
  };
}
