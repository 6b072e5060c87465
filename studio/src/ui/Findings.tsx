/** What `check` has found on a layer, and what the first guess left out. */

import { TriangleAlert } from "lucide-preact";
import type { Finding } from "../engine/protocol";
import { valueAt } from "../scene/json";
import { applyFix, makeSeamless, restorer } from "../state/actions";
import type { Session } from "../state/session";
import { t } from "../words";

/** A pack may come with thousands of sprites. */
const MAX_LISTED = 500;

export function Findings({ session, layer }: { session: Session; layer: number | null }) {
  const { editor, review } = session;
  const fixing = (finding: Finding, fix: () => void) => () => {
    review.dismiss(finding);
    fix();
  };
  const own = review.findings.value.filter((finding) => finding.layer === layer);
  return (
    <>
      {own.map((finding) => (
        <div class="finding" key={finding.kind + finding.message}>
          <details>
            <summary>
              <TriangleAlert /> {t().findings[finding.kind]}
            </summary>
            <p>{finding.kind === "font" ? t().fontAdvice : finding.message}</p>
            {!finding.seamless && <p>{finding.advice}</p>}
          </details>
          {finding.seamless && (
            <button onClick={fixing(finding, () => makeSeamless(editor, finding))}>
              {t().makeSeamless}
            </button>
          )}
          {finding.edits.length > 0 && (
            <button onClick={fixing(finding, () => applyFix(editor, finding))}>
              {finding.kind === "seam" ? t().mirrorIt : t().fix}
            </button>
          )}
        </div>
      ))}
    </>
  );
}

export function LeftOutList({ editor }: Session) {
  const { leftOut, warnings } = editor.version.value;
  const shown = new Set(editor.layers.value.map((layer) => valueAt(layer, ["image"])));
  const unused = leftOut.filter(({ picture }) => picture === null || !shown.has(picture));
  return (
    <>
      {warnings.map((warning) => (
        <p class="finding">{warning}</p>
      ))}
      {unused.length > 0 && (
        <details class="left-out" open={unused.length <= 6}>
          <summary>{t().leftOut(unused.length)}</summary>
          <ul>
            {unused.slice(0, MAX_LISTED).map((item) => {
              const restore = restorer(editor, item);
              return (
                <li key={item.what}>
                  <div class="grow">
                    <span>{item.what}</span>
                    <small>{t().reasons[item.reason] ?? item.reason}</small>
                  </div>
                  {restore && (
                    <button onClick={({ detail }) => detail > 1 || restore()}>
                      {item.reason === "other-level" ? t().useLevel : t().putBack}
                    </button>
                  )}
                </li>
              );
            })}
          </ul>
        </details>
      )}
    </>
  );
}
