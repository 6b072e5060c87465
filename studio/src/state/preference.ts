/** Small choices that the browser remembers. */

import { signal, type Signal } from "@preact/signals";

/** One of `options`, and at first the first of them. */
export function preference<Value extends string>(name: string, options: Value[]): Signal<Value> {
  const key = `crankie-studio-${name}`;
  const choice = signal(options[0]!);
  // A browser may forbid the storage, or have it full. The choice then lasts for this visit.
  const attempt = (action: () => void) => {
    try {
      action();
    } catch (error) {
      console.warn(error);
    }
  };
  attempt(() => {
    choice.value = options.find((it) => it === localStorage.getItem(key)) ?? choice.value;
  });
  let remembered = choice.value;
  choice.subscribe((value) => {
    if (value !== remembered) attempt(() => localStorage.setItem(key, (remembered = value)));
  });
  return choice;
}
