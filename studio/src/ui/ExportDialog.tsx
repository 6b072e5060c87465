/** Choosing an export, waiting for it, and getting it. */

import { useSignal, type Signal } from "@preact/signals";
import { Download } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { MovingFormat, Outline } from "../engine/protocol";
import { canEncode, runExport, type Exported } from "../export/job";
import {
  FORMATS,
  isMoving,
  isVideo,
  scaled,
  scaleOf,
  scalesFor,
  settingsOf,
} from "../export/settings";
import type { Choices } from "../export/settings";
import { download } from "../files/files";
import type { Editor } from "../state/editor";
import { messageOf } from "../state/notices";
import { session } from "../state/session";
import { t } from "../words";
import { NumberInput } from "./fields/inputs";
import { Dialog } from "./parts";

export const FIRST_CHOICES: Choices = {
  format: "gif",
  scale: null,
  fps: 30,
  isLoop: true,
  maxMegabytes: null,
};

const FRAME_RATES = [10, 15, 20, 24, 25, 30, 50, 60];
/** Past this, a GIF or an APNG is too large for most places that take one. */
const MANY_FRAMES = 600;

interface Props {
  editor: Editor;
  choices: Signal<Choices>;
}

interface Running {
  stopping: AbortController;
  isEncoding?: boolean;
  share?: number;
}

export function ExportDialog({ editor, choices, onClose }: Props & { onClose: () => void }) {
  const running = useSignal<Running | undefined>(undefined);
  const outcome = useSignal<Exported | string | undefined>(undefined);
  const plan = usePlan({ editor, choices });
  const { format } = choices.value;
  useLayoutEffect(() => choices.subscribe(() => (outcome.value = undefined)), []);
  useLayoutEffect(() => {
    // The preview would take processor time from the export.
    const { isPlaying } = session.value!.playback;
    const wasPlaying = isPlaying.value;
    session.value!.playback.pause();
    return () => (running.value?.stopping.abort(), void (isPlaying.value = wasPlaying));
  }, []);

  const start = async () => {
    const stopping = new AbortController();
    const onProgress = (isEncoding: boolean, share: number) => {
      if (running.value?.stopping === stopping) running.value = { stopping, isEncoding, share };
    };
    [running.value, outcome.value] = [{ stopping }, undefined];
    const done = await runExport(editor, choices.value, onProgress, stopping.signal).catch(
      messageOf,
    );
    [running.value, outcome.value] = [undefined, done];
    if (typeof done === "object") download(done.file);
  };

  const failure = [outcome.value, plan.value].find((it) => typeof it === "string");
  const frames = typeof plan.value === "object" ? plan.value.frames : 0;
  const isLong = !isVideo(format) && frames > MANY_FRAMES;
  const isReady = typeof plan.value === (isMoving(format) ? "object" : "undefined");
  return (
    <Dialog title={t().export} onClose={onClose}>
      <fieldset disabled={!!running.value}>
        <div class="formats" role="radiogroup" aria-label={t().format}>
          {FORMATS.map((name) => (
            <label>
              <input
                type="radio"
                name="format"
                value={name}
                checked={name === format}
                autofocus={name === format}
                onChange={() => (choices.value = { ...choices.value, format: name, scale: null })}
              />
              {t().formats[name][0]}
            </label>
          ))}
        </div>
        <p class="muted">{t().formats[format][1]}</p>
        {isMoving(format) && <Options {...{ editor, choices, format }} />}
      </fieldset>
      {typeof outcome.value === "object" ? (
        <Result {...outcome.value} />
      ) : (
        typeof plan.value === "object" && <Summary outline={plan.value} />
      )}
      {isLong && !outcome.value && <small>{t().longLoop}</small>}
      {failure && (
        <p class="refusal" role="alert">
          {failure}
        </p>
      )}
      <footer>
        {running.value && (
          <label class="grow">
            <small>{running.value.isEncoding ? t().encoding : t().preparing}</small>
            <progress key={running.value.share === undefined} value={running.value.share} />
          </label>
        )}
        <button
          class={running.value ? "" : "primary"}
          disabled={!isReady}
          onClick={({ detail }) =>
            detail > 1 || (running.value ? running.value.stopping.abort() : void start())
          }
        >
          {running.value ? t().cancel : t().exportAs(t().formats[format][0])}
        </button>
      </footer>
    </Dialog>
  );
}

/** What the export would be like, or why there can be none. */
function usePlan({ editor, choices }: Props): Signal<Outline | string | undefined> {
  const plan = useSignal<Outline | string | undefined>(undefined);
  const chosen = choices.value;
  useLayoutEffect(() => {
    const { format } = chosen;
    const find = async () => {
      if (format !== "sources" && editor.isBroken.value)
        return editor.loaded.value.problems[0]!.message;
      if (!isMoving(format)) return undefined;
      const outline = await editor.engine.ask("plan", {
        settings: settingsOf(editor, format, chosen),
      });
      if (!isVideo(format) || (await canEncode(format, outline))) return outline;
      return t().noCodec(t().formats[format][0], outline.size.join(" × "));
    };
    let isCurrent = true;
    plan.value = undefined;
    void find()
      .catch(messageOf)
      .then((found) => isCurrent && (plan.value = found));
    return () => void (isCurrent = false);
  }, [chosen, editor.details.value.seconds]);
  return plan;
}

function Options({ editor, choices, format }: Props & { format: MovingFormat }) {
  const { scale, fps, isLoop, maxMegabytes } = choices.value;
  const choose = (some: Partial<Choices>) => (choices.value = { ...choices.value, ...some });
  const positive = (number: number | undefined) => (number && number > 0 ? number : null);
  const frame = editor.frame.value;
  return (
    <div class="options">
      <label>
        {t().size}
        <select
          value={scaleOf(editor, format, scale)}
          onChange={({ currentTarget }) => choose({ scale: Number(currentTarget.value) })}
        >
          {scalesFor(frame).map((factor) => (
            <option value={factor}>{scaled(frame, factor).join(" × ")}</option>
          ))}
        </select>
      </label>
      <label>
        {t().frameRate}
        <select
          value={fps}
          onChange={({ currentTarget }) => choose({ fps: Number(currentTarget.value) })}
        >
          {FRAME_RATES.map((rate) => (
            <option value={rate}>{rate}</option>
          ))}
        </select>
      </label>
      <label>
        {t().length}
        <NumberInput
          label={t().length}
          placeholder={t().automatic}
          value={editor.details.value.seconds ?? undefined}
          onChange={(seconds) => (editor.setOutput({ seconds: positive(seconds) }), choose({}))}
        />
      </label>
      {format === "gif" && (
        <label>
          {t().maxSize}
          <NumberInput
            label={t().maxSize}
            placeholder={t().noLimit}
            value={maxMegabytes ?? undefined}
            onChange={(limit) => choose({ maxMegabytes: positive(limit) })}
          />
        </label>
      )}
      <label class="check">
        <input type="checkbox" checked={isLoop} onChange={() => choose({ isLoop: !isLoop })} />
        {t().seamlessLoop}
      </label>
    </div>
  );
}

function Summary({ outline: { size, fps, frames, notes } }: { outline: Outline }) {
  const remarks = new Set(notes.flatMap(({ kind }) => t().notes[kind] ?? []));
  const exact = notes.find(({ kind }) => kind === "without_dissolve")?.seconds;
  const short = (number: number) => Math.round(number * 100) / 100;
  return (
    <div class="summary">
      <b>{t().outline(size.join(" × "), short(frames / fps), frames)}</b>
      {[...remarks, ...(exact ? [t().exactLength(short(exact))] : [])].map((remark) => (
        <small>{remark}</small>
      ))}
    </div>
  );
}

function Result({ file, outline }: Exported) {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  useLayoutEffect(() => () => URL.revokeObjectURL(url), [url]);
  const size =
    file.size < 1e6 ? `${Math.ceil(file.size / 1e3)} kB` : `${(file.size / 1e6).toFixed(1)} MB`;
  return (
    <div class="result" role="status">
      {file.type.startsWith("image/") && <img class="checks" src={url} alt="" />}
      {file.type.startsWith("video/") && (
        <video class="checks" src={url} autoplay loop muted playsinline />
      )}
      <div class="grow">
        <a href={url} download={file.name}>
          <Download /> {file.name} · {size}
        </a>
        {outline && <Summary outline={outline} />}
      </div>
    </div>
  );
}
