// Starts the Chromium on the PATH, or the one that CHROMIUM names.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The flags for each kind of canvas. SwiftShader stands in for a GPU. */
export const CANVASES = {
  software: ["--disable-gpu", "--disable-accelerated-2d-canvas", "--enable-unsafe-swiftshader"],
  accelerated: [
    ...["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    ...["--ignore-gpu-blocklist", "--enable-gpu-rasterization"],
  ],
};

function executable() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((at) => names.map((n) => join(at, n)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  assert(found, "these tests need Chromium on the PATH, or named by CHROMIUM");
  return found;
}

export async function launch(canvas = "software") {
  const args = [...CANVASES[canvas], "--disable-quic"];
  const browser = await chromium.launch({ executablePath: executable(), args });
  if (canvas === "accelerated") {
    const { gpu } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getInfo");
    if (gpu.featureStatus["2d_canvas"] !== "enabled") {
      await browser.close();
      assert.fail("this Chromium does not accelerate the canvas");
    }
  }
  return browser;
}
