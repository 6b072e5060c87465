/** The switches for the language and the theme. */

import { effect } from "@preact/signals";
import { Moon, Sun, SunMoon } from "lucide-preact";
import { preference } from "../state/preference";
import { language, t } from "../words";
import { IconButton } from "./parts";

const ICONS = { system: SunMoon, light: Sun, dark: Moon };
const NEXT = { system: "light", light: "dark", dark: "system" } as const;

const theme = preference<keyof typeof NEXT>("theme", ["system", "light", "dark"]);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
});

export function Preferences() {
  const other = language.value === "en" ? "zh" : "en";
  return (
    <>
      <button class="quiet" lang={other} onClick={() => (language.value = other)}>
        {other === "zh" ? "中文" : "EN"}
      </button>
      <IconButton
        icon={ICONS[theme.value]}
        label={t().themes[theme.value]}
        onClick={() => (theme.value = NEXT[theme.value])}
      />
    </>
  );
}
