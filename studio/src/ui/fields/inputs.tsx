/** The plain inputs that controls are made of. */

import { useId, useState } from "preact/hooks";
import type { Pair } from "../../engine/protocol";
import type { Json } from "../../scene/json";
import { t } from "../../words";

interface Props<Value, Changed = Value> {
  label: string;
  value: Value;
  onChange: (value: Changed) => void;
}

/** What is typed stays as it is until it is entered, however often the value is rendered. */
function useTyping(value: string, enter: (typed: string) => void) {
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? value,
    onInput: (event: Event) => setTyped((event.target as HTMLInputElement).value),
    onChange: (event: Event) => {
      setTyped(undefined);
      enter((event.target as HTMLInputElement).value);
    },
    onBlur: () => setTyped(undefined),
  };
}

/** An empty box gives no number. */
export function NumberInput(
  props: Props<number | undefined> & { isWhole?: boolean; placeholder?: string },
) {
  const enter = (typed: string) => props.onChange(typed === "" ? undefined : Number(typed));
  return (
    <input
      type="number"
      aria-label={props.label}
      placeholder={props.placeholder}
      step={props.isWhole ? 1 : "any"}
      {...useTyping(String(props.value ?? ""), enter)}
    />
  );
}

/** The box beside it takes numbers beyond its ends. */
export function Slider(props: Props<number> & { range: Pair; isWhole?: boolean }) {
  const { label, value, range, isWhole, onChange } = props;
  const [min, max] = range;
  const fine = 10 ** Math.floor(Math.log10((max - min) / 100));
  const step = isWhole ? 1 : Math.min(1, fine);
  return (
    <div class="slider">
      <input
        type="range"
        aria-label={label}
        style={{ "--share": (value - min) / (max - min) }}
        {...{ min, max, step, value }}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
      <NumberInput
        {...{ label, value, isWhole }}
        onChange={(it) => it !== undefined && onChange(it)}
      />
    </div>
  );
}

type TextProps = Props<string> & {
  suggestions?: string[];
  isMultiline?: boolean;
  placeholder?: string;
};

export function TextInput({
  label,
  value,
  onChange,
  suggestions,
  isMultiline,
  placeholder,
}: TextProps) {
  const [id, typing] = [useId(), useTyping(value, onChange)];
  if (isMultiline) {
    const onInput = (event: Event) => onChange((event.target as HTMLTextAreaElement).value);
    return <textarea aria-label={label} rows={2} value={value} onInput={onInput} />;
  }
  return (
    <>
      <input
        aria-label={label}
        placeholder={placeholder}
        spellcheck={false}
        list={id}
        {...typing}
      />
      <datalist id={id}>
        {suggestions?.map((name) => (
          <option value={name} />
        ))}
      </datalist>
    </>
  );
}

/** The engine gives every colour as `#rrggbb`, or with two more digits for its alpha. */
export function ColorInput({ label, value, onChange }: Props<string>) {
  const [rgb, alpha] = [value.slice(0, 7), parseInt(value.slice(7) || "ff", 16)];
  const set = (rgb: string, alpha: number) =>
    onChange(alpha === 255 ? rgb : rgb + alpha.toString(16).padStart(2, "0"));
  return (
    <div class="slider color">
      <input
        type="color"
        aria-label={label}
        value={rgb}
        // A colour that is picked is meant to show.
        onInput={({ currentTarget }) => set(currentTarget.value, alpha || 128)}
      />
      <input
        type="range"
        aria-label={`${label}: ${t().strength}`}
        title={t().strength}
        style={{ "--share": alpha / 255 }}
        {...{ min: 0, max: 255, value: alpha }}
        onInput={({ currentTarget }) => set(rgb, currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function Menu(props: Props<Json | undefined> & { options: (string | boolean)[] }) {
  const { label, value, onChange } = props;
  const options = value === undefined ? [undefined, ...props.options] : props.options;
  const nameOf = (option: string) => t().choices[option] ?? option;
  return (
    <select
      aria-label={label}
      value={options.findIndex((option) => option === value)}
      onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex])}
    >
      {options.map((option, index) => (
        <option value={index}>
          {option === undefined ? t().byDefault : nameOf(String(option))}
        </option>
      ))}
    </select>
  );
}
