/** `velocity`, as an artist thinks of it: a speed and a direction. */

import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from "lucide-preact";
import { changesBetween } from "../scene/changes";
import { rounded, type SceneSpec, type Table } from "../scene/json";
import { atSpeed, directionOf, isFill, mainDirection, speedOf, turning } from "../scene/layers";
import type { Direction } from "../scene/layers";
import { change } from "../state/actions";
import type { Session } from "../state/session";
import { t } from "../words";
import { Refusal, useDraft } from "./fields/draft";
import { Slider } from "./fields/inputs";
import { IconButton } from "./parts";

const ARROWS = { left: ArrowLeft, right: ArrowRight, up: ArrowUp, down: ArrowDown };
/** The seconds in which a layer crosses the scene: at the slider's end, and when it starts to move. */
const CROSSING = { fastest: 2, first: 20 };

export function LayerMotion({
  session,
  layer,
  index,
}: {
  session: Session;
  layer: Table;
  index: number;
}) {
  const { editor } = session;
  const [width] = editor.size.value;
  const draft = useDraft<number>(editor, `speed ${index}`, (spec, speed) => {
    const own = spec.layer![index]!;
    if (speed < 0) throw new Error(t().negativeSpeed);
    const velocity = speed ? atSpeed(own, speed, mainDirection(spec) ?? "left") : undefined;
    return changesBetween(["layer", index, "velocity"], own.velocity, velocity);
  });
  const turn = (to: Direction) =>
    change(editor, (spec) =>
      turning(index, spec.layer![index]!, to, rounded(width / CROSSING.first)),
    );
  return (
    <>
      <div class="field">
        <span class="label">{t().speed}</span>
        <Slider
          label={t().speed}
          value={draft.current ? draft.current.value : rounded(speedOf(layer))}
          range={[0, Math.round(width / CROSSING.fastest)]}
          onChange={draft.set}
        />
        <Refusal draft={draft} />
      </div>
      <Directions current={directionOf(layer)} onChange={turn} />
    </>
  );
}

/** It turns all that goes the scene's way. A scene at rest is set going, each layer by its parallax. */
export function SceneMotion({ editor }: Session) {
  const { spec } = editor.loaded.value;
  const turnAll = (spec: SceneSpec, to: Direction) => {
    const from = mainDirection(spec);
    return (spec.layer ?? []).flatMap((layer, index) => {
      const [parallax] = [layer.parallax ?? (layer.text === undefined ? 1 : 0)].flat() as number[];
      const speed = rounded((Math.abs(parallax!) * editor.size.value[0]) / CROSSING.first);
      const isCarried = !isFill(layer) && directionOf(layer) === from && (from ?? speed > 0);
      return isCarried ? turning(index, layer, to, speed) : [];
    });
  };
  const turn = (to: Direction) => change(editor, (spec) => turnAll(spec, to));
  return <Directions current={spec ? mainDirection(spec) : undefined} onChange={turn} />;
}

function Directions(props: { current: Direction | undefined; onChange: (to: Direction) => void }) {
  return (
    <div class="field">
      <span class="label">{t().direction}</span>
      <div class="segments" role="group" aria-label={t().direction}>
        {(["left", "right", "up", "down"] as const).map((name) => (
          <IconButton
            icon={ARROWS[name]}
            label={t().directions[name]}
            aria-pressed={props.current === name}
            onClick={() => props.onChange(name)}
          />
        ))}
      </div>
    </div>
  );
}
