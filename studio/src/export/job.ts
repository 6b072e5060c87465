/** Makes an export in a worker of its own, which cancelling simply ends. */

import { Engine } from "../engine/engine";
import type { OnProgress, Outline, VideoFormat } from "../engine/protocol";
import type { Entry } from "../files/files";
import type { Editor } from "../state/editor";
import { pageOf } from "./page";
import { isMoving, isVideo, settingsOf, type Choices } from "./settings";

export interface Exported {
  file: File;
  outline?: Outline;
}

const ENDINGS = {
  gif: ".gif",
  apng: ".apng",
  mp4: ".mp4",
  webm: ".webm",
  page: ".html",
  pack: "-pack.zip",
  sources: ".zip",
};

/** Whether this browser has an encoder for such a video. */
export async function canEncode(format: VideoFormat, outline: Outline): Promise<boolean> {
  // WebKitGTK 2.50 crashes if an encoder is its first use of media.
  document.createElement("video").canPlayType(`video/${format}`);
  return (await import("../engine/video")).hasEncoder(format, outline);
}

/** It gives nothing if it is cancelled. */
export async function runExport(
  editor: Editor,
  choices: Choices,
  onProgress: OnProgress = () => {},
  signal?: AbortSignal,
): Promise<Exported | undefined> {
  const engine = new Engine();
  const cancelled = new Promise<undefined>((resolve) => {
    signal?.addEventListener("abort", () => resolve(undefined));
  });
  const run = async () => {
    await editor.idle();
    await engine.listen(onProgress);
    const [blob, outline] = await make(engine, editor, choices);
    const name = editor.details.value.name.replace(/[\p{Cc}/\\:*?"<>|]/gu, "_").trim() || "scene";
    const file = new File([blob], name + ENDINGS[choices.format], { type: blob.type });
    return { file, outline };
  };
  return Promise.race([run(), cancelled]).finally(() => engine.close());
}

async function make(engine: Engine, editor: Editor, choices: Choices): Promise<[Blob, Outline?]> {
  const [{ text, files }, { format }] = [editor.version.value, choices];
  await engine.setFiles(editor.scene, files);
  if (isMoving(format)) {
    const settings = settingsOf(editor, format, choices);
    const { value, outputs } = await engine.call("export", { text, settings });
    if (isVideo(format)) return [await engine.encodeVideo(format, value), value];
    return [new Blob(outputs.get("animation"), { type: `image/${format}` }), value];
  }
  const { outputs } = await engine.call(format === "sources" ? "save" : "pack", { text });
  const entries = [...outputs].map(([name, pieces]): Entry => [name, new Blob(pieces)]);
  if (format === "page") return [await pageOf(editor.details.value.name, entries)];
  return [await (await import("../files/zip")).zip(entries)];
}
