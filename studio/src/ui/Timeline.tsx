/** The time line: play, scrubbing, the keys of the selected thing's tracks, and the parameters. */

import { Pause, Play, SkipBack } from "lucide-preact";
import { changesBetween } from "../scene/changes";
import { valueAt, type Json, type KeyPath } from "../scene/json";
import { LAYER, SCENE } from "../scene/shape";
import { timeTracks, withKeyMoved, withoutKey, type TimeTrack } from "../scene/tracks";
import { change } from "../state/actions";
import type { Session } from "../state/session";
import { labelOf, t } from "../words";
import { Field } from "./fields/Field";
import { NumberInput } from "./fields/inputs";
import { drag, IconButton } from "./parts";

const MAX_SECONDS = 3600;
const KEY_STEP_SECONDS = 0.1;

export function Timeline(session: Session) {
  const { editor, playback } = session;
  const [{ spec, params }, selected] = [editor.loaded.value, editor.selected.value];
  const isPlaying = playback.isPlaying.value;
  const ofLayer = ["layer", selected ?? -1];
  const tracks = [
    ...timeTracks(LAYER, valueAt(spec, ofLayer), ofLayer),
    ...timeTracks(SCENE, spec, []),
  ];
  const setLength = (typed: number | undefined) =>
    editor.setOutput({ seconds: typed && typed > 0 ? Math.min(typed, MAX_SECONDS) : null });

  const param = SCENE.keys.get("params")!.shape;
  return (
    <section class="timeline" aria-label={t().timeline}>
      <div class="lane">
        <div class="row">
          <IconButton icon={SkipBack} label={t().toStart} onClick={() => playback.seek(0)} />
          <IconButton
            icon={isPlaying ? Pause : Play}
            label={isPlaying ? t().pause : t().play}
            onClick={() => playback.toggle()}
          />
          <Clock {...session} />
        </div>
        <Scrubber {...session} />
        <label class="length" title={t().lengthHelp}>
          <NumberInput
            label={t().length}
            value={editor.details.value.seconds ?? undefined}
            placeholder={String(Math.round(playback.seconds.value * 100) / 100)}
            onChange={setLength}
          />
          {t().secondsUnit}
        </label>
      </div>
      <div class="scroll">
        {tracks.map(([path, track]) => (
          <Lane key={String(path)} {...{ session, path, track }} />
        ))}
        {param.kind === "dictionary" && (
          <div class="params">
            {Object.keys(params).map((name) => (
              <Field
                key={name}
                session={session}
                path={["params", name]}
                shape={param.item}
                isBrief
              />
            ))}
          </div>
        )}
      </div>
    </section>
  );
}

function Clock({ playback }: Session) {
  return <time>{playback.playhead.value.toFixed(playback.isPlaying.value ? 1 : 2)}</time>;
}

function Scrubber({ playback }: Session) {
  const [seconds, playhead] = [playback.seconds.value, playback.playhead.value];
  return (
    <input
      type="range"
      aria-label={t().time}
      style={{ "--share": playhead / seconds }}
      {...{ min: 0, max: seconds, step: seconds > 20 ? 0.1 : 0.05, value: playhead }}
      onInput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber)}
    />
  );
}

function Lane({ session, path, track }: { session: Session; path: KeyPath; track: TimeTrack }) {
  const { editor, playback } = session;
  const [seconds, name] = [playback.seconds.value, labelOf(path)];
  const write = (value: Json, gesture?: string) =>
    change(editor, (spec) => changesBetween(path, valueAt(spec, path), value), { gesture });
  const move = (index: number, time: number) => {
    const moved = withKeyMoved(track, index, time);
    playback.seek(moved.keys[index]![0]);
    write(moved, `key ${String(path)}`);
  };

  const key = ([at]: TimeTrack["keys"][number], index: number) => (
    <button
      class="key"
      style={{ left: `${100 * Math.max(0, Math.min(1, at / seconds))}%` }}
      aria-label={t().keyAt(name, at)}
      title={t().keyHelp}
      onPointerDown={(down) => {
        const perPixel = seconds / down.currentTarget.parentElement!.clientWidth;
        playback.seek(at);
        drag(down, (x) => move(index, at + x * perPixel));
      }}
      onKeyDown={({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1, Enter: 0 }[key];
        if (step !== undefined) move(index, at + step * KEY_STEP_SECONDS);
        else if (key === "Delete" || key === "Backspace") write(withoutKey(track, index));
      }}
    />
  );
  return (
    <div class="lane">
      <span class="muted">{name}</span>
      <div class="keys">{track.keys.map(key)}</div>
    </div>
  );
}
