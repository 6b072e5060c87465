/** The picture, in the shape that is chosen, and the dragging of layers in it. */

import { useSignal } from "@preact/signals";
import { Frame, Monitor, Smartphone } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Pair, Shot } from "../engine/protocol";
import { changesBetween } from "../scene/changes";
import { isTable, rounded, valueAt } from "../scene/json";
import { isFill } from "../scene/layers";
import { isTimeTrack, withKey } from "../scene/tracks";
import { change } from "../state/actions";
import { complain } from "../state/notices";
import { Painter } from "../state/painter";
import type { Session } from "../state/session";
import { t } from "../words";
import { FrameMenu } from "./FrameMenu";
import { drag, IconButton } from "./parts";

/** Other screens, in logical pixels. */
const SCREENS = { phone: [390, 844], wide: [2560, 1080] } satisfies Record<string, Pair>;
const ICONS = { frame: Frame, phone: Smartphone, wide: Monitor };
const NUDGES: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Preview(props: Session & { onShowText: () => void }) {
  const { editor } = props;
  const shape = useSignal<keyof typeof ICONS>("frame");
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter>(null);
  const size = () => (shape.value === "frame" ? editor.frame.value : SCREENS[shape.value]);
  useLayoutEffect(() => {
    const own = (painter.current = new Painter(canvas.current!, props, size));
    return () => own.close();
  }, []);

  const nudge = (event: KeyboardEvent) => {
    const step = NUDGES[event.key];
    if (!step) return;
    event.preventDefault();
    const far = event.shiftKey ? 10 : 1;
    void editor.idle().then(() => mover(props)?.(step[0] * far, step[1] * far));
  };

  const [problem] = editor.loaded.value.problems;
  return (
    <div class="preview">
      <div class="toolbar">
        <div class="segments" role="group" aria-label={t().viewAs}>
          {(["frame", "phone", "wide"] as const).map((name) => (
            <IconButton
              icon={ICONS[name]}
              label={t().shapes[name]}
              aria-pressed={shape.value === name}
              onClick={() => (shape.value = name)}
            />
          ))}
        </div>
        <FrameMenu editor={editor} onChosen={() => (shape.value = "frame")} />
      </div>
      <div class="easel" style={{ "--ratio": size()[0] / size()[1] }} data-broken={!!problem}>
        <canvas
          ref={canvas}
          class="checks"
          tabIndex={0}
          role="img"
          aria-label={t().previewHelp}
          onPointerDown={(down) => grab(down, painter.current!.shot, props)}
          onKeyDown={nudge}
        />
        {problem && (
          <div class="problem" role="alert">
            <p>{problem.message}</p>
            {editor.loaded.value.missing.length > 0 && <p>{t().dropMissing}</p>}
            <button onClick={props.onShowText}>{t().showText(problem.place?.[0])}</button>
          </div>
        )}
      </div>
    </div>
  );
}

/** A click selects the frontmost layer there. A drag moves it, or the selected one if that is there too. */
function grab(down: PointerEvent, shot: Shot | undefined, session: Session): void {
  const { editor } = session;
  if (!shot || down.button !== 0 || editor.isBroken.value) return;
  const box = (down.currentTarget as Element).getBoundingClientRect();
  const density = shot.size[0] / box.width;
  const within = (pixels: number) => Math.max(0, Math.floor(pixels * density));
  const point: Pair = [within(down.clientX - box.x), within(down.clientY - box.y)];
  const select = async (preferred: number | null) => {
    const { layer, perPixel } = await editor.engine.ask("pick", { at: shot, point, preferred });
    editor.selected.value = layer ?? preferred;
    return perPixel;
  };
  const follower = async () => {
    const [[a, b], [c, d]] = await select(editor.selected.value);
    const move = mover(session);
    return (x: number, y: number) => move?.(density * (a * x + c * y), density * (b * x + d * y));
  };
  let following: ReturnType<typeof follower> | undefined;
  drag(
    down,
    (x, y) => void (following ??= follower()).then((follow) => follow(x, y), complain),
    () => void (following ?? select(null).catch(complain)),
  );
}

/** Moves the selected layer from where it stands now. An offset that follows a parameter stays. */
function mover({ editor, playback }: Session) {
  const layer = editor.selected.value;
  if (layer === null || isFill(editor.layers.value[layer] ?? {})) return undefined;
  const key = ["layer", layer, "offset"];
  const written = valueAt(editor.loaded.value.spec, key);
  if (isTable(written) && !isTimeTrack(written)) return undefined;
  const time = isTimeTrack(written) ? playback.pause() : 0;
  const [x, y] = ((isTimeTrack(written) ? playback.tracked(key) : written) ?? [0, 0]) as Pair;
  return (right: number, down: number) => {
    const moved = [rounded(x + Math.round(right)), rounded(y + Math.round(down))];
    const value = isTimeTrack(written) ? withKey(written, time, moved) : moved;
    const gesture = `move ${layer}`;
    change(editor, (spec) => changesBetween(key, valueAt(spec, key), value), { gesture });
  };
}
