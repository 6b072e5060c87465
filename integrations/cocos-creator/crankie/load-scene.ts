/** From a packed scene in a bundle to a backdrop. A build renames files, so none is fetched by name. */

import { Asset, AssetManager, assetManager, BufferAsset, ImageAsset, JsonAsset } from "cc";
import { NATIVE, WECHAT } from "cc/env";
import { load, loadInWeChat, setModules } from "./player.mjs";
import type { Backdrop, Scene } from "./player.mjs";

type Bundle = AssetManager.Bundle;

/**
 * Loads the folder that `crankie pack` wrote, by its path in a bundle. The backdrop is the caller's
 * to dispose, and needs none of Creator's assets any more.
 */
export async function loadScene(folder: string, bundle: string | Bundle = "resources") {
  if (NATIVE) throw new Error("crankie does not run in Creator's native builds");
  const from = await bundleOf(bundle);
  const prefix = folder.replace(/\/*$/, "/").replace(/^\/+/, "");
  if (!from.getInfoWithPath(`${prefix}scene`, JsonAsset)) {
    const advice = "name the folder that `crankie pack` wrote, by its path in the bundle";
    throw new Error(`the bundle \`${from.name}\` has no ${prefix}scene.json; ${advice}`);
  }
  const held: Asset[] = [];
  async function each<Kind extends Asset>(kind: new () => Kind): Promise<[string, Kind][]> {
    const paths = from.getDirWithPath(prefix, kind).map(({ path }) => path);
    const names = paths.map((path) => path.slice(prefix.length));
    const own = names.filter((name) => !name.includes("/"));
    const files = own.map((name) => prefix + name);
    const assets = await loadAssets(from, files, kind);
    for (const asset of assets) held.push(asset.addRef());
    return assets.map((asset, index) => [own[index]!, asset]);
  }

  try {
    const images: Record<string, string | object> = {};
    const files: Record<string, Uint8Array> = {};
    let scene: Scene = {};
    for (const [name, { json }] of await each(JsonAsset)) {
      if (name === "scene") scene = json as Scene;
      else files[`${name}.json`] = asciiJson(json);
    }
    for (const [name, page] of await each(ImageAsset)) {
      images[`${name}.png`] = pictureOf(page, prefix + name);
    }
    setModules(loadModule);
    const backdrop: Backdrop = await (WECHAT ? loadInWeChat : load)(scene, { images, files });
    return backdrop;
  } finally {
    for (const asset of held) asset.decRef();
  }
}

function pictureOf(page: ImageAsset, path: string): string | object {
  if (page.isCompressed) {
    throw new Error(`${path}.png: crankie reads its pixels; turn off "Use Compress Texture"`);
  }
  const picture = page.data as HTMLImageElement;
  // A browser copies the picture. WeChat would keep this one, which Creator empties on release.
  return WECHAT ? picture.src : picture;
}

/** WeChat has no `TextEncoder`. */
function asciiJson(value: unknown): Uint8Array {
  const escape = (unit: string) => `\\u${(0x10000 + unit.charCodeAt(0)).toString(16).slice(1)}`;
  const text = JSON.stringify(value).replace(/[\u0080-\uffff]/g, escape);
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

async function loadModule(name: string): Promise<ArrayBuffer> {
  const [resources, path] = [await bundleOf("resources"), `crankie/${name}`];
  if (!resources.getInfoWithPath(path, BufferAsset)) {
    throw new Error(`assets/resources/${path}.bin is missing; copy it from the component's dist/`);
  }
  const [asset] = await loadAssets(resources, [path], BufferAsset);
  const bytes = asset!.buffer();
  assetManager.releaseAsset(asset!);
  return bytes;
}

function bundleOf(bundle: string | Bundle): Promise<Bundle> {
  return new Promise((resolve, reject) => {
    const known = typeof bundle === "string" ? assetManager.getBundle(bundle) : bundle;
    if (known) return resolve(known);
    const name = bundle as string;
    assetManager.loadBundle(name, (error, loaded) =>
      error ? reject(new Error(`the bundle \`${name}\`: ${error.message}`)) : resolve(loaded),
    );
  });
}

function loadAssets<Kind extends Asset>(bundle: Bundle, paths: string[], kind: new () => Kind) {
  return new Promise<Kind[]>((resolve, reject) => {
    if (!paths.length) return resolve([]);
    bundle.load(paths, kind, (error, assets) => (error ? reject(error) : resolve(assets)));
  });
}
