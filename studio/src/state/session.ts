/** Which project is open. Its id is in the address, so that a reload comes back to it. */

import { effect, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { t } from "../words";
import { Editor } from "./editor";
import { ask, complain, notice } from "./notices";
import { Playback } from "./playback";
import type { Project } from "./project";
import { Review } from "./review";
import { readProject } from "./storage";

export interface Session {
  editor: Editor;
  review: Review;
  playback: Playback;
}

export const session = signal<Session | undefined>();
/** How many things are being read or opened. */
export const tasks = signal(0);

/** It starts ahead of the drop. */
let spare = new Engine();

/** Runs a task behind the progress bar, and shows its error. */
export function whileBusy(task: () => Promise<unknown>): void {
  tasks.value++;
  notice.value = undefined;
  void task()
    .catch(complain)
    .finally(() => tasks.value--);
}

/** Opens the project that `make` gives, with the engine that it is lent. */
export async function open(make: (engine: Engine) => Promise<Project | undefined>): Promise<void> {
  const engine = spare;
  let isKept = false;
  spare = new Engine();
  try {
    const project = await make(engine);
    if (!project || !(await mayLeave())) return;
    const editor = await Editor.open(project, engine);
    const review = new Review(editor);
    replace({ editor, review, playback: new Playback(editor, review) });
    isKept = true;
  } finally {
    if (!isKept) engine.close();
  }
}

export async function close(): Promise<void> {
  if (await mayLeave()) replace(undefined);
}

async function mayLeave(): Promise<boolean> {
  const editor = session.value?.editor;
  await editor?.idle();
  if (!editor || (await editor.saver.settled())) return true;
  return (await ask(t().leaveUnsaved, [[t().leaveAnyway, true]])) ?? false;
}

function replace(next: Session | undefined): void {
  const old = session.value;
  session.value = next;
  for (const part of [old?.playback, old?.review, old?.editor.engine]) part?.close();
}

const openId = () => session.value?.editor.saver.id.value ?? "";

/** Keeps the address and the open project in step, and guards work that is not saved. */
export function followAddress(): void {
  const write = () => {
    if (location.hash.slice(1) === openId()) return;
    history.pushState(null, "", openId() ? `#${openId()}` : location.pathname + location.search);
  };
  const read = async () => {
    const id = location.hash.slice(1);
    if (id === openId()) return;
    await (id ? open(() => readProject(id)) : close());
  };
  whileBusy(() => read().finally(() => effect(write)));
  addEventListener("hashchange", () => whileBusy(() => read().finally(write)));
  addEventListener("beforeunload", (event) => {
    const editor = session.value?.editor;
    if (editor?.pending.value || (editor && editor.saver.state.value !== "saved")) {
      event.preventDefault();
    }
  });
}
