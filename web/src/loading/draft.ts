/** Hands a parsed scene and its pictures to the player. */

import type { Scene } from "../generated/scene.js";
import type { Drawable } from "../platform.js";
import { readPixels, readsTruly } from "../readback.js";
import type { Player, Pointer } from "../wasm/exports.js";
import { freeUnusedImages, shareImage } from "../wasm/images.js";
import type { Instance } from "../wasm/instance.js";
import type { Files } from "./files.js";
import { prepare, type Picture } from "./picture.js";
import type { Resolved } from "./reader.js";
import { layOut, loadTexts } from "./text.js";
import { drawText, type Text } from "./typeset.js";
import { flatten } from "./values.js";

/** Builds a backdrop from what has been loaded, and gives its handle. */
export type Build = () => Pointer;

/** Loads the images that a scene names as files. */
export async function draftPlain(wasm: Instance<Player>, files: Files, scene: Scene) {
  let blurred: string[] = [];
  const [images, texts] = await withDraft(wasm, files, scene, (draft) => {
    blurred = wasm.readString(wasm.call.crankie_draft_blurred_pictures(draft)).split("\n");
    const names = new Set<string>();
    for (let index = 0, name; (name = wasm.call.crankie_draft_picture(draft, index)); index++) {
      names.add(wasm.readString(name));
    }
    const images = [...names].map(async (name) => [name, await files.frames(name)] as const);
    const texts = loadTexts(wasm, draft, files).then((texts) => {
      // A text that is too large is refused before the images are decoded.
      if (texts.length) withDraft(wasm, files, scene, (draft) => layOut(wasm, draft, files, texts));
      return texts;
    });
    for (const image of images) image.catch((error: Error) => files.attempt.noteFault(error));
    files.attempt.markTotalKnown();
    return Promise.all([Promise.all(images), texts]);
  });
  const resolved = {
    scene,
    pages: [] as Picture[],
    blurredPages: [] as number[],
    whole: new Map(),
  };
  for (const [name, frames] of images) {
    const numbers = frames.map((frame) => resolved.pages.push(frame) - 1);
    resolved.whole.set(name, numbers);
    if (blurred.includes(name)) resolved.blurredPages.push(...numbers);
  }
  return builder(wasm, files, resolved, texts);
}

/** Takes a scene whose pictures the reader has found. */
export async function draftResolved(wasm: Instance<Player>, files: Files, resolved: Resolved) {
  const texts = await withDraft(wasm, files, resolved.scene, (draft) =>
    loadTexts(wasm, draft, files),
  );
  files.attempt.markTotalKnown();
  return builder(wasm, files, resolved, texts);
}

function builder(wasm: Instance<Player>, files: Files, resolved: Resolved, texts: Text[]): Build {
  const { call } = wasm;
  const { platform, decoded } = files;
  const { pages, art, whole } = resolved;
  /** Only the core blurs. Until a canvas may be made, it gets clear pixels. */
  const pixelsOf = (image: Drawable) => {
    if (!platform.mayMakeCanvas) return new Uint8Array(4 * image.width * image.height);
    const [context, { data }] = readPixels(platform, image, "a picture with `blur`");
    platform.release(context.canvas);
    return new Uint8Array(data.buffer);
  };
  const fill = (draft: Pointer, scene: Scene, blurredPages: number[]) => {
    const layouts = layOut(wasm, draft, files, texts);
    const blurred = new Set(blurredPages.map((page) => pages[page]));
    const shared = new Map<Picture, Pointer>();
    for (const page of pages) {
      if (!shared.has(page)) {
        const { image, coverage } = prepare(platform, decoded, page);
        shared.set(page, shareImage(wasm, image, blurred.has(page) ? pixelsOf(image) : coverage));
      }
      call.crankie_draft_add_page(draft, shared.get(page)!);
    }
    if (art)
      wasm.lend(art, (at) => wasm.check(call.crankie_draft_provide_art(draft, at, art.length / 8)));
    whole?.forEach((numbers, name) => {
      for (const page of numbers) call.crankie_draft_add_frame(draft, page, pages[page]!.seconds);
      wasm.check(call.crankie_draft_provide_frames(draft, wasm.string(name)));
    });
    const textLayers = scene.layer?.filter((layer) => layer.text != null);
    layouts.forEach((layout, index) => {
      for (const [tile, left, top] of drawText(platform, layout)) {
        const pixels = textLayers![index]!.blur ? pixelsOf(tile) : undefined;
        call.crankie_draft_add_tile(draft, shareImage(wasm, tile, pixels), left, top);
      }
      const { width, height, margin, density } = layout;
      wasm.check(call.crankie_draft_provide_text(draft, index, width, height, ...margin, density));
    });
    const backdrop = wasm.check(call.crankie_draft_build(draft));
    for (const page of pages) decoded.delete(page.image);
    return backdrop;
  };
  return () => {
    let { scene, blurredPages } = resolved;
    if (scene.layer?.some(({ blur }) => blur) && platform.mayMakeCanvas && !readsTruly(platform)) {
      console.warn("crankie: this browser's privacy settings hide pixels, so `blur` is left out");
      scene = { ...scene, layer: scene.layer.map((layer) => ({ ...layer, blur: 0 })) };
      blurredPages = [];
    }
    try {
      return withDraft(wasm, files, scene, (draft) => fill(draft, scene, blurredPages));
    } finally {
      // After a failure, the reader needs the pictures to explain it.
      freeUnusedImages(wasm, platform, decoded);
    }
  };
}

/** Lends a draft of `scene` to `use`, until that returns. */
function withDraft<Result>(
  wasm: Instance<Player>,
  files: Files,
  scene: Scene,
  use: (draft: Pointer) => Result,
): Result {
  const [values, words] = flatten(files.platform, scene);
  const draft = wasm.lend(new Uint8Array(values.buffer), (valuesAt) =>
    wasm.lend(words, (wordsAt) =>
      wasm.check(wasm.call.crankie_draft_new(valuesAt, values.length, wordsAt, words.length)),
    ),
  );
  try {
    return use(draft);
  } finally {
    wasm.call.crankie_draft_free(draft);
  }
}
