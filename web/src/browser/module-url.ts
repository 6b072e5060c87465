/** Where the modules lie. The build for development servers replaces this file. */

import type { ModuleName } from "../platform.js";

/** The URL of a module. Bundlers find assets only in this literal form. */
export function moduleUrl(module: ModuleName): string | Promise<string> {
  return module === "reader"
    ? new URL("./reader.wasm", import.meta.url).href
    : new URL("./crankie.wasm", import.meta.url).href;
}
