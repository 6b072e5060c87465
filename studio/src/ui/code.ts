/** CodeMirror on the scene's text. Undo is the studio's own, which covers typing too. */

import { defaultKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Problem } from "../engine/protocol";
import type { Editor } from "../state/editor";
import { t } from "../words";

const notTyped = Annotation.define<true>();

/** Gives the function that takes it away again. */
export function attach(parent: HTMLElement, editor: Editor): () => void {
  const { text } = editor.version.value;
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const onUpdate = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (!docChanged || transactions.some((it) => it.annotation(notTyped))) return;
    editor.type(state.doc.toJSON().join(lineEnd));
  });
  const extensions = [
    lineNumbers(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": t().panels.text }),
    keymap.of(defaultKeymap),
    StreamLanguage.define(text.trimStart().startsWith("{") ? json : toml),
    syntaxHighlighting(classHighlighter),
    onUpdate,
  ];
  const view = new EditorView({ parent, state: EditorState.create({ doc: text, extensions }) });

  const stops = [
    editor.rewrites.subscribe(() => rewrite(view, editor.version.peek().text)),
    editor.loaded.subscribe(({ problems }) => {
      const marks = problems.map((problem) => diagnostic(view.state.doc, problem));
      view.dispatch(setDiagnostics(view.state, marks));
    }),
  ];
  return () => [...stops, () => view.destroy()].forEach((stop) => stop());
}

/** Replaces only what differs, and scrolls there, so that one sees what a control has written. */
function rewrite(view: EditorView, text: string): void {
  const [before, after] = [view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
  if (before === after) return;
  const shorter = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shorter && before[from] === after[from]) from++;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from, to: before.length - tail, insert: after.slice(from, after.length - tail) },
    effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 60 }),
    annotations: notTyped.of(true),
  });
}

function diagnostic(doc: Text, { message, place }: Problem): Diagnostic {
  const [number, column] = place ?? [1, 1];
  const line = doc.line(Math.min(number, doc.lines));
  return {
    from: Math.min(line.from + column - 1, line.to),
    to: line.to,
    severity: "error",
    message,
  };
}
