/** The scene file beside the picture. The editor's code is fetched when it is first shown. */

import { useEffect, useRef } from "preact/hooks";
import type { Editor } from "../state/editor";
import { complain } from "../state/notices";
import { t } from "../words";

export function SceneText({ editor }: { editor: Editor }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = parent.current!;
    const attaching = import("./code").then(({ attach }) => attach(element, editor), complain);
    return () => void attaching.then((detach) => detach?.());
  }, []);
  return (
    <section class="panel text" aria-label={t().panels.text}>
      <header>
        <h2>{editor.scene}</h2>
      </header>
      <div class="scroll" ref={parent} />
    </section>
  );
}
