/** A control's value on its way into the scene, and after the scene has refused it. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Change } from "../../scene/changes";
import type { SceneSpec } from "../../scene/json";
import type { Editor } from "../../state/editor";
import { messageOf } from "../../state/notices";
import { t } from "../../words";

export interface Draft<Value> {
  /** A refused value stays, so that a table can be filled in until it is right. */
  current: { value: Value; refusal?: string } | undefined;
  set: (value: Value) => void;
  drop: () => void;
}

export function useDraft<Value>(
  editor: Editor,
  gesture: string,
  changes: (spec: SceneSpec, value: Value) => Change[],
): Draft<Value> {
  const draft = useSignal<Draft<Value>["current"]>(undefined);
  const drop = () => (draft.value = undefined);
  useEffect(() => editor.version.subscribe(() => draft.peek()?.refusal && drop()), []);
  const set = (value: Value) => {
    const own = (draft.value = { value });
    const settle = (outcome: Draft<Value>["current"]) => {
      if (draft.value === own) draft.value = outcome;
    };
    editor
      .edit((spec) => changes(spec, value), { gesture })
      .then(
        () => settle(undefined),
        (error) => settle({ value, refusal: messageOf(error) }),
      );
  };
  return { current: draft.value, set, drop };
}

const reveal = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

export function Refusal<Value>({ draft }: { draft: Draft<Value> }) {
  if (!draft.current?.refusal) return null;
  return (
    <p class="refusal" role="alert" ref={reveal}>
      <span>
        <b>{t().notApplied}</b> {draft.current.refusal}
      </span>
      <button onClick={draft.drop}>{t().revert}</button>
    </p>
  );
}
