/** Hands a parsed scene and its pictures to the player. */

import type { Player, Pointer } from "../wasm/abi.js";
import { freeUnusedImages, shareImage } from "../wasm/images.js";
import type { Instance } from "../wasm/instance.js";
import type { Files } from "./files.js";
import { prepare, type Picture } from "./picture.js";
import type { Resolved } from "./reader.js";
import { drawText, layOut, loadTexts, type Text } from "./text.js";
import { flatten } from "./values.js";

/** Builds a backdrop from what has been loaded, and gives its handle. */
export type Build = () => Pointer;

/** Gives a draft its pictures. `share` makes one known to the player. */
type Supply = (draft: Pointer, share: (picture: Picture) => Pointer) => void;

/** Loads the images that a scene names as files. */
export async function draftPlain(wasm: Instance<Player>, files: Files, scene: unknown) {
  const { call } = wasm;
  const [pictures, texts] = await withDraft(wasm, files, scene, (draft) => {
    const names = new Set<string>();
    for (let index = 0, name; (name = call.crankie_draft_picture(draft, index)); index++) {
      names.add(wasm.readString(name));
    }
    let loaded = 0;
    files.report(loaded, names.size);
    const pictures = [...names].map(async (name) => {
      const picture = await files.picture(name);
      files.report(++loaded, names.size);
      return [name, picture] as const;
    });
    const texts = loadTexts(wasm, draft, files).then((texts) => {
      // A text that is too large is refused before the images are decoded.
      if (texts.length) withDraft(wasm, files, scene, (draft) => layOut(wasm, draft, files, texts));
      return texts;
    });
    return Promise.all([Promise.all(pictures), texts]);
  });
  return builder(wasm, files, scene, texts, (draft, share) => {
    for (const [name, picture] of pictures) {
      call.crankie_draft_provide_image(draft, wasm.string(name), share(picture));
    }
  });
}

/** Takes a scene whose pictures a reader has found. */
export async function draftResolved(wasm: Instance<Player>, files: Files, resolved: Resolved) {
  const { call } = wasm;
  const { scene, cuts, sprites, pages } = resolved;
  const texts = await withDraft(wasm, files, scene, (draft) => loadTexts(wasm, draft, files));
  return builder(wasm, files, scene, texts, (draft, share) => {
    for (const [page, ...cut] of cuts) {
      wasm.check(call.crankie_draft_cut(draft, share(pages[page]!), ...cut));
    }
    for (const [name, density, frames] of sprites) {
      for (const [cut, seconds] of frames) call.crankie_draft_add_frame(draft, cut, seconds);
      wasm.check(call.crankie_draft_provide_frames(draft, wasm.string(name), density));
    }
  });
}

function builder(
  wasm: Instance<Player>,
  files: Files,
  scene: unknown,
  texts: Text[],
  supply: Supply,
): Build {
  const { call } = wasm;
  const { platform, decoded } = files;
  const fill = (draft: Pointer) => {
    const layouts = layOut(wasm, draft, files, texts);
    const shared = new Map<Picture, Pointer>();
    supply(draft, (picture) => {
      if (!shared.has(picture)) {
        prepare(platform, decoded, picture);
        shared.set(picture, shareImage(wasm, picture.image, picture.coverage));
      }
      return shared.get(picture)!;
    });
    layouts.forEach((layout, index) => {
      for (const [tile, left, top] of drawText(platform, layout)) {
        call.crankie_draft_add_tile(draft, shareImage(wasm, tile), left, top);
      }
      const { width, height, density } = layout;
      wasm.check(call.crankie_draft_provide_text(draft, index, width, height, density));
    });
    const backdrop = wasm.check(call.crankie_draft_build(draft));
    shared.forEach((_, picture) => decoded.delete(picture.image));
    return backdrop;
  };
  return () => {
    try {
      return withDraft(wasm, files, scene, fill);
    } finally {
      // After a failure, a reader needs the pictures to explain it.
      freeUnusedImages(wasm, platform, decoded);
    }
  };
}

/** Lends a draft of `scene` to `use`, until that returns. */
function withDraft<Result>(
  wasm: Instance<Player>,
  files: Files,
  scene: unknown,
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
