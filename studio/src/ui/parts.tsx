/** Small pieces that every screen uses. */

import { X, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { entriesOfList } from "../files/incoming";
import { receive } from "../state/receiving";
import { t } from "../words";

type ButtonProps = Omit<JSX.IntrinsicElements["button"], "icon" | "label">;

export function IconButton(props: { icon: LucideIcon; label: string } & ButtonProps) {
  const { icon: Icon, label, ...rest } = props;
  return (
    <button type="button" class="icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

/** A modal dialog, for as long as it is rendered. */
export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const [ref, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    ref.current!.showModal();
    return () => void setTimeout(() => opener?.focus());
  }, []);
  return (
    <dialog ref={ref} aria-labelledby={id} onClose={props.onClose}>
      <header>
        <h2 id={id}>{props.title}</h2>
        <IconButton icon={X} label={t().close} onClick={props.onClose} />
      </header>
      {props.children}
    </dialog>
  );
}

/** A button that picks files, or a folder. */
export function FileButton(props: {
  isFolder?: boolean;
  class?: string;
  children: ComponentChildren;
}) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (input.current!.webkitdirectory = !!props.isFolder), []);
  const take = () => {
    const entries = entriesOfList(input.current!.files!);
    input.current!.value = "";
    if (entries.length) receive(entries);
  };
  return (
    <>
      <button class={props.class} onClick={() => input.current!.click()}>
        {props.children}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  );
}

type Listeners = { [Name in keyof WindowEventMap]?: (event: WindowEventMap[Name]) => void };

/** Listens on the window, until the function that it gives is called. */
export function listen(listeners: Listeners): () => void {
  const stopping = new AbortController();
  for (const [name, listener] of Object.entries(listeners)) {
    addEventListener(name, listener as EventListener, { signal: stopping.signal });
  }
  return () => stopping.abort();
}

/** Follows a pointer that has gone down, with how far it has come. A tremor is no move. */
export function drag(
  down: PointerEvent,
  onMove: (x: number, y: number) => void,
  onEnd?: (isCompleted: boolean) => void,
): void {
  const MIN_PIXELS = 3;
  let hasMoved = false;
  const end = ({ pointerId, type }: PointerEvent) => {
    if (pointerId !== down.pointerId) return;
    stop();
    onEnd?.(hasMoved && type === "pointerup");
  };
  const stop = listen({
    pointermove({ pointerId, clientX, clientY }) {
      if (pointerId !== down.pointerId) return;
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      if ((hasMoved ||= Math.hypot(x, y) >= MIN_PIXELS)) onMove(x, y);
    },
    pointerup: end,
    pointercancel: end,
  });
}
