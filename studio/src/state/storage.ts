/** Projects in the browser's IndexedDB. */

import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";
import { newId, type StoredFile } from "../files/files";
import type { Project, Version } from "./project";

/** A project, with each file's id in place of the file. */
export interface Saved extends Omit<Project, "version"> {
  version: Omit<Version, "files"> & { files: [string, string][] };
  savedAt: number;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Saved };
  /** WebKit stores no blobs in a private window. */
  files: { key: string; value: ArrayBuffer };
}

type Writing = IDBPTransaction<Schema, ("projects" | "files")[], "readwrite">;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>("crankie-studio", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("projects", { keyPath: "id" });
      fresh.createObjectStore("files");
    },
    terminated: () => (opening = undefined),
  }));
}

/** The latest first. */
export async function listProjects(): Promise<Saved[]> {
  return (await (await database()).getAll("projects")).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readProject(id: string): Promise<Project | undefined> {
  const transaction = (await database()).transaction(["projects", "files"]);
  const saved = await transaction.objectStore("projects").get(id);
  if (!saved) return undefined;
  const files = new Map<string, StoredFile>();
  for (const [path, id] of saved.version.files) {
    const bytes = await transaction.objectStore("files").get(id);
    if (bytes) files.set(path, { id, blob: new Blob([bytes]) });
  }
  return { ...saved, version: { ...saved.version, files } };
}

/** Saves all of it or nothing. If another tab has saved it meanwhile, this one gets a new `id`. */
export async function writeProject(
  project: Project,
  contents = new Map<string, ArrayBuffer>(),
): Promise<{ id: string; stamp: string }> {
  const transaction = (await database()).transaction(["projects", "files"], "readwrite");
  const [projects, store] = [transaction.objectStore("projects"), transaction.objectStore("files")];
  const known = new Set(await store.getAllKeys());
  const fresh = [...project.version.files.values()].filter(({ id }) => !known.has(id));

  // A transaction cannot wait for a blob, so it starts again with their `contents`.
  const unread = fresh.filter(({ id }) => !contents.has(id));
  if (unread.length) {
    const read = async ({ id, blob }: StoredFile) => contents.set(id, await blob.arrayBuffer());
    await Promise.all([...unread.map(read), transaction.done]);
    return writeProject(project, contents);
  }

  const write = async () => {
    const earlier = await projects.get(project.id);
    const id = earlier && earlier.stamp !== project.stamp ? newId() : project.id;
    const files = [...project.version.files].map(([path, { id }]): [string, string] => [path, id]);
    const [stamp, version] = [newId(), { ...project.version, files }];
    await Promise.all(fresh.map(({ id }) => store.put(contents.get(id)!, id)));
    await projects.put({ ...project, id, stamp, version, savedAt: Date.now() });
    const used = new Set(files.map(([, id]) => id));
    if (earlier?.version.files.some(([, id]) => !used.has(id))) await freeUnused(transaction);
    return { id, stamp };
  };
  return (await Promise.all([write(), transaction.done]))[0];
}

export async function deleteProject(id: string): Promise<void> {
  const transaction = (await database()).transaction(["projects", "files"], "readwrite");
  await transaction.objectStore("projects").delete(id);
  await freeUnused(transaction);
  await transaction.done;
}

/** Frees every file that no project has. The steps that can be undone hold theirs in memory. */
async function freeUnused(transaction: Writing): Promise<void> {
  const kept = await transaction.objectStore("projects").getAll();
  const used = new Set(kept.flatMap(({ version }) => version.files.map(([, id]) => id)));
  const files = transaction.objectStore("files");
  for (const id of await files.getAllKeys()) if (!used.has(id)) await files.delete(id);
}
