/** What all backdrops share in one WebGL context: shaders, buffers, and news of its loss. */

import { MAX_BATCH_QUADS } from "../drawing/tessellator.js";
import { VertexAt } from "../generated/abi.js";
import { GLSL_FRAGMENT } from "../generated/glsl.js";
import { isGl2, type Gl, type GlBuffer, type GlLocation, type GlProgram } from "./gl.js";
import type { GlVertexArray } from "./gl.js";

const ATTRIBUTES = ["position", "uv", "color", "added"];

const VERTEX = `
attribute vec2 position, uv;
attribute vec4 color, added;
uniform mat3 to_clip;
varying vec2 v_uv;
#ifndef PLAIN
varying vec4 v_color, v_added;
#endif
void main() {
  gl_Position = vec4((to_clip * vec3(position, 1)).xy, 0, 1);
  v_uv = uv;
#ifndef PLAIN
  v_color = color;
  v_added = added;
#endif
}`;

/** A linked program, and where its one uniform is. */
export interface Shader {
  program: GlProgram;
  toClip: GlLocation;
}

const devices = new WeakMap<object, Device>();

/** It lasts until its context is lost. */
export class Device {
  isLost = false;
  readonly maxTextureSize: number;
  /** A context of WebGL 1 may lack it. */
  readonly bindVertexArray: ((array: GlVertexArray | null) => void) | undefined;

  private readonly array: GlVertexArray | null = null;
  private readonly vertices: GlBuffer;
  private readonly indices: GlBuffer;
  private readonly shaders: Shader[] = [];
  private indexedQuads = 0;
  private firstQuad = -1;

  private constructor(readonly gl: Gl) {
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    const arrays = isGl2(gl) ? null : gl.getExtension("OES_vertex_array_object");
    if (arrays) {
      this.array = arrays.createVertexArrayOES();
      this.bindVertexArray = (array) => arrays.bindVertexArrayOES(array);
    } else if (isGl2(gl)) {
      this.array = gl.createVertexArray();
      this.bindVertexArray = (array) => gl.bindVertexArray(array);
    }
    this.vertices = gl.createBuffer();
    this.indices = gl.createBuffer();
    gl.canvas?.addEventListener?.("webglcontextlost", () => (this.isLost = true), { once: true });
  }

  /** The device of `gl`, or nothing while that is lost. */
  static of(gl: Gl): Device | undefined {
    const known = devices.get(gl);
    if (gl.isContextLost()) return void (known && (known.isLost = true));
    if (known && !known.isLost) return known;
    devices.set(gl, new Device(gl));
    return devices.get(gl);
  }

  /** Filling pixels is the whole cost of a frame, and is quicker with no colours to interpolate. */
  shader(isColored: boolean): Shader {
    return (this.shaders[+isColored] ??= this.link(isColored ? "" : "#define PLAIN\n"));
  }

  /** Hands over the quads that `drawQuads` draws, as `CrankieVertex`. */
  setVertices(bytes: Uint8Array): void {
    const { gl } = this;
    this.bindVertexArray?.(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW);
    const quads = Math.min(bytes.length / (4 * VertexAt.SIZE), MAX_BATCH_QUADS);
    if (quads <= this.indexedQuads) return;
    this.indexedQuads = Math.min(2 * quads + 256, MAX_BATCH_QUADS);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quadIndices(this.indexedQuads), gl.STATIC_DRAW);
    ATTRIBUTES.forEach((_, index) => gl.enableVertexAttribArray(index));
  }

  /** Draws `count` of those quads in one call. */
  drawQuads(first: number, count: number): void {
    const { gl } = this;
    const within = first % MAX_BATCH_QUADS;
    if (this.firstQuad !== first - within) {
      const at = (this.firstQuad = first - within) * 4 * VertexAt.SIZE;
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VertexAt.SIZE, at + VertexAt.position);
      gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VertexAt.SIZE, at + VertexAt.uv);
      gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VertexAt.SIZE, at + VertexAt.color);
      gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, VertexAt.SIZE, at + VertexAt.added);
    }
    gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_SHORT, 12 * within);
  }

  private link(definitions: string): Shader {
    const { gl } = this;
    const program = gl.createProgram();
    [VERTEX, GLSL_FRAGMENT].forEach((source, index) => {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, definitions + source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    });
    ATTRIBUTES.forEach((name, index) => gl.bindAttribLocation(program, index, name));
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`WebGL refuses crankie's shader: ${gl.getProgramInfoLog(program)}`);
    }
    return { program, toClip: gl.getUniformLocation(program, "to_clip") };
  }
}

const CORNERS = [0, 1, 2, 0, 2, 3];

/** The two triangles of each of `count` quads. */
const quadIndices = (count: number) =>
  new Uint16Array(6 * count).map((_, at) => 4 * Math.floor(at / 6) + CORNERS[at % 6]!);
