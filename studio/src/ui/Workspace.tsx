/** An open project: its bar, and its panels around the preview. */

import { useSignal, useSignalEffect } from "@preact/signals";
import { Check, Code2, Download, Redo2, Undo2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { runExport } from "../export/job";
import { download } from "../files/files";
import { complain } from "../state/notices";
import { close, whileBusy, type Session } from "../state/session";
import { t } from "../words";
import { ExportDialog, FIRST_CHOICES } from "./ExportDialog";
import { Inspector } from "./Inspector";
import { Layers } from "./Layers";
import { IconButton, listen } from "./parts";
import { Preferences } from "./Preferences";
import { Preview } from "./Preview";
import { SceneText } from "./SceneText";
import { Timeline } from "./Timeline";

const PANELS = ["layers", "edit", "text"] as const;

export function Workspace(session: Session) {
  const { editor } = session;
  /** A narrow screen shows this one alone. A wide one shows all, but the text only when chosen. */
  const panel = useSignal<(typeof PANELS)[number]>("layers");
  const isExporting = useSignal(false);
  const choices = useSignal(FIRST_CHOICES);
  useSignalEffect(() => void (document.title = `${editor.details.value.name} · ${t().title}`));
  useLayoutEffect(() => listen({ keydown: (event) => onShortcut(event, session) }), []);

  return (
    <div class="workspace" data-panel={panel.value}>
      <header class="bar">
        <button
          class="icon"
          aria-label={t().home}
          title={t().home}
          onClick={() => whileBusy(close)}
        >
          <img src="icon.svg" alt="" width={28} height={28} />
        </button>
        <input
          class="name"
          aria-label={t().sceneName}
          value={editor.details.value.name}
          onInput={({ currentTarget }) => editor.describe({ name: currentTarget.value })}
        />
        <SaveState {...session} />
        <History {...session} />
        <button
          class="quiet wide-only"
          aria-pressed={panel.value === "text"}
          onClick={() => (panel.value = panel.value === "text" ? "layers" : "text")}
        >
          <Code2 /> {t().panels.text}
        </button>
        <Preferences />
        <button class="primary" aria-label={t().export} onClick={() => (isExporting.value = true)}>
          <Download /> <span class="wide-only">{t().export}</span>
        </button>
      </header>
      <SaveFailure {...session} />
      <nav class="tabs">
        {PANELS.map((name) => (
          <button aria-pressed={panel.value === name} onClick={() => (panel.value = name)}>
            {t().panels[name]}
          </button>
        ))}
      </nav>
      <Layers {...session} />
      <main class="stage">
        <Preview {...session} onShowText={() => (panel.value = "text")} />
        <Timeline {...session} />
      </main>
      {panel.value === "text" && <SceneText editor={editor} />}
      <Inspector {...session} />
      {isExporting.value && (
        <ExportDialog
          editor={editor}
          choices={choices}
          onClose={() => (isExporting.value = false)}
        />
      )}
    </div>
  );
}

function History({ editor }: Session) {
  const [canUndo, canRedo] = [editor.past, editor.future].map((steps) => steps.value.length > 0);
  return (
    <>
      <IconButton
        icon={Undo2}
        label={t().undo}
        aria-disabled={!canUndo}
        onClick={() => editor.undo()}
      />
      <IconButton
        icon={Redo2}
        label={t().redo}
        aria-disabled={!canRedo}
        onClick={() => editor.redo()}
      />
    </>
  );
}

function SaveState({ editor }: Session) {
  const state = editor.saver.state.value;
  return (
    <span class="save-state grow" data-state={state}>
      {(state === "saved" || state === "saving") && (
        <span class="wide-only">
          <Check /> {t().saved}
        </span>
      )}
    </span>
  );
}

function SaveFailure({ editor }: Session) {
  const state = editor.saver.state.value;
  if (state !== "full" && state !== "failed") return null;
  const rescue = async () => {
    download((await runExport(editor, { ...FIRST_CHOICES, format: "sources" }))!.file);
  };
  return (
    <div class="banner" role="alert">
      <span class="grow">{state === "full" ? t().storageFull : t().noStorage}</span>
      <button onClick={() => void rescue().catch(complain)}>{t().downloadScene}</button>
      <button onClick={() => editor.save()}>{t().tryAgain}</button>
    </div>
  );
}

function onShortcut(event: KeyboardEvent, { editor, playback }: Session): void {
  const [target, key] = [event.target as Element, event.key.toLowerCase()];
  if (target.closest("dialog, input.name")) return;
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    event.preventDefault();
    if (key === "y" || event.shiftKey) editor.redo();
    else editor.undo();
  } else if (key === " " && target.matches("body, canvas, [type=range]")) {
    event.preventDefault();
    playback.toggle();
  }
}
