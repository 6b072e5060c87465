/** The npm package, which build.js bundles from player.js into player.mjs. */

export { load, load as loadInWeChat, setModules } from "./types/index.js";
export type { Backdrop, Batch, DrawList, LayerRange, Scene, Texture } from "./types/index.js";
export { GLSL_FRAGMENT } from "./types/generated/glsl.js";
