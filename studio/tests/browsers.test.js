// The whole way from a drop to the exports, in each browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../web/tests/support/programs.js";
import { BROWSERS } from "../../web/tests/support/webdriver.js";
import { assertPlays, journey } from "./support/journey.js";
import { driven, serveStudio } from "./support/studio.js";
import { addUser } from "./support/user.js";

for (const [name, open] of Object.entries(BROWSERS)) {
  test(`${name} goes from a drop to every export, and plays the page from a disk`, async (t) => {
    const server = await serveStudio();
    t.after(server.close);
    // The driver runs its scripts through `eval`.
    const html = readFileSync(join(root, "studio/dist/index.html"), "utf8");
    server.files.set("/studio/index.html", html.replace("'wasm-unsafe-eval'", "$& 'unsafe-eval'"));
    const page = await open(`${server.url}/studio/`);
    t.after(page.close);
    const enter = async () => {
      await page.evaluate(addUser);
      await page.evaluate(
        async () => void (await user.until(() => document.querySelector("main"))),
      );
    };
    await page.resize(1100, 760);
    await enter();
    const reload = async () => {
      const address = await page.evaluate(() => location.href);
      await page.goto(server.url);
      await page.goto(address);
      await enter();
    };
    const exported = await journey(
      t,
      driven(page),
      reload,
      name === "WebKit" ? ["mp4", "webm"] : ["mp4"],
    );
    await page.resize(640, 480);
    await page.goto(pathToFileURL(exported.page).href);
    await assertPlays(`studio-${name}-page`, exported.scene, () => page.screenshot());
  });
}
