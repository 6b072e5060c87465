/** The whole page: the start screen or an open project, and what floats over both. */

import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { entriesOfDrop, entriesOfList } from "../files/incoming";
import { notice, question } from "../state/notices";
import { receive } from "../state/receiving";
import { session, tasks } from "../state/session";
import { t } from "../words";
import { Dialog, IconButton, listen } from "./parts";
import { Start } from "./Start";
import { Workspace } from "./Workspace";

export function App() {
  const open = session.value;
  return (
    <>
      {open ? <Workspace key={open.editor} {...open} /> : <Start />}
      {tasks.value > 0 && !question.value && <progress class="busy" aria-label={t().working} />}
      <DropTarget />
      <Asking />
      <Notices />
    </>
  );
}

/** Files may be dropped or pasted anywhere. */
function DropTarget() {
  const isOver = useSignal(false);
  useLayoutEffect(() => {
    const hasFiles = (event: DragEvent) => !!event.dataTransfer?.types.includes("Files");
    return listen({
      dragover(event) {
        if ((isOver.value = hasFiles(event))) event.preventDefault();
      },
      dragleave(event) {
        if (!event.relatedTarget) isOver.value = false;
      },
      drop(event) {
        isOver.value = false;
        if (!hasFiles(event)) return;
        event.preventDefault();
        receive(entriesOfDrop(event.dataTransfer!));
      },
      paste({ clipboardData }) {
        if (clipboardData?.files.length) receive(entriesOfList(clipboardData.files));
      },
    });
  }, []);
  return isOver.value ? <div class="drop-veil">{t().dropHere}</div> : null;
}

function Asking() {
  const asked = question.value;
  if (!asked) return null;
  return (
    <Dialog key={asked} title={asked.title} onClose={asked.cancel}>
      {asked.text && <p class="muted">{asked.text}</p>}
      <div class="answers">
        {asked.options.map(({ label, answer }, index) => (
          <button class={index ? "" : "primary"} autofocus={!index} onClick={answer}>
            {label}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

function Notices() {
  const shown = notice.value;
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <div class="notice" role={shown.isError ? "alert" : undefined}>
          <span>{shown.text}</span>
          {shown.action && <button onClick={shown.action.run}>{shown.action.label}</button>}
          <IconButton icon={X} label={t().close} onClick={() => (notice.value = undefined)} />
        </div>
      )}
    </div>
  );
}
