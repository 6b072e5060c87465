/** One key of the scene: its control, and the edits that it makes. */

import { changesBetween, type Change } from "../../scene/changes";
import { valueAt, type Json, type KeyPath, type SceneSpec } from "../../scene/json";
import { CONTENT_KEYS } from "../../scene/layers";
import type { Shape } from "../../scene/shape";
import type { Session } from "../../state/session";
import { Refusal, useDraft } from "./draft";
import { Row } from "./Row";

interface Props {
  session: Session;
  path: KeyPath;
  shape: Shape;
  description?: string;
  /** Only the value shows, which cannot be removed here. */
  isBrief?: boolean;
}

export function Field({ description, isBrief, ...place }: Props) {
  const { session, path } = place;
  const draft = useDraft<Json | undefined>(session.editor, String(path), (spec, value) => [
    ...changesBetween(path, valueAt(spec, path), value),
    ...(value === undefined ? [] : displaced(spec, path)),
  ]);
  const value = draft.current
    ? draft.current.value
    : valueAt(session.editor.loaded.value.spec, path);
  return (
    <Row {...{ ...place, value, description, isBrief }} isRequired={isBrief} onChange={draft.set}>
      <Refusal draft={draft} />
    </Row>
  );
}

/** A layer shows one thing, so new content takes the place of the old. */
function displaced(spec: SceneSpec, path: KeyPath): Change[] {
  const [layer, name] = [path.slice(0, -1), String(path.at(-1))];
  const isNew = layer[0] === "layer" && valueAt(spec, path) === undefined;
  if (!isNew || !CONTENT_KEYS.includes(name)) return [];
  const partner = { text: "color", color: "text" }[name];
  const others = CONTENT_KEYS.filter((other) => other !== name && other !== partner);
  return others.map((other) => ({ op: "remove", key: [...layer, other] }));
}
