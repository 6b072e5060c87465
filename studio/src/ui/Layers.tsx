/** The stack of layers, front first, with what can be added to it. */

import { useSignal } from "@preact/signals";
import {
  ArrowDown,
  ArrowUp,
  Clapperboard,
  CloudRain,
  Copy,
  Eye,
  EyeOff,
  GripVertical,
  ImagePlus,
  PaintBucket,
  Snowflake,
  Sparkles,
  Trash2,
  Type,
} from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { changesBetween } from "../scene/changes";
import type { Table } from "../scene/json";
import { layerIdentity, layerName } from "../scene/layers";
import type { Preset } from "../scene/presets";
import { addPreset, change, duplicateLayer, moveLayer, removeSelected } from "../state/actions";
import { THUMBNAIL } from "../state/review";
import type { Session } from "../state/session";
import { t } from "../words";
import { Findings, LeftOutList } from "./Findings";
import { drag, FileButton, IconButton } from "./parts";

const PRESETS = {
  fill: PaintBucket,
  text: Type,
  snow: Snowflake,
  rain: CloudRain,
  stars: Sparkles,
};

export function Layers(session: Session) {
  const { editor, review } = session;
  const [layers, selected] = [editor.layers.value, editor.selected.value];
  const list = useRef<HTMLUListElement>(null);
  const isNone = selected === null;

  // The focus follows the selection, since a row that is moved or removed takes it along.
  useEffect(() => {
    const row = list.current!.querySelector<HTMLElement>("[aria-current=true]");
    if (list.current!.contains(document.activeElement)) row?.focus();
    else if (!isNone) row?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!(event.target as Element).matches(".pick")) return;
    if (event.key === "Delete" || event.key === "Backspace") {
      list.current!.querySelector<HTMLElement>(".pick")!.focus();
      removeSelected(editor);
    } else if (step) {
      event.preventDefault();
      const to = (selected ?? layers.length) + step;
      if (event.altKey && !isNone) moveLayer(editor, selected, to);
      else if (to >= 0) editor.selected.value = to < layers.length ? to : null;
    }
  };
  const tool = (action: (index: number) => void) => ({
    "aria-disabled": isNone,
    onClick: () => isNone || action(selected),
  });

  const seen = new Map<string, number>();
  const rows = layers.map((layer, index) => {
    const identity = layerIdentity(layer);
    const rank = seen.set(identity, (seen.get(identity) ?? -1) + 1).get(identity)!;
    const thumbnail = review.thumbnails.value.get(identity)?.[rank];
    return <Row key={index} {...{ session, layer, index, thumbnail }} />;
  });

  return (
    <section class="panel layers" aria-label={t().panels.layers} inert={!editor.loaded.value.spec}>
      <div class="adders" role="group" aria-label={t().add}>
        <FileButton>
          <ImagePlus /> {t().addArt}
        </FileButton>
        {Object.entries(PRESETS).map(([preset, Icon]) => (
          <button onClick={() => addPreset(editor, preset as Preset)}>
            <Icon /> {t().presets[preset as Preset]}
          </button>
        ))}
      </div>
      <header>
        <h2 class="grow">{t().panels.layers}</h2>
        <IconButton
          icon={ArrowUp}
          label={t().forward}
          {...tool((at) => moveLayer(editor, at, at + 1))}
        />
        <IconButton
          icon={ArrowDown}
          label={t().backward}
          {...tool((at) => moveLayer(editor, at, at - 1))}
        />
        <IconButton
          icon={Copy}
          label={t().duplicate}
          {...tool((at) => duplicateLayer(editor, at))}
        />
        <IconButton icon={Trash2} label={t().remove} {...tool(() => removeSelected(editor))} />
      </header>
      <div class="scroll">
        <ul ref={list} onKeyDown={onKeyDown} data-checked={review.isCurrent.value}>
          <li>
            <div class="layer whole">
              <button
                class="pick"
                aria-current={isNone}
                onClick={() => (editor.selected.value = null)}
              >
                <Clapperboard /> <span>{t().wholeScene}</span>
              </button>
            </div>
            <Findings session={session} layer={null} />
          </li>
          {rows.reverse()}
        </ul>
        <LeftOutList {...session} />
      </div>
    </section>
  );
}

interface RowProps {
  session: Session;
  layer: Table;
  index: number;
  thumbnail: ImageData | undefined;
}

function Row({ session, layer, index, thumbnail }: RowProps) {
  const { editor } = session;
  const [item, canvas] = [useRef<HTMLLIElement>(null), useRef<HTMLCanvasElement>(null)];
  /** How far it is being dragged. */
  const lift = useSignal(0);
  const [name, isHidden] = [layerName(layer), layer.visible === false];
  const isSelected = editor.selected.value === index;

  useEffect(() => {
    const context = canvas.current!.getContext("2d")!;
    if (thumbnail) context.putImageData(thumbnail, 0, 0);
    else context.clearRect(0, 0, ...THUMBNAIL);
  }, [thumbnail]);

  const reorder = (down: PointerEvent) => {
    down.preventDefault();
    const middle = (row: Element) => row.getBoundingClientRect().y + row.clientHeight / 2;
    const drop = (isCompleted: boolean) => {
      const own = item.current!;
      const others = [...own.parentElement!.children].slice(1).filter((row) => row !== own);
      const behind = others.filter((row) => middle(row) > middle(own));
      lift.value = 0;
      if (isCompleted) moveLayer(editor, index, behind.length);
    };
    drag(down, (_, y) => (lift.value = y), drop);
  };
  const toggle = () => {
    const key = ["layer", index, "visible"];
    change(editor, () => changesBetween(key, layer.visible, isHidden ? undefined : false));
  };

  return (
    <li ref={item} class={lift.value ? "lifted" : ""} style={{ translate: `0 ${lift.value}px` }}>
      <div class="layer" data-hidden={isHidden}>
        <span class="grip" onPointerDown={reorder}>
          <GripVertical />
        </span>
        <button
          class="pick"
          aria-current={isSelected}
          onClick={() => (editor.selected.value = index)}
        >
          <canvas ref={canvas} width={THUMBNAIL[0]} height={THUMBNAIL[1]} />
          <span>{name}</span>
        </button>
        <IconButton
          icon={isHidden ? EyeOff : Eye}
          label={`${isHidden ? t().show : t().hide}: ${name}`}
          onClick={toggle}
        />
      </div>
      <Findings session={session} layer={index} />
    </li>
  );
}
