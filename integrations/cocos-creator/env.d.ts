/** The editor writes these declarations for each project, so `@cocos/creator-types` lacks them. */
declare module "cc/env" {
  export const EDITOR_NOT_IN_PREVIEW: boolean;
  export const NATIVE: boolean;
  export const WECHAT: boolean;
}
