// What the component takes from the npm package. crankie/player.d.mts has its types.

export { load, setModules } from "../../web/dist/index.js";
export { load as loadInWeChat } from "../../web/dist/wechat/index.js";
export { GLSL_FRAGMENT } from "../../web/src/generated/glsl.ts";
