/** A control for a value of any shape. Tables and lists hold more of them. */

import { Diamond, Plus, RotateCcw, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { hintFor, type Hint } from "../../scene/hints";
import { entry, isTable, type Json, type KeyPath, type Table } from "../../scene/json";
import { fits, initial, type Shape, type TableShape } from "../../scene/shape";
import { isTimeTrack, keyIndexAt, withKey, withoutKey } from "../../scene/tracks";
import type { Session } from "../../state/session";
import { labelOf, t } from "../../words";
import { IconButton } from "../parts";
import { ColorInput, Menu, NumberInput, Slider, TextInput } from "./inputs";

interface Props<Value = Json, Form = Shape> {
  session: Session;
  path: KeyPath;
  shape: Form;
  value: Value;
  onChange: (value: Value) => void;
}

type Of<Kind extends Shape["kind"]> = Shape & { kind: Kind };

interface RowProps extends Props<Json | undefined> {
  description?: string | undefined;
  isRequired?: boolean | undefined;
  isBrief?: boolean | undefined;
  children?: ComponentChildren;
}

const hintAt = ({ editor }: Session, path: KeyPath): Hint => hintFor(path, editor.loaded.value);

function first(session: Session, path: KeyPath, shape: Shape, like?: Json): Json {
  const seedAt = (at: KeyPath) => hintAt(session, at).seed ?? hintAt(session, at).fallback;
  return initial(shape, like ?? seedAt(path), (key) => seedAt([...path, key]));
}

/** A key with its name, its value, and buttons to animate and to reset it. */
export function Row({ description, isRequired, isBrief, children, ...props }: RowProps) {
  const { session, path, shape, value, onChange } = props;
  const [label, { playback }] = [labelOf(path), session];
  const still = shape.kind === "animated" ? shape.still : shape;
  const track = shape.kind === "animated" && isTable(value) ? value : undefined;
  const timed = isTimeTrack(track) ? track : undefined;

  // Of a track that runs by the time, the control shows and sets the value at the playhead.
  const atPlayhead =
    timed && (playback.isPlaying.value ? -1 : keyIndexAt(timed, playback.time.value));
  const now =
    timed && (timed.keys[atPlayhead!]?.[1] ?? playback.tracked(path) ?? timed.keys[0]?.[1]);
  const shown = track ? now : (value ?? hintAt(session, path).fallback);
  const set = (next: Json) => onChange(timed ? withKey(timed, playback.pause(), next) : next);
  const toggleKey = () => {
    const [time, held] = [playback.pause(), shown ?? first(session, path, still)];
    if (!timed)
      return onChange({ keys: [[time, held]], period: playback.seconds.value, ease: "smooth" });
    const index = keyIndexAt(timed, time);
    onChange(index < 0 ? withKey(timed, time, held) : withoutKey(timed, index));
  };

  const isBlock = shown !== undefined && takesRows(still, shown);
  const control = shown !== undefined && (
    <Control {...props} shape={still} value={shown} onChange={set} />
  );
  const menu = still.kind === "choice" && (
    <Menu {...{ label, value, onChange }} options={still.options} />
  );
  const adder = (
    <IconButton
      icon={Plus}
      label={`${t().add}: ${label}`}
      onClick={() => onChange(first(session, path, still))}
    />
  );
  return (
    <div class="field" data-key={path.join(".")} data-unset={value === undefined}>
      <span class="label" title={description ? `${path.at(-1)}: ${description}` : undefined}>
        {label}
      </span>
      {track && !timed ? (
        <span class="muted">{t().follows(typeof track.by === "string" ? track.by : "")}</span>
      ) : isBlock ? (
        <span />
      ) : (
        control || menu || adder
      )}
      <div class="tools">
        {value !== undefined && !isRequired && (
          <IconButton
            icon={RotateCcw}
            label={`${t().reset}: ${label}`}
            onClick={() => onChange(undefined)}
          />
        )}
        {shape.kind === "animated" && (timed || !track) && (
          <IconButton
            icon={Diamond}
            label={`${t().setKey}: ${label}`}
            data-animated={!!timed}
            aria-pressed={!!timed && atPlayhead! >= 0}
            onClick={toggleKey}
          />
        )}
      </div>
      {isBlock && <div class="nested">{control}</div>}
      {track && shape.kind === "animated" && !isBrief && (
        <details class="nested">
          <summary>{t().track}</summary>
          <TableControl {...props} shape={shape.track} value={track} />
        </details>
      )}
      {children}
    </div>
  );
}

/** Whether a control is too large to stand beside its name. */
function takesRows(shape: Shape, value: Json): boolean {
  if (shape.kind === "union")
    return shape.options.some((it) => fits(it, value) && takesRows(it, value));
  if (shape.kind === "tuple") return shape.items.length > 2;
  return ["table", "list", "dictionary"].includes(shape.kind);
}

function Control(props: Props) {
  const { session, path, shape, value, onChange } = props;
  const [label, hint] = [labelOf(path), hintAt(session, path)];
  switch (shape.kind) {
    case "number": {
      const own = { label, value: value as number, isWhole: shape.isWhole };
      const isAlone = typeof path.at(-1) === "string";
      if (hint.range && isAlone) return <Slider {...own} range={hint.range} onChange={onChange} />;
      return <NumberInput {...own} onChange={(typed) => typed !== undefined && onChange(typed)} />;
    }
    case "text":
      return <TextInput {...hint} label={label} value={value as string} onChange={onChange} />;
    case "color":
      return <ColorInput label={label} value={value as string} onChange={onChange} />;
    case "choice":
      return (
        <Menu {...{ label, value }} options={shape.options} onChange={(it) => onChange(it!)} />
      );
    case "tuple":
      return <TupleControl {...props} shape={shape} />;
    case "list":
      return <ListControl {...props} shape={shape as Of<"list">} />;
    case "dictionary":
      return <DictionaryControl {...props} shape={shape as Of<"dictionary">} />;
    case "table":
      return <TableControl {...props} shape={shape} />;
    case "union":
      return <UnionControl {...props} shape={shape} />;
    case "animated":
      return <Control {...props} shape={shape.still} />;
  }
}

function TupleControl({ session, path, shape, value, onChange }: Props<Json, Of<"tuple">>) {
  const items = value as Json[];
  const item = (part: Shape, index: number) => {
    const at = { session, path: [...path, index], shape: part };
    const set = (it: Json | undefined) =>
      onChange(items.toSpliced(index, 1, ...(it === undefined ? [] : [it])));
    if (items[index] !== undefined) return <Control {...at} value={items[index]} onChange={set} />;
    return (
      part.kind === "choice" && (
        <Menu label={labelOf(at.path)} value={undefined} options={part.options} onChange={set} />
      )
    );
  };
  return <div class="tuple">{shape.items.map(item)}</div>;
}

function ListControl({ session, path, shape, value, onChange }: Props<Json, Of<"list">>) {
  const [items, label] = [value as Json[], labelOf(path)];
  const next = () => {
    const last = items.at(-1);
    // A track's keys have to rise.
    if (path.at(-1) === "keys" && Array.isArray(last)) return last.with(0, Number(last[0]) + 1);
    return last ?? first(session, path, shape.item);
  };
  return (
    <div class="list">
      {items.map((item, index) => (
        <div class="item">
          <Control
            {...{ session, path: [...path, index], shape: shape.item, value: item }}
            onChange={(changed) => onChange(items.with(index, changed))}
          />
          <IconButton
            icon={X}
            label={`${t().remove}: ${label} ${index + 1}`}
            onClick={({ detail }) => detail > 1 || onChange(items.toSpliced(index, 1))}
          />
        </div>
      ))}
      <IconButton
        icon={Plus}
        label={`${t().add}: ${label}`}
        onClick={() => onChange([...items, next()])}
      />
    </div>
  );
}

function TableControl({ session, path, shape, value, onChange }: Props<Json, TableShape>) {
  const table = value as Table;
  return (
    <>
      {[...shape.keys].map(([name, key]) => (
        <Row
          key={name}
          {...{ ...key, session, path: [...path, name], value: entry(table, name) }}
          onChange={(part) => onChange({ ...table, [name]: part })}
        />
      ))}
    </>
  );
}

function DictionaryControl({
  session,
  path,
  shape,
  value,
  onChange,
}: Props<Json, Of<"dictionary">>) {
  const table = value as Table;
  const set = (name: string, part: Json | undefined) => onChange({ ...table, [name]: part });
  const add = (name: string) =>
    set(name, entry(table, name) ?? first(session, [...path, name], shape.item));
  return (
    <>
      {Object.keys(table).map((name) => (
        <Row
          key={name}
          {...{ session, path: [...path, name], shape: shape.item, value: entry(table, name) }}
          onChange={(part) => set(name, part)}
        />
      ))}
      <TextInput
        label={t().newName}
        placeholder={t().newName}
        value=""
        onChange={(it) => it && add(it)}
      />
    </>
  );
}

/** The control for the form that the value has, and a menu of the others. */
function UnionControl(props: Props<Json, Of<"union">>) {
  const { session, path, shape, value, onChange } = props;
  const index = Math.max(
    0,
    shape.options.findIndex((option) => fits(option, value)),
  );
  const label = `${t().form}: ${labelOf(path)}`;
  return (
    <div class="union">
      <Control {...props} shape={shape.options[index]!} />
      <select
        class="form"
        aria-label={label}
        title={label}
        value={index}
        onChange={({ currentTarget }) =>
          onChange(first(session, path, shape.options[currentTarget.selectedIndex]!, value))
        }
      >
        {shape.options.map((option, at) => (
          <option value={at}>{t().forms[option.kind]}</option>
        ))}
      </select>
    </div>
  );
}
