/** What the buttons around the layers do. */

import type { Finding, LeftOut } from "../engine/protocol";
import { withOutputs } from "../files/files";
import type { Change } from "../scene/changes";
import type { SceneSpec } from "../scene/json";
import { insertion, layerName } from "../scene/layers";
import { presetLayer, type Preset } from "../scene/presets";
import { t } from "../words";
import type { EditOptions, Editor } from "./editor";
import { complain, notify } from "./notices";
import { withArt } from "./receiving";
import { whileBusy } from "./session";
import { firstVersion } from "./starting";

const frontmost = (spec: SceneSpec) => (spec.layer?.length ?? 1) - 1;

/** An edit with no control of its own to show a refusal at. */
export function change(
  editor: Editor,
  changes: (spec: SceneSpec) => Change[],
  options?: EditOptions,
): void {
  editor.edit(changes, options).catch(complain);
}

/** A fill goes behind everything, and the rest in front. */
export function addPreset(editor: Editor, preset: Preset): void {
  const layer = presetLayer(preset, editor.size.value);
  const index = (spec: SceneSpec) => (preset === "fill" ? 0 : (spec.layer?.length ?? 0));
  const select = preset === "fill" ? () => 0 : frontmost;
  change(editor, (spec) => insertion(spec, index(spec), layer), { select });
}

export function moveLayer(editor: Editor, from: number, to: number): void {
  if (from === to || !editor.layers.value[to]) return;
  change(editor, () => [{ op: "move", key: ["layer", from], to }], { select: () => to });
}

export function duplicateLayer(editor: Editor, index: number): void {
  const copy = (spec: SceneSpec) => insertion(spec, index + 1, spec.layer![index]!);
  change(editor, copy, { select: () => index + 1 });
}

/** It leaves no layer selected, so a second click or key press finds nothing to remove. */
export function removeSelected(editor: Editor): void {
  const index = editor.selected.value;
  const layer = editor.layers.value[index ?? -1];
  if (index === null || !layer) return;
  editor.selected.value = null;
  const undo = { label: t().undo, run: () => editor.undo() };
  editor
    .edit(() => [{ op: "remove", key: ["layer", index] }])
    .then(() => notify(t().removed(layerName(layer)), undo), complain);
}

export function applyFix(editor: Editor, { edits }: Finding): void {
  change(editor, () => edits.map((edit) => ({ op: "set", ...edit })));
}

export function makeSeamless(editor: Editor, { layer, seamless }: Finding): void {
  if (layer === null || !seamless) return;
  whileBusy(() =>
    editor.revise(async (version) => {
      const { value, outputs } = await editor.engine.call("seamless", { layer, axis: seamless });
      const changes: Change[] = [{ op: "set", key: ["layer", layer, "image"], value }];
      const text = await editor.engine.ask("edit", { text: version.text, changes });
      return {
        ...version,
        text,
        files: withOutputs(version.files, outputs),
        guessedFrom: undefined,
      };
    }),
  );
}

/** How something that was left out can be had after all, if it can. */
export function restorer(editor: Editor, { reason, what, picture }: LeftOut) {
  const paths = editor.version.value.guessedFrom;
  if (reason === "other-level" && paths) {
    const from = { kind: "art", paths, level: what } as const;
    return () =>
      whileBusy(() => editor.revise(({ files }) => firstVersion(editor.engine, files, from)));
  }
  if (picture === null && reason !== "other-source") return undefined;
  return () =>
    whileBusy(() => editor.revise((it) => withArt(editor, it, [what]), { select: frontmost }));
}
