/** The types that both entry points export. */

export type { Backdrop, DrawOptions } from "./backdrop.js";
export type { Point, SpeedOptions } from "./control.js";
export type { LayerRange } from "./drawing/lister.js";
export type { Area } from "./drawing/placing.js";
export type { Quad, QuadList } from "./drawing/quads.js";
export type { Texture } from "./drawing/textures.js";
export type { Context, Drawable, Transform } from "./platform.js";
export type { Layer, Scene, Sprite } from "./scene.js";
