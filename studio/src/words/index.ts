/** The interface's words, in the language that is chosen. */

import type { KeyPath } from "../scene/json";
import { preference } from "../state/preference";
import { en, type Words } from "./en";
import { zh } from "./zh";

export const language = preference<"en" | "zh">(
  "language",
  navigator.language.startsWith("zh") ? ["zh", "en"] : ["en", "zh"],
);

export const t = (): Words => (language.value === "zh" ? zh : en);

/** What a key's control is called. A key with no translation goes by its own name. */
export function labelOf(path: KeyPath): string {
  const last = path.at(-1) ?? "";
  if (typeof last === "number") return `${labelOf(path.slice(0, -1))} ${last + 1}`;
  if (path.length === 2 && (path[0] === "params" || path[0] === "sprites")) return last;
  if (last === "by" && ["sway", "flutter"].includes(String(path.at(-2)))) return t().reach;
  return t().keys[last] ?? last.charAt(0).toUpperCase() + last.slice(1).replaceAll("_", " ");
}
