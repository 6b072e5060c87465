/** The exported page's script. */

import { mount } from "crankie";

mount(document.querySelector("canvas")!, "scene.json").catch((error: unknown) => {
  document.body.textContent = String(error);
});
