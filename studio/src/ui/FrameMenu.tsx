/** The size of the frame that is exported. */

import type { Pair } from "../engine/protocol";
import type { Editor } from "../state/editor";
import { t } from "../words";
import { NumberInput } from "./fields/inputs";

const FRAMES: Pair[] = [
  [1920, 1080],
  [1280, 720],
  [3840, 2160],
  [1080, 1080],
  [1080, 1920],
  [1500, 500],
];
const MAX_SIDE = 8192;

export function FrameMenu({ editor, onChosen }: { editor: Editor; onChosen: () => void }) {
  const [own, frame] = [editor.details.value.frame, editor.frame.value];
  const isListed = !own || FRAMES.some((size) => String(size) === String(own));
  const choose = (frame: Pair | null) => (editor.setOutput({ frame }), onChosen());
  const side = (axis: 0 | 1, label: string) => (
    <NumberInput
      label={label}
      value={frame[axis]}
      onChange={(pixels) => {
        const within = Math.max(1, Math.min(MAX_SIDE, Math.round(pixels ?? frame[axis])));
        choose(frame.with(axis, within) as Pair);
      }}
    />
  );
  return (
    <div class="frame-menu">
      <select
        aria-label={t().shapes.frame}
        value={own ? String(own) : ""}
        onChange={({ currentTarget }) => choose(FRAMES[currentTarget.selectedIndex - 1] ?? null)}
      >
        <option value="">{t().ownSize}</option>
        {FRAMES.map((size) => (
          <option value={String(size)}>{size.join(" × ")}</option>
        ))}
        {!isListed && (
          <option value={String(own)} disabled>
            {t().customSize}
          </option>
        )}
      </select>
      {side(0, t().width)} × {side(1, t().height)}
    </div>
  );
}
