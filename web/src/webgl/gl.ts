/** The type of a WebGL context. WeChat's typings have none, so only the page's build checks it. */

/** A context of either version, typed as the later one. */
export type Gl = typeof globalThis extends { WebGL2RenderingContext: { prototype: infer Context } }
  ? Context
  : // eslint-disable-next-line @typescript-eslint/no-explicit-any
    any;

export type GlTexture = ReturnType<Gl["createTexture"]>;
export type GlProgram = ReturnType<Gl["createProgram"]>;
export type GlBuffer = ReturnType<Gl["createBuffer"]>;
export type GlVertexArray = ReturnType<Gl["createVertexArray"]>;
export type GlLocation = ReturnType<Gl["getUniformLocation"]>;

/** A WebGL 1 or 2 context, as a caller hands it over. */
export interface GlContext {
  readonly drawingBufferWidth: number;
  readonly drawingBufferHeight: number;
}

/** Whether `context` is one of WebGL, and not of a 2D canvas. */
export const isGl = (context: object): context is GlContext => "drawElements" in context;

/** Engines add some of WebGL 2's calls to a context of WebGL 1, but not this one. */
export const isGl2 = (gl: Gl): boolean => "texStorage2D" in gl;
