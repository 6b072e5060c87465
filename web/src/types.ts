/** The types that both entry points export. */

export type { Backdrop, DrawOptions, GlOptions } from "./backdrop.js";
export type { Texture } from "./canvas/textures.js";
export type { RampOptions, SpeedOptions } from "./control.js";
export type { Batch, DrawList } from "./drawing/draw-list.js";
export type { LayerRange } from "./drawing/tessellator.js";
export type { Area } from "./drawing/view-fit.js";
export type { Layer, Scene, Sprite } from "./generated/scene.js";
export type { Context, Drawable, Transform } from "./platform.js";
export type { Point } from "./queries.js";
export type { GlContext } from "./webgl/gl.js";
