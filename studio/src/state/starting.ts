/** New projects: from the user's files, or from the gallery. */

import type { Engine } from "../engine/engine";
import type { Origin } from "../engine/protocol";
import { newId, stem, stored, unused, withOutputs, type Files } from "../files/files";
import { t } from "../words";
import { ask } from "./notices";
import type { Project, Version } from "./project";
import { open } from "./session";

export function startFrom(files: Files, name?: string): Promise<void> {
  return open(async (engine) => {
    // The guess names the pictures that it makes after the scene.
    const isTaken = (name: string) => [...files.keys()].some((path) => path.startsWith(name));
    const guessed = `${unused("scene", (name) => isTaken(`${name}.`) || isTaken(`${name}-1.`))}.toml`;
    await engine.setFiles(guessed, files);
    const origin = await choose(await engine.ask("starts", {}));
    if (!origin) return undefined;

    const version = await firstVersion(engine, files, origin);
    const scene = origin.kind === "scene" ? origin.path : guessed;
    const details = { name: name ?? nameOf(origin), frame: null, seconds: null };
    // Without this, a browser that is short of room may clear the storage.
    void navigator.storage?.persist?.();
    return { id: newId(), scene, details, version } satisfies Project;
  });
}

export async function startFromGallery({ name, files }: (typeof GALLERY)[number]): Promise<void> {
  const get = async (file: string) => {
    const response = await fetch(`gallery/${name}/${file}`);
    if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
    return [file, stored(await response.blob())] as const;
  };
  await startFrom(new Map(await Promise.all(files.map(get))), t().gallery[name] ?? name);
}

/** The engine has to have the `files`. */
export async function firstVersion(engine: Engine, files: Files, from: Origin): Promise<Version> {
  const { value, outputs } = await engine.call("start", { from });
  if (from.kind === "art") {
    return { ...value, files: withOutputs(files, outputs), guessedFrom: from.paths };
  }
  return { ...value, files: new Map([...files].filter(([path]) => path !== from.path)) };
}

export async function choose(origins: Origin[]): Promise<Origin | undefined> {
  if (!origins.length) throw new Error(t().nothingToOpen);
  if (origins.length === 1) return origins[0];
  const label = (origin: Origin) => {
    if (origin.kind === "scene") return origin.path;
    return origin.paths.length === 1 ? origin.paths[0]! : t().thePictures;
  };
  return ask(
    t().whichOne,
    origins.map((origin) => [label(origin), origin]),
  );
}

function nameOf(origin: Origin): string {
  const [path = "", ...others] = origin.kind === "scene" ? [origin.path] : origin.paths;
  const folders = path.split("/").slice(0, -1);
  if (others.length) return folders[0] ?? t().untitled;
  return stem(path) === "scene" ? (folders.at(-1) ?? t().untitled) : stem(path);
}
