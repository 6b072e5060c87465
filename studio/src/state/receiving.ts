/** What becomes of files that are dropped, picked or pasted. */

import {
  fileName,
  unused,
  withOutputs,
  type Entry,
  type Files,
  type StoredFile,
} from "../files/files";
import { takeIn } from "../files/incoming";
import { changesBetween } from "../scene/changes";
import { t } from "../words";
import type { Editor } from "./editor";
import { ask, complain, notify } from "./notices";
import type { Version } from "./project";
import { session, whileBusy } from "./session";
import { choose, firstVersion, startFrom } from "./starting";

const FONT = /\.(ttf|otf|ttc|otc)$/i;
const SCENE = /\.toml$|(^|\/)scene\.json$/i;

/** Drops take turns, each on what the one before has made. */
let turn: Promise<unknown> = Promise.resolve();

export function receive(reading: Entry[] | Promise<Entry[]>): void {
  const task = async () => {
    const { files, unread } = await takeIn(await reading);
    const editor = session.value?.editor;
    if (files.size || !unread.length) await (editor ? offer(editor, files) : startFrom(files));
    if (unread.length) complain(t().unreadPictures(unread.slice(0, 5).join(", ")));
  };
  whileBusy(() => (turn = turn.then(task, task)));
}

async function offer(editor: Editor, files: Files): Promise<void> {
  const paths = [...files.keys()];
  if (paths.some((path) => SCENE.test(path))) return startFrom(files);
  if (await supplyMissing(editor, files)) return;

  const replaced = namesakes([...editor.version.value.files.keys()], files);
  const isFonts = paths.length > 0 && paths.every((path) => FONT.test(path));
  const add = () => (isFonts ? addFonts : addArt)(editor, files);
  if (!replaced.size && (paths.length <= 1 || isFonts)) return add();

  const options: [string, () => Promise<void>][] = [
    [replaced.size ? t().keepBoth : t().addToScene, add],
    [t().startNew, () => startFrom(files)],
  ];
  if (replaced.size) options.push([t().replaceFiles, () => putFiles(editor, replaced)]);
  const names = [...replaced.keys()].slice(0, 5).map(fileName).join(", ");
  const action = await ask(t().whatWithFiles, options, names ? t().sameNames(names) : undefined);
  await action?.();
}

/** Whether the scene was waiting for any of them. A map or an atlas then asks for more. */
async function supplyMissing(editor: Editor, files: Files): Promise<boolean> {
  const sought = editor.loaded.value.missing.filter((path) => !/^\/|:/.test(path));
  const found = namesakes(sought, files);
  if (!found.size) return false;
  await putFiles(editor, found);
  await supplyMissing(editor, files);
  return true;
}

/** For each of `paths`, the new file that is plainly meant for it: the one whose path ends most alike. */
function namesakes(paths: string[], files: Files): Files {
  const byName = Map.groupBy(files.keys(), fileName);
  const wanted = Map.groupBy(paths, fileName);
  const matches = new Map<string, StoredFile>();
  for (const path of paths) {
    const others = byName.get(fileName(path)) ?? [];
    const isOnly = others.length === 1 && wanted.get(fileName(path))!.length === 1;
    const match = isOnly ? others[0] : others.find((other) => `/${other}`.endsWith(`/${path}`));
    if (match !== undefined) matches.set(path, files.get(match)!);
  }
  return matches;
}

function putFiles(editor: Editor, files: Files): Promise<void> {
  return editor.revise((version) => ({ ...version, files: new Map([...version.files, ...files]) }));
}

/** The files, in a folder of their own if any path is taken. */
function beside(own: Files, files: Files): Files {
  if (![...files.keys()].some((path) => own.has(path))) return files;
  const isTaken = (folder: string) => [...own.keys()].some((it) => it.startsWith(`${folder}/`));
  const folder = unused("more", isTaken);
  return new Map([...files].map(([path, file]) => [`${folder}/${path}`, file]));
}

/** The selected text gets the first of them. */
async function addFonts(editor: Editor, files: Files): Promise<void> {
  const [known, index] = [editor.loaded.value.fonts, editor.selected.value ?? -1];
  await putFiles(editor, beside(editor.version.value.files, files));
  const font = editor.loaded.value.fonts.find((name) => !known.includes(name));
  if (editor.layers.value[index]?.text === undefined) return notify(t().fontsAdded);
  await editor.edit(() => changesBetween(["layer", index, "font"], undefined, font));
}

async function addArt(editor: Editor, incoming: Files): Promise<void> {
  const { engine, scene } = editor;
  const grown = async (version: Version) => {
    const added = beside(version.files, incoming);
    await engine.setFiles(scene, added);
    const origin = await choose(await engine.ask("starts", {}));
    if (origin?.kind === "scene") void startFrom(incoming).catch(complain);
    if (origin?.kind !== "art") return void (await engine.setFiles(scene, version.files));

    const files = new Map([...version.files, ...added]);
    await engine.setFiles(scene, files);
    const larger = { ...version, files };
    return (
      (await guessedAgain(editor, larger, origin.paths)) ?? withArt(editor, larger, origin.paths)
    );
  };
  const select = (spec: { layer?: unknown[] }) => (spec.layer?.length ?? 1) - 1;
  await editor.revise(async (version) => (await grown(version)) ?? version, { select });
}

/** While a scene is as it was guessed from loose pictures, one more gives the guess for them all. */
async function guessedAgain(
  { engine }: Editor,
  { guessedFrom, files }: Version,
  added: string[],
): Promise<Version | undefined> {
  const paths = [...(guessedFrom ?? []), ...added];
  const areLoose = paths.every((path) => /^[^/]*\.(png|jpe?g|webp|gif|bmp|tga)$/i.test(path));
  if (!guessedFrom || added.length > 1 || !areLoose) return undefined;
  const version = await firstVersion(engine, files, { kind: "art", paths }).catch(() => undefined);
  return version?.leftOut.length ? undefined : version;
}

/** The version with layers in front for these of its files. */
export async function withArt(editor: Editor, version: Version, paths: string[]): Promise<Version> {
  const { value, outputs } = await editor.engine.call("add", { text: version.text, paths });
  const stillOut = version.leftOut.filter(({ what }) => !paths.includes(what));
  return {
    text: value.text,
    files: withOutputs(version.files, outputs),
    leftOut: [...stillOut, ...value.leftOut],
    warnings: [...version.warnings, ...value.warnings],
  };
}
