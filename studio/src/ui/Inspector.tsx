/** Controls for every key of the selected layer, or of the scene. The common ones come first. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { KeyPath, Table } from "../scene/json";
import { contentKey, isFill, layerName } from "../scene/layers";
import { LAYER, SCENE, type TableShape } from "../scene/shape";
import type { Session } from "../state/session";
import { t } from "../words";
import { Field } from "./fields/Field";
import { LayerMotion, SceneMotion } from "./Motion";

const COMMON = ["offset", "scale", "opacity", "tint", "haze", "blur", "angle"];
const OF_TEXT = ["text", "font_size", "color", "font"];
const OF_SCENE = ["speed", "size", "fit", "background", "filter", "zoom"];
/** The list of layers is a control of its own, and the other key is for text editors. */
const WITHOUT_CONTROL = ["layer", "$schema"];

export function Inspector(session: Session) {
  const { editor } = session;
  const [{ spec }, index] = [editor.loaded.value, editor.selected.value];
  const layer = editor.layers.value[index ?? -1];
  return (
    <section class="panel inspector" aria-label={t().panels.edit}>
      <header>
        <h2>{layer ? layerName(layer) : t().wholeScene}</h2>
      </header>
      <div
        class="scroll"
        key={`${index} ${layer && contentKey(layer)} ${editor.layers.value.length}`}
      >
        {layer && index !== null ? (
          <Keys
            session={session}
            path={["layer", index]}
            shape={LAYER}
            table={layer}
            first={firstOf(layer)}
          >
            {!isFill(layer) && <LayerMotion {...{ session, layer, index }} />}
          </Keys>
        ) : (
          spec && (
            <Keys session={session} path={[]} shape={SCENE} table={spec} first={[[], OF_SCENE]}>
              <SceneMotion {...session} />
            </Keys>
          )
        )}
      </div>
    </section>
  );
}

/** The keys above a layer's motion, and those below. */
function firstOf(layer: Table): [string[], string[]] {
  const content = contentKey(layer) ?? "image";
  if (isFill(layer)) return [[content], ["opacity", "blend"]];
  return content === "text" ? [OF_TEXT, COMMON] : [[], [...COMMON, content]];
}

interface KeysProps {
  session: Session;
  path: KeyPath;
  shape: TableShape;
  table: Table;
  first: [string[], string[]];
  children: ComponentChildren;
}

function Keys({ session, path, shape, table, first, children }: KeysProps) {
  const field = (name: string) => {
    const key = shape.keys.get(name)!;
    return <Field key={name} session={session} path={[...path, name]} {...key} />;
  };
  const placed = [...first.flat(), ...WITHOUT_CONTROL];
  const others = [...shape.keys.keys()].filter((name) => !placed.includes(name));
  // The order is that of the first render, so that a key does not leap away as it is set.
  const [written] = useState(() => others.filter((name) => table[name] !== undefined));
  return (
    <>
      {first[0].map(field)}
      {children}
      {first[1].map(field)}
      <hr />
      {written.map(field)}
      <details class="more">
        <summary>{t().allKeys}</summary>
        {others.filter((name) => !written.includes(name)).map(field)}
      </details>
    </>
  );
}
