/** One HTML file that holds a pack and the player, so that it also plays from a disk. */

import type { Entry } from "../files/files";

const STYLE =
  "html,body{margin:0;height:100%}canvas{position:fixed;inset:0;width:100%;height:100%}";

export async function pageOf(title: string, pack: Entry[]): Promise<Blob> {
  // Beside its scene and its pages, a pack holds only maps, and those take the larger module.
  const hasMaps = pack.some(([name]) => name !== "scene.json" && !name.endsWith(".png"));
  const names = hasMaps ? ["crankie.wasm", "reader.wasm"] : ["crankie.wasm"];
  const modules = await Promise.all(names.map(async (it): Promise<Entry> => [it, await get(it)]));
  const embed = async ([name, blob]: Entry) => [name, await asDataUrl(blob)] as const;
  const files = Object.fromEntries(await Promise.all([...pack, ...modules].map(embed)));
  const player = await (await get("player.js")).text();

  const page = document.implementation.createHTMLDocument(title);
  const element = (tag: string, attributes: Record<string, string>, text = "") => {
    const made = page.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.textContent = text;
    return made;
  };
  page.head.prepend(element("meta", { charset: "utf-8" }));
  page.head.append(
    element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    element("link", { rel: "icon", href: "data:," }),
    element("style", {}, STYLE),
  );
  const table = JSON.stringify(files).replaceAll("<", "\\u003c");
  page.body.append(
    element("canvas", { role: "img", "aria-label": title }),
    element("script", { id: "files", type: "application/json" }, table),
    element("script", {}, player),
  );
  return new Blob(["<!doctype html>\n", page.documentElement.outerHTML], { type: "text/html" });
}

async function get(name: string): Promise<Blob> {
  const response = await fetch(`page/${name}`);
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  return response.blob();
}

function asDataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error!);
    reader.readAsDataURL(blob);
  });
}
